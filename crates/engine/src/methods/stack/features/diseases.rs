//! How much a microbe's own diseases resemble the pair's disease.

use commensal_compute::ridge_inverse;

use super::{Graph, Sheet};
use crate::Result;
use crate::methods::Driver::SimilarDiseases;
use crate::methods::stack::table::{Table, add, raise};
use crate::methods::stack::tree::TIERS;

/// In each table, a row is a disease that the microbe has, and a place is the disease in question.
pub struct Likenesses {
    /// Of these a pair gets the mean over the microbe's diseases.
    averaged: Vec<Table>,
    /// Of these it gets the largest.
    peaked: Vec<Table>,
    /// For each tier of ranks, the share of one disease's microbes that the other has.
    by_tier: [Table; TIERS],
    /// Of these it gets the sum.
    regressions: [Table; 2],
    /// The plainest likeness, by shared microbes.
    pub usual: Table,
}

impl Likenesses {
    pub fn new(graph: &Graph, shared: &Table) -> Result<Self> {
        let (count, sizes) = (graph.sizes.len(), &graph.sizes);
        let rare = sharing(graph, |microbe| 1.0 / graph.degrees[microbe]);
        let middle = sharing(graph, |microbe| 1.0 / graph.degrees[microbe].sqrt());
        let cosine = |table: &Table| {
            let lengths = Vec::from_iter((0..count).map(|d| 1.0 / (table.get(d, d) + 1.0).sqrt()));
            Table::apart(count, |from, to| table.get(from, to) * lengths[from] * lengths[to])
        };
        let lift = lift(shared);
        let usual = Table::apart(count, |from, to| {
            middle.get(from, to) / (sizes[from] + 2.0) / (sizes[to] + 2.0).sqrt()
        });
        let mut averaged = vec![
            Table::apart(count, |from, to| {
                rare.get(from, to) / (sizes[from] + 1.0) / (sizes[to] + 1.0)
            }),
            Table::apart(count, |from, to| shared.get(from, to) / (sizes[from] + 2.0)),
            Table::apart(count, |from, to| lift.get(from, to).ln()),
            votes(&cosine(shared), 0.001),
            votes(&cosine(&middle), 0.0001),
            regression(shared, 100.0)?,
            regression(&middle, 15.0)?,
        ];
        let mut peaked = vec![
            cosine(&middle),
            lift,
            Table::apart(count, |from, to| shared.get(from, to) / (sizes[from] + 3.0)),
            Table::apart(count, |from, to| shared.get(from, to) / (sizes[to] + 3.0)),
            Table::apart(count, |from, to| rare.get(from, to) / (rare.get(from, from) + 0.5)),
        ];
        let by_tier = std::array::from_fn(|tier| {
            let tiers = &graph.background.tree.tiers;
            let shared = sharing(graph, |m| f32::from(tiers[m] == tier) / graph.degrees[m].sqrt());
            Table::apart(count, |from, to| shared.get(from, to) / (shared.get(from, from) + 1.0))
        });
        let regressions = [regression(shared, 30.0)?, regression(&middle, 40.0)?];
        for prior in &graph.background.priors {
            averaged.push(votes(
                &Table::apart(count, |from, to| prior.get(from, to) * sizes[from].min(1.0)),
                0.02,
            ));
            averaged.push(Table::apart(count, |from, to| {
                prior.get(from, to).powi(2) / (sizes[from] + 2.0).sqrt()
            }));
            peaked.push(Table(prior.0.clone()));
        }
        Ok(Self { averaged, peaked, by_tier, regressions, usual })
    }

    pub fn describe(&self, graph: &Graph, sheet: &mut Sheet) {
        for table in &self.averaged {
            sheet.rows(SimilarDiseases, |microbe, row| graph.spread(microbe, table, row));
        }
        sheet.rows(SimilarDiseases, |microbe, row| {
            graph.spread(microbe, &self.by_tier[graph.background.tree.tiers[microbe]], row);
        });
        for table in &self.regressions {
            sheet.rows(SimilarDiseases, |microbe, row| {
                graph.profile(microbe).for_each(|disease| add(row, 1.0, table.row(disease)));
            });
        }
        for table in &self.peaked {
            sheet.rows(SimilarDiseases, |microbe, row| {
                graph.profile(microbe).for_each(|disease| raise(row, table.row(disease)));
            });
        }
    }
}

/// The microbes that each two diseases share, each with a weight.
pub fn sharing(graph: &Graph, weight: impl Fn(usize) -> f32) -> Table {
    Table::filled(graph.sizes.len(), graph.sizes.len(), |disease, row| {
        for microbe in graph.members(disease) {
            let weight = weight(microbe);
            graph.profile(microbe).for_each(|other| row[other] += weight);
        }
    })
}

/// What two diseases share, against what they would if neither favoured any other.
fn lift(shared: &Table) -> Table {
    let count = shared.0.nrows();
    let sums =
        Vec::from_iter((0..count).map(|d| shared.row(d).iter().sum::<f32>() - shared.get(d, d)));
    let total = sums.iter().sum::<f32>().max(1.0);
    Table::from_fn(count, count, |from, to| match from == to {
        true => 1.0,
        false => (shared.get(from, to) + 1.0) / (sums[from] * sums[to] / total + 1.0),
    })
}

/// Each disease's neighbours share one vote, by the cube of their likeness. `abstaining` is the
/// part that goes to none, so that distant neighbours count for little.
fn votes(likeness: &Table, abstaining: f32) -> Table {
    let count = likeness.0.nrows();
    let mut sums = vec![abstaining; count];
    for from in 0..count {
        sums.iter_mut().zip(likeness.row(from)).for_each(|(sum, value)| *sum += value.powi(3));
    }
    Table::from_fn(count, count, |from, to| likeness.get(from, to).powi(3) / sums[to])
}

/// EASE's weights: each disease regressed on the others.
fn regression(shared: &Table, ridge: f64) -> Result<Table> {
    let (count, precision) = (shared.0.nrows(), Table(ridge_inverse(&shared.0, ridge)?));
    Ok(Table::apart(count, |from, to| -precision.get(from, to) / precision.get(to, to)))
}
