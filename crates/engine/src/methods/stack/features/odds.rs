//! The odds of a link from counts alone: a Rasch model, in which a disease may favour a rank.

use commensal_data::Links;
use indexmap::IndexMap;

use crate::methods::stack::table::Table;
use crate::methods::stack::tree::TIERS;

/// A disease's overall pull counts for this many links in each tier.
const EVENNESS: f32 = 4.0;
const ITERATIONS: usize = 12;
/// Added to each node's count of links, so that none has odds of 0.
const PSEUDOCOUNT: f32 = 0.5;

/// A pair's odds are its microbe's pull times its disease's pull on that tier of ranks.
pub struct Odds {
    /// Logarithms.
    pub microbes: Vec<f32>,
    /// Logarithms, with a row for each tier.
    pub diseases: Table,
}

impl Odds {
    /// Scales the pulls in turn, until each node expects the links that it has.
    pub fn new(links: &Links, tiers: &[usize]) -> Self {
        let diseases = links.shape().1;
        // Microbes of one tier and degree have the same pull. Each kind has a count and a pull.
        let mut kinds = IndexMap::<(usize, usize), (f32, f32)>::new();
        let mut found = Table::zeros(TIERS, diseases);
        for (microbe, &tier) in links.microbes().zip(tiers) {
            let profile = links.diseases_of(microbe);
            let kind = kinds
                .entry((tier, profile.len()))
                .or_insert((0.0, profile.len() as f32 + PSEUDOCOUNT));
            kind.0 += f32::from(!profile.is_empty());
            profile.iter().for_each(|disease| found.row_mut(tier)[disease.index()] += 1.0);
        }
        let over_tiers =
            |table: &Table, disease| (0..TIERS).map(|tier| table.get(tier, disease)).sum::<f32>();
        let mut overall = Vec::from_iter(
            (0..diseases).map(|d| (over_tiers(&found, d) + PSEUDOCOUNT) / (links.len() + 1) as f32),
        );
        let mut pulls = Table::from_fn(TIERS, diseases, |_, disease| overall[disease]);
        for _ in 0..ITERATIONS {
            // What each disease would expect, for each unit of its pull.
            let mut exposure = Table::zeros(TIERS, diseases);
            for (&(tier, degree), (count, pull)) in &mut kinds {
                let rate: f32 =
                    pulls.row(tier).iter().map(|other| other / (1.0 + *pull * other)).sum();
                *pull = (degree as f32 + PSEUDOCOUNT) / rate;
                for (sum, other) in exposure.row_mut(tier).iter_mut().zip(pulls.row(tier)) {
                    *sum += *count * *pull / (1.0 + *pull * other);
                }
            }
            for (disease, pull) in overall.iter_mut().enumerate() {
                *pull = (over_tiers(&found, disease) + PSEUDOCOUNT)
                    / (over_tiers(&exposure, disease) + 1.0);
            }
            pulls = Table::from_fn(TIERS, diseases, |tier, disease| {
                (found.get(tier, disease) + EVENNESS)
                    / (exposure.get(tier, disease) + EVENNESS / overall[disease])
            });
        }
        let microbes = links.microbes().zip(tiers);
        let microbes = microbes.map(|(m, &tier)| kinds[&(tier, links.diseases_of(m).len())].1.ln());
        Self { microbes: microbes.collect(), diseases: Table(pulls.0.map(f32::ln)) }
    }
}
