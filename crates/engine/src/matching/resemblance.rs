//! Which diseases have more of the hits among their taxa than chance would give.

use std::collections::BTreeSet;

use commensal_data::{DiseaseId, MicrobeId, Pair};
use serde::{Deserialize, Serialize};

use super::catalogue::{Catalogue, Hit};
use super::statistics::{Urn, false_discovery_rates};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Resemblance {
    pub disease: DiseaseId,
    /// The hits that are known for it.
    pub shared: usize,
    /// Its taxa within the background.
    pub known: usize,
    pub expected: f64,
    pub p: f64,
    /// Over all diseases that have a taxon in the background.
    pub fdr: f64,
    /// The shared taxa whose direction is that of most of the studies, and those where it is not.
    pub agree: usize,
    pub disagree: usize,
}

pub(super) fn rank(
    hits: &[Hit],
    background: &BTreeSet<MicrobeId>,
    catalogue: &Catalogue,
) -> Vec<Resemblance> {
    let links = &catalogue.links;
    let drawn = hits.iter().filter_map(|hit| Some((hit.microbe?, hit.finding.direction)));
    let drawn: Vec<_> = drawn.collect();
    let urn = Urn::new(background.len());
    let test = |disease| {
        let known = links.microbes_of(disease).iter().filter(|m| background.contains(m)).count();
        let pairs = drawn.iter().map(|&(microbe, found)| (Pair { microbe, disease }, found));
        let pairs = pairs.filter(|&(pair, _)| links.contains(pair));
        let shared = pairs.clone().count();
        let same =
            pairs.filter_map(|(pair, found)| Some(found? == catalogue.studies(pair).majority()?));
        (known > 0).then(|| Resemblance {
            disease,
            shared,
            known,
            expected: (known * drawn.len()) as f64 / background.len() as f64,
            p: urn.at_least(shared, known, drawn.len()),
            fdr: 1.0,
            agree: same.clone().filter(|&same| same).count(),
            disagree: same.filter(|&same| !same).count(),
        })
    };
    let mut tests: Vec<_> = links.diseases().filter_map(test).collect();
    let rates = false_discovery_rates(&tests.iter().map(|test| test.p).collect::<Vec<_>>());
    tests.iter_mut().zip(rates).for_each(|(test, rate)| test.fdr = rate);
    tests.retain(|test| test.shared > 0);
    tests.sort_by(|a, b| a.p.total_cmp(&b.p).then(b.shared.cmp(&a.shared)));
    tests
}
