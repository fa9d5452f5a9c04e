//! The bundled taxonomy's table, searched in place: its rows are already sorted by name.

use super::{Ancestor, Rank, Taxon, asset_rows, asset_text, damaged, key};
use crate::Result;

const ASSET: &str = "the NCBI taxonomy";
/// More than the main ranks, so that a damaged table cannot loop.
const DEEPEST: usize = 16;

/// A current or a former name.
#[derive(Clone, Copy)]
pub struct Entry {
    start: u32,
    end: u32,
    pub id: u32,
}

#[derive(Clone, Copy)]
pub struct Node {
    pub entry: Entry,
    pub parent: u32,
    pub rank: Rank,
}

pub struct Index {
    text: String,
    /// By `taxon_key`. Among homonyms, the one most likely meant comes first.
    entries: Vec<Entry>,
    /// By id.
    nodes: Vec<Node>,
    /// Retired ids in order, each with its successor.
    retired: Vec<(u32, u32)>,
}

impl Index {
    pub fn read(bytes: &[u8]) -> Result<Self> {
        let text = asset_text(ASSET, bytes)?;
        let (mut entries, mut nodes, mut retired) = (Vec::new(), Vec::new(), Vec::new());
        let number = |cell: &str| cell.parse::<u32>().map_err(|_| damaged(ASSET));
        for [name, id, parent, rank] in asset_rows(ASSET, &text, ["name", "id", "parent", "rank"])?
        {
            let id = number(id)?;
            if name.is_empty() {
                retired.push((id, number(parent)?));
                continue;
            }
            let place = text.substr_range(name).expect("the rows are cut from the text");
            let entry = Entry { start: place.start as u32, end: place.end as u32, id };
            entries.push(entry);
            if !rank.is_empty() {
                let rank = rank.parse().map_err(|_| damaged(ASSET))?;
                nodes.push(Node { entry, parent: number(parent)?, rank });
            }
        }
        nodes.sort_unstable_by_key(|node| node.entry.id);
        Ok(Self { text, entries, nodes, retired })
    }

    pub fn name(&self, entry: Entry) -> &str {
        &self.text[entry.start as usize..entry.end as usize]
    }

    pub fn node(&self, id: u32) -> Option<Node> {
        let retired = self.retired.binary_search_by_key(&id, |&(old, _)| old);
        let id = retired.map_or(id, |place| self.retired[place].1);
        let place = self.nodes.binary_search_by_key(&id, |node| node.entry.id).ok()?;
        Some(self.nodes[place])
    }

    /// Nearest first.
    pub fn ancestors(&self, node: Node) -> impl Iterator<Item = Node> {
        std::iter::successors(self.node(node.parent), |up| self.node(up.parent)).take(DEEPEST)
    }

    pub fn taxon(&self, node: Node) -> Taxon {
        let described = |node: Node| Ancestor {
            id: node.entry.id,
            rank: node.rank,
            name: self.name(node.entry).to_owned(),
        };
        let Ancestor { id, rank, name } = described(node);
        Taxon { id, rank, name, lineage: self.ancestors(node).map(described).collect() }
    }

    /// Every taxon that has or had this name.
    pub fn named(&self, name: &str) -> Vec<Node> {
        let wanted = taxon_key(name);
        let from = self.entries[self.place(&wanted)..].iter();
        let same = from.take_while(|&&entry| taxon_key(self.name(entry)) == wanted);
        same.filter_map(|entry| self.node(entry.id)).collect()
    }

    /// The entries whose keys start with `prefix`.
    pub fn starting(&self, prefix: &str) -> &[Entry] {
        &self.entries[self.place(prefix)..self.place(&format!("{prefix}{}", char::MAX))]
    }

    /// Up to `reach` entries on either side of where `key` would stand.
    pub fn around(&self, key: &str, reach: usize) -> &[Entry] {
        let place = self.place(key);
        &self.entries[place.saturating_sub(reach)..self.entries.len().min(place + reach)]
    }

    fn place(&self, key: &str) -> usize {
        self.entries.partition_point(|&entry| taxon_key(self.name(entry)).as_str() < key)
    }
}

/// A name's words in lower case, without punctuation or "Candidatus". `tools/microbes.py` sorts
/// the table by the same key.
pub fn taxon_key(name: &str) -> String {
    let folded = (!name.is_ascii()).then(|| key(name));
    let mut words = String::with_capacity(name.len());
    let parts = folded.as_deref().unwrap_or(name).split(|c: char| !c.is_alphanumeric());
    for word in parts.filter(|word| !word.is_empty()) {
        if words.eq_ignore_ascii_case("candidatus") {
            words.clear();
        } else if !words.is_empty() {
            words.push(' ');
        }
        words.push_str(word);
    }
    words.make_ascii_lowercase();
    words
}
