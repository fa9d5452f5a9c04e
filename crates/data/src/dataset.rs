//! What was loaded. Evidence is the stored form; [`Links`] are derived from it.

mod new_disease;

use std::collections::{HashMap, HashSet};
use std::ops::Index;

use indexmap::IndexSet;
use serde::{Deserialize, Serialize};

pub use self::new_disease::NewDisease;
use crate::error::quoted;
use crate::names::{self, Taxon, Term};
use crate::{DiseaseId, Error, Links, MicrobeId, Pair, Result};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Dataset {
    /// In order of first appearance, like the diseases.
    pub microbes: Vec<Microbe>,
    pub diseases: Vec<Disease>,
    pub evidence: Vec<Evidence>,
    pub studies: Vec<Study>,
    pub disease_similarity: DiseaseSimilarity,
    /// Replaces the functional similarity.
    pub microbe_similarity: Option<Supplied>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Microbe {
    pub name: String,
    /// The names as typed; more than one where they were merged.
    pub spellings: Vec<String>,
    pub taxon: Option<Taxon>,
}

impl Microbe {
    /// Whether its name is set in italics, as those of genera and of all below them are.
    pub fn is_italic(&self) -> bool {
        use names::Rank::{Genus, Species, Strain};
        self.taxon.as_ref().is_some_and(|taxon| matches!(taxon.rank, Genus | Species | Strain))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Disease {
    pub name: String,
    /// The names as typed; more than one where they were merged.
    pub spellings: Vec<String>,
    pub term: Option<Term>,
}

/// One report that a microbe is associated with a disease.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Evidence {
    pub pair: Pair,
    pub direction: Option<Direction>,
    /// Index into [`Dataset::studies`].
    pub study: u32,
    /// Indices into the microbe's and the disease's spellings.
    pub spellings: (u32, u32),
}

/// The microbe's abundance in the disease, against the controls.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Direction {
    Raised,
    Lowered,
}

/// What the evidence rows of one comparison have in common.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Study {
    /// The file that it came from.
    pub source: String,
    pub publication: Option<String>,
    pub year: Option<u16>,
    /// As typed; see [`Study::sites`].
    pub body_site: Option<String>,
    pub host: Option<String>,
    /// The two compared groups. A direction is that of the cases against the controls.
    pub cases: Option<String>,
    pub controls: Option<String>,
}

impl Study {
    /// A study may have sampled several sites. Each is given once, by its usual name.
    pub fn sites(&self) -> Vec<String> {
        let sites = self.body_site.iter().flat_map(|sites| sites.split([',', ';']));
        let mut seen = HashSet::from([String::new()]);
        sites.map(names::site).filter(|site| seen.insert(names::key(site))).collect()
    }
}

/// Prior knowledge of which diseases are alike.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum DiseaseSimilarity {
    /// Semantic similarity in the Disease Ontology.
    #[default]
    Ontology,
    /// Each disease resembles only itself.
    None,
    Supplied(Supplied),
}

/// A user's similarity matrix: symmetric, within [0, 1], and in the dataset's order.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Supplied {
    pub source: String,
    pub order: usize,
    /// `order` x `order`.
    pub values: Vec<f32>,
}

impl Dataset {
    pub fn links(&self) -> Links {
        Links::new(self.microbes.len(), self.diseases.len(), self.evidence.iter().map(|e| e.pair))
    }

    pub fn study(&self, evidence: &Evidence) -> &Study {
        &self.studies[evidence.study as usize]
    }

    /// The same nodes and side information, with no trace of the hidden pairs' evidence.
    pub fn without(&self, hidden: impl Fn(Pair) -> bool) -> Self {
        let mut rest = self.clone();
        rest.evidence.retain(|evidence| !hidden(evidence.pair));
        rest.drop_unreported_studies();
        rest
    }

    /// How many studies report each link. A publication counts once, however many comparisons and
    /// files repeat it; so do a file's reports that name no publication.
    pub fn studies_by_link(&self) -> HashMap<Pair, usize> {
        let counted_as = self.publications();
        let reports: HashSet<_> =
            self.evidence.iter().map(|e| (e.pair, counted_as[e.study as usize])).collect();
        let mut counts = HashMap::new();
        reports.into_iter().for_each(|(pair, _)| *counts.entry(pair).or_default() += 1);
        counts
    }

    /// For each study, a number that it shares with those of its publication, or else of its file.
    pub(crate) fn publications(&self) -> Vec<usize> {
        let mut distinct = IndexSet::new();
        let counted_as = self.studies.iter().map(|study| {
            let publication = study.publication.as_deref().map(names::key);
            distinct.insert_full(publication.ok_or(&study.source)).0
        });
        counted_as.collect()
    }

    /// Drops the nodes and studies that have no evidence. No similarity may be attached yet.
    pub(crate) fn drop_unreported(&mut self) {
        let cells = self.evidence.iter().map(|evidence| evidence.pair.cell());
        let rows = keep_used(&mut self.microbes, cells.clone().map(|cell| cell.0));
        let columns = keep_used(&mut self.diseases, cells.map(|cell| cell.1));
        for evidence in &mut self.evidence {
            let (microbe, disease) = evidence.pair.cell();
            evidence.pair = Pair::new(rows[microbe], columns[disease]);
        }
        self.drop_unreported_studies();
    }

    /// The rest are put in order of first report, so that their order is no trace of the others.
    fn drop_unreported_studies(&mut self) {
        let mut studies = IndexSet::new();
        for evidence in &mut self.evidence {
            evidence.study = studies.insert_full(evidence.study).0 as u32;
        }
        self.studies = studies.iter().map(|&study| self.studies[study as usize].clone()).collect();
    }

    /// Finds a disease by its name, by any spelling of it, or by its ontology name or id.
    pub fn find_disease(&self, name: &str) -> Result<DiseaseId> {
        let aliases = self.diseases.iter().map(|disease| {
            let term = disease.term.iter().flat_map(|term| [&term.name, &term.id]);
            (&disease.name, disease.spellings.iter().chain(term))
        });
        find("disease", name, aliases).map(DiseaseId::new)
    }

    /// Finds a microbe by its name, by any spelling of it, or by its current scientific name.
    pub fn find_microbe(&self, name: &str) -> Result<MicrobeId> {
        let aliases = self.microbes.iter().map(|microbe| {
            let taxon = microbe.taxon.iter().map(|taxon| &taxon.name);
            (&microbe.name, microbe.spellings.iter().chain(taxon))
        });
        find("microbe", name, aliases).map(MicrobeId::new)
    }

    /// The pairs of this dataset's nodes that `other` links, matched by id or else by name.
    pub fn links_listed_in(&self, other: &Self) -> Links {
        let identity = |dataset: &Self| -> (Vec<_>, Vec<_>) {
            let microbes = dataset.microbes.iter().map(|microbe| {
                microbe
                    .taxon
                    .as_ref()
                    .map_or_else(|| names::key(&microbe.name), |t| t.id.to_string())
            });
            let diseases = dataset.diseases.iter().map(|disease| {
                disease.term.as_ref().map_or_else(|| names::key(&disease.name), |t| t.id.clone())
            });
            (microbes.collect(), diseases.collect())
        };
        let (own, theirs) = (identity(self), identity(other));
        let (microbes, diseases) = (places(&own.0), places(&own.1));
        let pairs = other.evidence.iter().filter_map(|evidence| {
            let (microbe, disease) = evidence.pair.cell();
            let (rows, columns) =
                (microbes.get(&theirs.0[microbe])?, diseases.get(&theirs.1[disease])?);
            Some(rows.iter().flat_map(move |&row| columns.iter().map(move |&c| Pair::new(row, c))))
        });
        Links::new(self.microbes.len(), self.diseases.len(), pairs.flatten())
    }

    /// Adds a disease with no links. In a supplied similarity it resembles only itself.
    pub fn add_disease(&mut self, term: Term) -> DiseaseId {
        if let DiseaseSimilarity::Supplied(supplied) = &mut self.disease_similarity {
            let old = supplied.order;
            let rows = supplied.values.chunks(old).flat_map(|row| row.iter().copied().chain([0.0]));
            supplied.values = rows.chain(vec![0.0; old]).chain([1.0]).collect();
            supplied.order += 1;
        }
        let name = term.name.clone();
        self.diseases.push(Disease { spellings: vec![name.clone()], name, term: Some(term) });
        DiseaseId::new(self.diseases.len() - 1)
    }
}

/// Keeps the items at the `used` places, in their order. Returns each old place's new one.
fn keep_used<T>(items: &mut Vec<T>, used: impl Iterator<Item = usize>) -> Vec<usize> {
    let mut is_used = vec![false; items.len()];
    used.for_each(|place| is_used[place] = true);
    let mut flags = is_used.iter();
    items.retain(|_| flags.next() == Some(&true));
    let before =
        |kept: &mut usize, &is_used| Some(std::mem::replace(kept, *kept + usize::from(is_used)));
    is_used.iter().scan(0, before).collect()
}

fn places(keys: &[String]) -> HashMap<&String, Vec<usize>> {
    let mut places = HashMap::<_, Vec<_>>::new();
    keys.iter().enumerate().for_each(|(place, key)| places.entry(key).or_default().push(place));
    places
}

/// The exact name wins, then the name in another case or spacing, then an alias.
fn find<'a, A: Iterator<Item = &'a String>>(
    kind: &str,
    wanted: &str,
    nodes: impl Iterator<Item = (&'a String, A)> + Clone,
) -> Result<usize> {
    let key = names::key(wanted);
    let same = |name: &String| names::key(name) == key;
    let found = (nodes.clone().position(|(name, _)| name == wanted))
        .or_else(|| nodes.clone().position(|(name, _)| same(name)))
        .or_else(|| nodes.clone().position(|(_, mut aliases)| aliases.any(same)));
    found.ok_or_else(|| {
        let near = names::nearest(wanted, nodes.map(|(name, _)| name.as_str()));
        let near: Vec<_> = near.into_iter().map(quoted).collect();
        let hint = match near.is_empty() {
            true => String::new(),
            false => format!("; did you mean {}?", near.join(" or ")),
        };
        Error::new(format!("the data has no {kind} named {}{hint}", quoted(wanted)))
    })
}

impl Index<MicrobeId> for Dataset {
    type Output = Microbe;

    fn index(&self, microbe: MicrobeId) -> &Microbe {
        &self.microbes[microbe.index()]
    }
}

impl Index<DiseaseId> for Dataset {
    type Output = Disease;

    fn index(&self, disease: DiseaseId) -> &Disease {
        &self.diseases[disease.index()]
    }
}
