//! How often each end of a pair is reported, and at which ranks.

use commensal_data::Pair;
use commensal_data::names::Rank;

use super::{Graph, Sheet};
use crate::methods::Driver::Popularity;

/// Species, genus, family, anything wider, and unknown.
const LEVELS: usize = 5;

pub struct Counts {
    levels: Vec<usize>,
    /// The share of each disease's links at each level.
    shares: Vec<Vec<f32>>,
    /// The share of all links at each level.
    overall: [f32; LEVELS],
    /// How widely reported each disease's microbes are.
    commonness: [Vec<f32>; 2],
}

fn band(degree: f32) -> f32 {
    degree.max(1.0).log2()
}

impl Counts {
    pub fn new(graph: &Graph) -> Self {
        let levels = graph.background.tree.ranks.iter().map(|rank| match rank {
            Some(Rank::Species | Rank::Strain) => 0,
            Some(Rank::Genus) => 1,
            Some(Rank::Family) => 2,
            Some(Rank::Other) | None => 4,
            Some(_) => 3,
        });
        let levels: Vec<usize> = levels.collect();
        let mut overall = [0.0; LEVELS];
        for (&level, degree) in levels.iter().zip(&graph.degrees) {
            overall[level] += degree / graph.total.max(1.0);
        }
        let share = |level| graph.disease_means(|microbe, _| f32::from(levels[microbe] == level));
        let bands: Vec<_> = graph.degrees.iter().map(|&degree| band(degree)).collect();
        let commonness = [
            graph.disease_means(|microbe, _| bands[microbe]),
            graph.disease_means(|microbe, _| 1.0 / graph.degrees[microbe]),
        ];
        Self { shares: (0..LEVELS).map(share).collect(), levels, overall, commonness }
    }

    pub fn describe(&self, graph: &Graph, sheet: &mut Sheet) {
        let mean = |microbe: usize, value: &dyn Fn(usize) -> f32| {
            graph.profile(microbe).map(value).sum::<f32>() / graph.degrees[microbe].max(1.0)
        };
        sheet.microbe(Popularity, |microbe| graph.degrees[microbe]);
        sheet.microbe(Popularity, |microbe| band(graph.degrees[microbe]));
        sheet.microbe(None, |microbe| mean(microbe, &|disease| graph.sizes[disease]));
        sheet.microbe(None, |microbe| mean(microbe, &|disease| self.commonness[0][disease]));
        sheet.disease(&graph.sizes);
        sheet.pair(None, |_| move |disease| 1.0 / (graph.sizes[disease] + 2.0));
        self.commonness.iter().for_each(|values| sheet.disease(values));
        for level in 0..LEVELS - 1 {
            sheet.microbe(None, |microbe| f32::from(self.levels[microbe] == level));
            sheet.disease(&self.shares[level]);
        }
        sheet.pair(None, |microbe| {
            let level = self.levels[microbe];
            let (shares, overall) = (&self.shares[level][..], self.overall[level]);
            move |disease| (shares[disease] + 0.005) / (overall + 0.005)
        });
        // Shifted, so that scaling spreads the likely pairs from the many unlikely ones.
        sheet
            .pair(None, |microbe| move |disease| graph.log_odds(Pair::new(microbe, disease)) + 6.0);
    }
}
