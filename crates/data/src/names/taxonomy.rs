//! The NCBI taxonomy of microbes: from names and ids to taxa with their lineages.

use serde::{Deserialize, Serialize};

use super::index::{Index, Node, taxon_key};
use super::lineage::{self, Level};
use super::suggest::Closest;
use crate::Result;

/// How many names are compared with a misspelt one, on each side of its place in the alphabet.
const REACH: usize = 400;

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
    strum::VariantArray,
    strum::VariantNames,
)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Rank {
    Domain,
    Phylum,
    Class,
    Order,
    Family,
    Genus,
    Species,
    /// Anything below a species.
    Strain,
    Other,
}

/// A taxon with its lineage, so that a dataset outlives the taxonomy's version.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Taxon {
    pub id: u32,
    pub rank: Rank,
    pub name: String,
    /// Its ancestors of the main ranks, nearest first.
    pub lineage: Vec<Ancestor>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ancestor {
    pub id: u32,
    pub rank: Rank,
    pub name: String,
}

pub struct Taxonomy {
    index: Index,
}

impl Taxonomy {
    pub fn read(bytes: &[u8]) -> Result<Self> {
        Ok(Self { index: Index::read(bytes)? })
    }

    /// A retired id gives its successor.
    pub fn by_id(&self, id: u32) -> Option<Taxon> {
        Some(self.index.taxon(self.index.node(id)?))
    }

    /// From a current or former name, an id or a lineage, and the id that came with it, if any.
    /// Near misses are not found.
    pub fn resolve(&self, name: &str, id_hint: Option<u32>) -> Option<Taxon> {
        Some(self.index.taxon(self.find(name, id_hint)?))
    }

    /// Whether this is a microbe's name or lineage. A bare number is not: it may be a row's.
    pub fn knows(&self, name: &str) -> bool {
        name.contains(char::is_alphabetic) && self.find(name, None).is_some()
    }

    /// Up to three current names of the taxa that a name which does not resolve may mean.
    pub fn suggest(&self, name: &str) -> Vec<String> {
        let wanted = taxon_key(&lineage::display_name(name));
        let mut closest = Closest::to(&wanted);
        let (genus, rest) = wanted.split_once(' ').unwrap_or((&wanted, ""));
        for &entry in self.index.around(&wanted, REACH) {
            closest.offer(self.index.name(entry), entry.id);
        }
        // A slip early in the genus sorts far from the name that was meant.
        if self.index.named(genus).is_empty() {
            for &entry in self.index.starting(genus.get(..2).unwrap_or(genus)) {
                closest.offer(self.index.name(entry), entry.id);
            }
        }
        let species = format!("{genus} {}", rest.split(' ').next().unwrap_or_default());
        let wider = [&species, genus].into_iter().find_map(|name| self.find(name, None));
        let nodes = closest.finish(wider.map(|node| node.entry.id));
        let nodes = nodes.into_iter().filter_map(|id| self.index.node(id));
        nodes.map(|node| self.index.name(node.entry).to_owned()).collect()
    }

    fn find(&self, name: &str, id_hint: Option<u32>) -> Option<Node> {
        let hinted = id_hint.and_then(|id| self.by_number(id));
        if let Some(id) = taxid(name) {
            return hinted.or_else(|| self.by_number(id));
        }
        let levels = lineage::levels(name);
        let Some((last, above)) = levels.split_last() else { return hinted };
        if let Some(genus) = self.open_genus(&last.name) {
            return Some(genus);
        }
        let homonyms = self.candidates(last);
        let Some(hinted) = hinted else { return self.choose(&homonyms, last, above) };
        if homonyms.iter().any(|node| node.entry.id == hinted.entry.id) {
            return Some(hinted);
        }
        // Databases often give a species or a strain its genus's id, which must not merge them.
        match self.choose(&homonyms, last, above) {
            Some(named)
                if named.rank != hinted.rank && lineage::left_open(&last.name).is_none() =>
            {
                Some(named)
            }
            None if self.is_part_of(&last.name, hinted) => None,
            _ => Some(hinted),
        }
    }

    /// NCBI gives each bare `X sp.` an id of its own, and that too is the genus.
    fn by_number(&self, id: u32) -> Option<Node> {
        let node = self.index.node(id)?;
        self.open_genus(self.index.name(node.entry)).or(Some(node))
    }

    fn open_genus(&self, name: &str) -> Option<Node> {
        self.spelt(&lineage::left_open(name)?).into_iter().find(|node| node.rank == Rank::Genus)
    }

    /// Whether the name is that of `node`, or a former one, with more words after it.
    fn is_part_of(&self, name: &str, node: Node) -> bool {
        let key = taxon_key(name);
        let mut stems = key.match_indices(' ').take(3).map(|(end, _)| &key[..end]);
        stems.any(|stem| self.index.named(stem).iter().any(|n| n.entry.id == node.entry.id))
    }

    /// The taxa of the level's name and rank, the most likely first.
    fn candidates(&self, level: &Level) -> Vec<Node> {
        // `g__Clostridiales_unclassified` is the order, whichever rank it fills.
        let open = lineage::left_open(&level.name).map(|stem| self.spelt(&stem));
        if let Some(wider) = open.filter(|nodes| !nodes.is_empty()) {
            return wider;
        }
        let mut nodes = self.spelt(&level.name);
        if let Some(rank) = level.rank {
            // NCBI has lowered some of the profilers' species to subspecies.
            let fits = |found| found == rank || (rank, found) == (Rank::Species, Rank::Strain);
            nodes.retain(|node| fits(node.rank) || node.rank == Rank::Other);
        }
        nodes
    }

    fn spelt(&self, name: &str) -> Vec<Node> {
        let nodes = self.index.named(name);
        if !nodes.is_empty() {
            return nodes;
        }
        let mut others = lineage::respellings(name).map(|name| self.index.named(&name));
        others.find(|nodes| !nodes.is_empty()).unwrap_or_default()
    }

    /// The homonym that lies under the nearest known level above it.
    fn choose(&self, homonyms: &[Node], last: &Level, above: &[Level]) -> Option<Node> {
        let repeats = above.last().is_some_and(|parent| parent.name == last.name);
        if homonyms.len() < 2 && !repeats {
            return homonyms.first().copied();
        }
        let parent = above.iter().fold(None, |parent, level| {
            self.under(parent, &self.candidates(level), level).or(parent)
        });
        self.under(parent, homonyms, last)
    }

    fn under(&self, parent: Option<Node>, homonyms: &[Node], level: &Level) -> Option<Node> {
        let Some(parent) = parent.map(|parent| parent.entry.id) else {
            return homonyms.first().copied();
        };
        // In `Bacteria.Actinobacteria.Actinobacteria`, the second is not the phylum again.
        let may_repeat = lineage::left_open(&level.name).is_some();
        let mut others = homonyms.iter().copied().filter(|n| may_repeat || n.entry.id != parent);
        let is_under = |&node: &Node| self.index.ancestors(node).any(|up| up.entry.id == parent);
        others.clone().find(is_under).or_else(|| others.next())
    }
}

/// From `1496`, `txid1496`, `taxid:1496`, `NCBITaxon_1496` or `any name (taxid 1496)`.
fn taxid(name: &str) -> Option<u32> {
    let name = name.trim();
    let appended = name.strip_suffix(')').and_then(|rest| rest.rsplit_once(" (taxid "));
    let name = appended.map_or(name, |(_, id)| id);
    let (prefix, digits) = name.split_at(name.find(|c: char| c.is_ascii_digit())?);
    let id = digits.parse().ok()?;
    let known = ["txid", "taxid", "taxon", "ncbi", "ncbi txid", "ncbitaxon", "ncbi taxon"];
    (prefix.is_empty() || known.contains(&taxon_key(prefix).as_str())).then_some(id)
}
