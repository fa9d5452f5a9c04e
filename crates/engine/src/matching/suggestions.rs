//! Other taxa that the data reports in the same diseases as the hits.

use std::collections::HashSet;

use commensal_data::import::taxa::TaxonList;
use commensal_data::{DiseaseId, MicrobeId};
use serde::{Deserialize, Serialize};

use super::catalogue::{Catalogue, Hit};

const MOST: usize = 20;
const REASONS: usize = 3;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Suggestion {
    pub microbe: MicrobeId,
    /// Only the order has a meaning.
    pub score: f64,
    /// The diseases that give most of the score.
    pub through: Vec<DiseaseId>,
    /// Whether the user's table tested it, and found no hit.
    pub was_tested: bool,
}

/// Each hit shares out one vote among its diseases, and each disease its votes among its taxa.
pub(super) fn rank(list: &TaxonList, hits: &[Hit], catalogue: &Catalogue) -> Vec<Suggestion> {
    let links = &catalogue.links;
    let mut shares = vec![0.0; links.shape().1];
    for diseases in hits.iter().filter_map(|hit| Some(links.diseases_of(hit.microbe?))) {
        for &disease in diseases {
            let choices = diseases.len() * links.microbes_of(disease).len();
            shares[disease.index()] += (choices as f64).recip();
        }
    }
    let share = |disease: &DiseaseId| shares[disease.index()];
    let listed: HashSet<_> = hits.iter().filter_map(|hit| hit.microbe).collect();
    let tested: HashSet<_> = list.others.iter().filter_map(|named| catalogue.find(named)).collect();
    let suggestion = |microbe| {
        let mut through = links.diseases_of(microbe).to_vec();
        through.retain(|disease| share(disease) > 0.0);
        let score = through.iter().map(share).sum();
        through.sort_by(|a, b| share(b).total_cmp(&share(a)));
        through.truncate(REASONS);
        Suggestion { microbe, score, through, was_tested: tested.contains(&microbe) }
    };
    // To suggest a hit's own genus would tell the user nothing.
    let lineages = hits.iter().flat_map(|hit| &hit.named.taxon).flat_map(|taxon| &taxon.lineage);
    let above: HashSet<_> = lineages.map(|ancestor| ancestor.id).collect();
    let is_other = |&microbe: &MicrobeId| {
        let taxon = catalogue.dataset[microbe].taxon.as_ref();
        !listed.contains(&microbe) && taxon.is_none_or(|taxon| !above.contains(&taxon.id))
    };
    let others = catalogue.peers(hits).0.into_iter().filter(is_other);
    let mut ranked: Vec<_> = others.map(suggestion).filter(|found| found.score > 0.0).collect();
    ranked.sort_by(|a, b| b.score.total_cmp(&a.score));
    ranked.truncate(MOST);
    ranked
}
