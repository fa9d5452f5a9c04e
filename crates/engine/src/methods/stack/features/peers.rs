//! What microbes of the same tier of ranks, and about the same degree, do.

use super::{Graph, Sheet};
use crate::methods::Driver::SimilarDiseases;
use crate::methods::stack::table::{Table, add};
use crate::methods::stack::tree::TIERS;

/// Bands of degrees, each about 1.4 times the last.
const BANDS: usize = 24;
/// The weight of a peer from another tier.
const OTHER_TIER: f32 = 0.05;
/// How many peers the expectation from counts alone is worth.
const PRIOR: f32 = 3.0;

pub struct Peers {
    /// Each microbe's tier and band, as one number.
    groups: Vec<usize>,
    /// For each group, the share of its peers that each disease has.
    shares: Table,
    /// How many more microbes two diseases share than these shares would give.
    surplus: Table,
}

impl Peers {
    pub fn new(graph: &Graph, shared: &Table) -> Self {
        let (diseases, tiers) = (graph.sizes.len(), &graph.background.tree.tiers);
        let band = |degree: f32| ((2.0 * (degree + 1.0).log2()) as usize).min(BANDS - 1);
        let groups: Vec<_> = tiers
            .iter()
            .zip(&graph.degrees)
            .map(|(tier, &degree)| tier * BANDS + band(degree))
            .collect();
        let (mut found, mut counts) = (Table::zeros(TIERS * BANDS, diseases), [0.0; TIERS * BANDS]);
        for (microbe, &group) in groups.iter().enumerate() {
            counts[group] += 1.0;
            graph.profile(microbe).for_each(|disease| found.row_mut(group)[disease] += 1.0);
        }
        let occupied = (0..counts.len()).filter(|&group| counts[group] > 0.0);
        let mut shares = Table::zeros(counts.len(), diseases);
        let mut expected = Table::zeros(diseases, diseases);
        for own in occupied.clone() {
            let (row, mut total) = (shares.row_mut(own), PRIOR);
            for other in occupied.clone() {
                let nearness = (-((own % BANDS).abs_diff(other % BANDS).pow(2) as f32) / 4.0).exp();
                if nearness > 1e-3 {
                    let weight =
                        nearness * if own / BANDS == other / BANDS { 1.0 } else { OTHER_TIER };
                    add(row, weight, found.row(other));
                    total += weight * counts[other];
                }
            }
            let rate = found.row(own).iter().sum::<f32>() / counts[own] / graph.total.max(1.0);
            for (share, size) in row.iter_mut().zip(&graph.sizes) {
                *share = (*share + PRIOR * (1.0 - (-rate * size).exp())) / total;
            }
            (0..diseases).for_each(|from| add(expected.row_mut(from), found.get(own, from), row));
        }
        let surplus = Table::apart(diseases, |from, to| {
            let expected = expected.get(from, to).midpoint(expected.get(to, from));
            (shared.get(from, to) - expected) / (expected + 3.0)
        });
        Self { groups, shares, surplus }
    }

    pub fn describe(&self, graph: &Graph, sheet: &mut Sheet) {
        sheet.pair(None, |microbe| {
            let shares = self.shares.row(self.groups[microbe]);
            move |disease| shares[disease] / (1.01 - shares[disease])
        });
        sheet.rows(SimilarDiseases, |microbe, row| {
            let weight = 1.0 / graph.degrees[microbe].sqrt();
            graph.profile(microbe).for_each(|disease| add(row, weight, self.surplus.row(disease)));
        });
    }
}
