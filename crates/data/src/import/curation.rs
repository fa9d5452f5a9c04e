//! What became of the names, and the user's corrections of that.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use serde::{Deserialize, Serialize};

use super::Side;
use crate::Dataset;
use crate::error::quoted;
use crate::names::{self, Vocabulary};

/// Each suggestion searches a whole vocabulary, so only this many names of a side get any.
const MOST_SUGGESTED: usize = 100;

/// A user's correction of one spelling.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Decision {
    /// Kept as typed: merged with nothing, and matched to nothing.
    Apart,
    /// Read as if the file had this name or id in its place.
    Match(String),
}

pub type Decisions = BTreeMap<(Side, String), Decision>;

/// Several spellings that became one microbe or disease.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Merge {
    pub side: Side,
    pub name: String,
    pub spellings: Vec<String>,
}

/// A name that the vocabulary lacks, and that was kept as it is.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Unmatched {
    pub side: Side,
    pub name: String,
    /// What a [`Decision`] about it must name.
    pub spellings: Vec<String>,
    pub suggestions: Vec<String>,
}

/// What a microbe or a disease of the dataset was taken to be.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Match<'a> {
    pub side: Side,
    pub name: &'a str,
    pub spellings: &'a [String],
    /// The id, such as `816` or `DOID:8778`, and the vocabulary's name for it.
    pub found: Option<(String, &'a str)>,
}

/// Every microbe and then every disease, in the dataset's order.
pub fn matches(dataset: &Dataset) -> impl Iterator<Item = Match<'_>> {
    let microbes = dataset.microbes.iter().map(|microbe| Match {
        side: Side::Microbe,
        name: &microbe.name,
        spellings: &microbe.spellings,
        found: microbe.taxon.as_ref().map(|taxon| (taxon.id.to_string(), &*taxon.name)),
    });
    microbes.chain(dataset.diseases.iter().map(|disease| Match {
        side: Side::Disease,
        name: &disease.name,
        spellings: &disease.spellings,
        found: disease.term.as_ref().map(|term| (term.id.clone(), &*term.name)),
    }))
}

/// Microbes and then diseases. Those that differ only in letter case and spacing need no check,
/// and come last.
pub(super) fn merges(dataset: &Dataset) -> Vec<Merge> {
    let merged = matches(dataset).filter(|node| node.spellings.len() > 1);
    let merges = merged.map(|Match { side, name, spellings, .. }| Merge {
        side,
        name: name.to_owned(),
        spellings: spellings.to_vec(),
    });
    let mut merges: Vec<_> = merges.collect();
    merges.sort_by_cached_key(|Merge { side, spellings, .. }| {
        (*side, spellings.array_windows().all(|[a, b]| names::key(a) == names::key(b)))
    });
    merges
}

/// Microbes and then diseases, those with the most reports first.
pub(super) fn unmatched(dataset: &Dataset, vocabulary: &Vocabulary) -> Vec<Unmatched> {
    let microbes = dataset.microbes.len();
    let mut reports = vec![0_usize; microbes + dataset.diseases.len()];
    for evidence in &dataset.evidence {
        reports[evidence.pair.microbe.index()] += 1;
        reports[microbes + evidence.pair.disease.index()] += 1;
    }
    let mut unknown: Vec<_> =
        matches(dataset).zip(reports).filter(|(node, _)| node.found.is_none()).collect();
    unknown.sort_by_key(|(node, reports)| (node.side, std::cmp::Reverse(*reports)));
    let sides = unknown.chunk_by(|a, b| a.0.side == b.0.side);
    let unmatched = sides.flat_map(|side| side.iter().enumerate()).map(|(place, (node, _))| {
        let suggestions = match node.side {
            _ if place >= MOST_SUGGESTED => Vec::new(),
            Side::Microbe => vocabulary.taxonomy.suggest(node.name),
            Side::Disease => vocabulary.ontology.suggest(node.name),
        };
        let (name, spellings) = (node.name.to_owned(), node.spellings.to_vec());
        Unmatched { side: node.side, name, spellings, suggestions }
    });
    unmatched.collect()
}

/// The decision that covers each of a side's spellings.
///
/// A decision also covers other letter cases and spacings, which a user cannot always see, unless
/// it sets apart one exact spelling from just such others.
pub(super) fn decide<'a>(
    decisions: &'a Decisions,
    side: Side,
    spellings: &[&str],
) -> Vec<Option<&'a Decision>> {
    let own = decisions.iter().filter(|((of, _), _)| *of == side);
    let own = own.map(|((_, name), decision)| (&**name, decision));
    let exact: HashMap<_, _> = own.clone().collect();
    if exact.is_empty() {
        return vec![None; spellings.len()];
    }
    let loose = own.filter(|(name, what)| **what != Decision::Apart || !spellings.contains(name));
    let loose: HashMap<_, _> = loose.map(|(name, what)| (names::key(name), what)).collect();
    let covering = |name| exact.get(name).or_else(|| loose.get(&names::key(name))).copied();
    spellings.iter().copied().map(covering).collect()
}

/// Of a decision that was made for both sides, as a flag's is, keeps the side that has the spelling.
pub fn narrow(decisions: &mut Decisions, dataset: &Dataset) {
    if decisions.is_empty() {
        return;
    }
    let spelt = matches(dataset)
        .flat_map(|node| node.spellings.iter().map(move |name| (node.side, names::key(name))));
    let spelt: HashSet<_> = spelt.collect();
    let has = |side, name: &str| spelt.contains(&(side, names::key(name)));
    decisions.retain(|(side, name), _| has(*side, name) || !has(side.other(), name));
}

/// A note for each decision about a spelling that neither side has.
pub(super) fn unused(decisions: &Decisions, spellings: &[&str]) -> Vec<String> {
    if decisions.is_empty() {
        return Vec::new();
    }
    let keys: HashSet<_> = spellings.iter().map(|name| names::key(name)).collect();
    let decided: BTreeSet<_> = decisions.keys().map(|(_, name)| name).collect();
    let unused = decided.into_iter().filter(|name| !keys.contains(&names::key(name)));
    let notes = unused.map(|name| {
        let near = names::nearest(name, spellings.iter().copied());
        let hint = near.first().map(|near| format!(" The nearest is {}.", quoted(near)));
        let (name, hint) = (quoted(name), hint.unwrap_or_default());
        format!("No name is spelt {name}, so its correction is unused.{hint}")
    });
    notes.collect()
}
