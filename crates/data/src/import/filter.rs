//! The user's choice of which reports to keep.

use std::collections::{BTreeSet, HashMap};
use std::path::Path;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::values;
use crate::error::quoted;
use crate::{Dataset, Direction, Error, Evidence, Result, Study, names};

/// The value of a report that does not state a property, and the rank of an unmatched microbe.
pub const UNKNOWN: &str = "unknown";

/// Each set holds values as [`Facet`] lists them, in any letter case. An empty set keeps all.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Filter {
    pub ranks: BTreeSet<String>,
    pub body_sites: BTreeSet<String>,
    pub hosts: BTreeSet<String>,
    pub directions: BTreeSet<String>,
    /// Files, by their paths or the ends of them.
    pub sources: BTreeSet<String>,
    /// The fewest studies that must report a link, after the other filters.
    pub least_studies: usize,
    /// Species and strains become their genus, before any filter.
    pub roll_up_to_genus: bool,
}

/// What a report can be filtered by.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display, VariantArray,
)]
#[strum(serialize_all = "lowercase")]
pub enum Property {
    Rank,
    #[strum(serialize = "body site")]
    BodySite,
    Host,
    Direction,
    Source,
}

/// A property's values with their numbers of reports before filtering, the commonest first.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Facet {
    pub property: Property,
    pub values: Vec<(String, usize)>,
}

impl Filter {
    pub fn chosen(&self, property: Property) -> &BTreeSet<String> {
        match property {
            Property::Rank => &self.ranks,
            Property::BodySite => &self.body_sites,
            Property::Host => &self.hosts,
            Property::Direction => &self.directions,
            Property::Source => &self.sources,
        }
    }

    pub fn chosen_mut(&mut self, property: Property) -> &mut BTreeSet<String> {
        match property {
            Property::Rank => &mut self.ranks,
            Property::BodySite => &mut self.body_sites,
            Property::Host => &mut self.hosts,
            Property::Direction => &mut self.directions,
            Property::Source => &mut self.sources,
        }
    }

    /// Leaves reports out, and with them any node that has no link left. Counts them by reason.
    pub(super) fn apply(
        &self,
        dataset: &mut Dataset,
        notes: &mut Vec<String>,
    ) -> Result<Vec<(String, usize)>> {
        let mut left_out = Vec::new();
        for &property in Property::VARIANTS {
            let chosen = self.chosen(property);
            if chosen.is_empty() {
                continue;
            }
            let groups = property.groups(dataset);
            let has = |values: &[String], wanted| values.iter().any(|v| property.is(v, wanted));
            let kept: Vec<_> =
                groups.iter().map(|values| chosen.iter().any(|w| has(values, w))).collect();
            let keep = |evidence: &Evidence| kept[property.group_of(evidence)];
            if !dataset.evidence.iter().any(keep) {
                return Err(property.none_left(chosen, dataset));
            }
            let absent = chosen.iter().filter(|w| !groups.iter().any(|values| has(values, w)));
            notes.extend(absent.map(|w| format!("No report has the {property} {}.", quoted(w))));
            notes.extend(property.perhaps_meant(chosen, dataset));
            left_out.push((format!("another {property}"), retain(dataset, keep)));
        }
        if let least @ 2.. = self.least_studies {
            let studies = dataset.studies_by_link();
            if studies.values().all(|&count| count < least) {
                return Err(Error::new(format!("no link is reported by {least} studies or more")));
            }
            let count = retain(dataset, |evidence| studies[&evidence.pair] >= least);
            left_out.push((format!("fewer than {least} studies of the link"), count));
        }
        if !left_out.is_empty() {
            dataset.drop_unreported();
        }
        left_out.retain(|&(_, count)| count > 0);
        Ok(left_out)
    }
}

fn retain(dataset: &mut Dataset, keep: impl Fn(&Evidence) -> bool) -> usize {
    let before = dataset.evidence.len();
    dataset.evidence.retain(keep);
    before - dataset.evidence.len()
}

/// The first of a facet's values.
fn listed(values: &[(String, usize)]) -> String {
    const SHOWN: usize = 12;
    let shown: Vec<_> = values.iter().take(SHOWN).map(|(value, _)| quoted(value)).collect();
    shown.join(", ") + if values.len() > SHOWN { " and more" } else { "" }
}

/// Whether `wanted` is a file's path, or the end of it.
pub fn names_file(wanted: &str, file: &str) -> bool {
    !wanted.is_empty() && Path::new(file).ends_with(wanted.trim_start_matches("./"))
}

pub(super) fn facets(dataset: &Dataset) -> Vec<Facet> {
    Property::VARIANTS.iter().map(|property| property.facet(dataset)).collect()
}

/// Reports share their values in groups (a microbe, a study), so text is handled once a group.
impl Property {
    fn group_of(self, evidence: &Evidence) -> usize {
        match self {
            Self::Rank => evidence.pair.microbe.index(),
            Self::Direction => evidence.direction.map_or(0, |direction| 1 + direction as usize),
            Self::BodySite | Self::Host | Self::Source => evidence.study as usize,
        }
    }

    /// The values of each group. A study may have sampled several sites.
    fn groups(self, dataset: &Dataset) -> Vec<Vec<String>> {
        let stated = |values: Vec<String>| match values.is_empty() {
            true => vec![UNKNOWN.to_owned()],
            false => values,
        };
        let of_studies = |values: fn(&Study) -> Vec<String>| {
            dataset.studies.iter().map(values).map(stated).collect()
        };
        match self {
            Self::Rank => (dataset.microbes.iter())
                .map(|microbe| stated(microbe.taxon.iter().map(|t| t.rank.to_string()).collect()))
                .collect(),
            Self::Direction => [None, Some(Direction::Raised), Some(Direction::Lowered)]
                .map(|direction| stated(direction.iter().map(Direction::to_string).collect()))
                .into(),
            Self::BodySite => of_studies(Study::sites),
            Self::Host => of_studies(|study| study.host.iter().cloned().collect()),
            Self::Source => of_studies(|study| vec![study.source.clone()]),
        }
    }

    fn is(self, value: &str, wanted: &str) -> bool {
        match self {
            Self::Source => names_file(wanted, value),
            Self::BodySite => names::key(value) == names::key(&names::site(wanted)),
            Self::Host => names::key(value) == names::key(values::host(wanted)),
            Self::Rank | Self::Direction => names::key(value) == names::key(wanted),
        }
    }

    fn facet(self, dataset: &Dataset) -> Facet {
        let groups = self.groups(dataset);
        let mut sizes = vec![0; groups.len()];
        dataset.evidence.iter().for_each(|evidence| sizes[self.group_of(evidence)] += 1);
        let mut by_spelling = IndexMap::<&str, usize>::new();
        for (values, &size) in groups.iter().zip(&sizes).filter(|&(_, &size)| size > 0) {
            values.iter().for_each(|value| *by_spelling.entry(value).or_default() += size);
        }
        let mut by_key = HashMap::new();
        for (value, size) in by_spelling {
            let key = if self == Self::Source { value.to_owned() } else { names::key(value) };
            by_key.entry(key).or_insert_with(|| (value.to_owned(), 0)).1 += size;
        }
        let mut values: Vec<_> = by_key.into_values().collect();
        values.sort_unstable_by(|a, b| (b.1, &a.0).cmp(&(a.1, &b.0)));
        Facet { property: self, values }
    }

    /// Whoever asks for "Colon" may mean "Colon tissue" too, and many files state no site or host.
    fn perhaps_meant(self, chosen: &BTreeSet<String>, dataset: &Dataset) -> Option<String> {
        if !matches!(self, Self::BodySite | Self::Host) {
            return None;
        }
        let spaced = |value: &str| format!(" {} ", names::key(value).replace('/', " "));
        let words = chosen.iter().flat_map(|value| [spaced(value), spaced(&names::site(value))]);
        let words: Vec<_> = words.collect();
        let mut others = self.facet(dataset).values;
        others.retain(|(value, _)| {
            (value == UNKNOWN || words.iter().any(|word| spaced(value).contains(word)))
                && !chosen.iter().any(|wanted| self.is(value, wanted))
        });
        let note = || format!("The {self} filter also leaves out {}.", listed(&others));
        (!others.is_empty()).then(note)
    }

    fn none_left(self, chosen: &BTreeSet<String>, dataset: &Dataset) -> Error {
        let wanted: Vec<_> = chosen.iter().map(|value| quoted(value)).collect();
        let (wanted, values) = (wanted.join(" or "), listed(&self.facet(dataset).values));
        Error::new(format!("no report is left with the {self} {wanted}; the data has {values}"))
    }
}
