//! The evidence behind a link: its studies, and how many found the microbe raised or lowered.

pub mod url;

use std::fmt;

use indexmap::IndexMap;

use crate::{Dataset, Direction, DiseaseId, Evidence, MicrobeId, Pair, names};

/// A dataset's evidence, indexed by microbe. Methods expect the dataset that it was built from.
pub struct Reports {
    /// Places in [`Dataset::evidence`].
    by_microbe: Vec<Vec<usize>>,
    /// For each study: the publication that it counts as, and its places in `sites`.
    studies: Vec<(usize, Vec<usize>)>,
    sites: Vec<Option<String>>,
}

/// The studies at one body site. A publication counts once for each direction that it reports.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub site: Option<String>,
    pub raised: usize,
    pub lowered: usize,
    /// Studies that give no direction.
    pub unstated: usize,
}

impl Reports {
    pub fn new(dataset: &Dataset) -> Self {
        let mut by_microbe = vec![Vec::new(); dataset.microbes.len()];
        for (place, evidence) in dataset.evidence.iter().enumerate() {
            by_microbe[evidence.pair.microbe.index()].push(place);
        }
        let mut sites = IndexMap::from([(String::new(), None)]);
        let sites_by_study = dataset.studies.iter().map(|study| {
            let places = study.sites().into_iter().map(|site| {
                let entry = sites.entry(names::key(&site));
                let place = entry.index();
                entry.or_insert(Some(site));
                place
            });
            let places: Vec<_> = places.collect();
            if places.is_empty() { vec![0] } else { places }
        });
        let studies = dataset.publications().into_iter().zip(sites_by_study).collect();
        Self { by_microbe, studies, sites: sites.into_values().collect() }
    }

    /// The reports of a link, the newest first; [`Dataset::study`] gives each one's study.
    pub fn of<'a>(&self, dataset: &'a Dataset, pair: Pair) -> Vec<&'a Evidence> {
        let mut reports: Vec<_> =
            self.of_microbe(dataset, pair.microbe).filter(|report| report.pair == pair).collect();
        let key = |report: &Evidence| {
            let year = std::cmp::Reverse(dataset.study(report).year);
            (year, report.study, report.direction.map(|direction| direction as u8))
        };
        reports.sort_unstable_by_key(|report| key(report));
        // Merged spellings can repeat a report.
        reports.dedup_by_key(|report| key(report));
        reports
    }

    /// A known link's studies by body site, the most studied site first.
    pub fn tallies(&self, dataset: &Dataset, pair: Pair) -> Vec<Tally> {
        self.count(dataset, pair.microbe, &|disease| disease == pair.disease)
    }

    /// The same, over all of the microbe's other diseases.
    pub fn tallies_elsewhere(&self, dataset: &Dataset, pair: Pair) -> Vec<Tally> {
        self.count(dataset, pair.microbe, &|disease| disease != pair.disease)
    }

    fn of_microbe<'a>(
        &self,
        dataset: &'a Dataset,
        microbe: MicrobeId,
    ) -> impl Iterator<Item = &'a Evidence> {
        self.by_microbe[microbe.index()].iter().map(|&place| &dataset.evidence[place])
    }

    fn count(
        &self,
        dataset: &Dataset,
        microbe: MicrobeId,
        counts: &dyn Fn(DiseaseId) -> bool,
    ) -> Vec<Tally> {
        let mut seen = std::collections::HashSet::new();
        let mut tallies = IndexMap::<usize, Tally>::new();
        for report in self.of_microbe(dataset, microbe).filter(|r| counts(r.pair.disease)) {
            let (publication, sites) = &self.studies[report.study as usize];
            // Where no publication is named, reports on two diseases are taken for two studies.
            let disease = dataset.study(report).publication.is_none().then_some(report.pair);
            for &site in sites {
                if seen.insert((site, publication, disease, report.direction)) {
                    let empty = || Tally { site: self.sites[site].clone(), ..Tally::default() };
                    let tally = tallies.entry(site).or_insert_with(empty);
                    match report.direction {
                        Some(Direction::Raised) => tally.raised += 1,
                        Some(Direction::Lowered) => tally.lowered += 1,
                        None => tally.unstated += 1,
                    }
                }
            }
        }
        let mut tallies: Vec<_> = tallies.into_values().collect();
        tallies.sort_by_key(|tally| std::cmp::Reverse(tally.total()));
        tallies
    }
}

impl Tally {
    pub fn total(&self) -> usize {
        self.raised + self.lowered + self.unstated
    }

    pub fn has_direction(&self) -> bool {
        self.raised + self.lowered > 0
    }

    /// Reads like `9 lowered, 1 raised`, the commoner direction first.
    pub fn counts(&self) -> String {
        let mut counts =
            [(self.raised, "raised"), (self.lowered, "lowered"), (self.unstated, "not stated")];
        if self.lowered > self.raised {
            counts.swap(0, 1);
        }
        let counts = counts.iter().filter(|(count, _)| *count > 0);
        counts.map(|(count, word)| format!("{count} {word}")).collect::<Vec<_>>().join(", ")
    }
}

/// Reads like `Feces: 9 lowered, 1 raised`.
impl fmt::Display for Tally {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let site = self.site.as_deref().unwrap_or("Site not stated");
        write!(formatter, "{site}: {}", self.counts())
    }
}

/// The sites at which some study gives a direction, on one line. Empty if there is none.
pub fn directions(tallies: &[Tally]) -> String {
    let stated: Vec<_> = tallies.iter().filter(|tally| tally.has_direction()).collect();
    match stated[..] {
        [only] if only.site.is_none() => only.counts(),
        _ => stated.iter().map(|tally| tally.to_string()).collect::<Vec<_>>().join("; "),
    }
}
