//! What was loaded. Evidence is the stored form; [`Links`] are derived from it.

mod find;
mod new_disease;

use std::collections::{HashMap, HashSet};
use std::ops::Index;

use indexmap::IndexSet;
use serde::{Deserialize, Serialize};

pub use self::new_disease::NewDisease;
use crate::names::{self, Taxon, Term};
use crate::{DiseaseId, Links, MicrobeId, Pair};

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

    /// What else it is found by: each spelling, and its current scientific name.
    pub fn aliases(&self) -> impl Iterator<Item = &String> {
        self.spellings.iter().chain(self.taxon.iter().map(|taxon| &taxon.name))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Disease {
    pub name: String,
    /// The names as typed; more than one where they were merged.
    pub spellings: Vec<String>,
    pub term: Option<Term>,
}

impl Disease {
    /// What else it is found by: each spelling, and its term's name and id.
    pub fn aliases(&self) -> impl Iterator<Item = &String> {
        self.spellings.iter().chain(self.term.iter().flat_map(|term| [&term.name, &term.id]))
    }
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
