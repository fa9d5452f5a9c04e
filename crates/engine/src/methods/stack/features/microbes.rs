//! Whether the microbes that resemble a pair's microbe are known in its disease.

use commensal_compute::product;

use super::{Graph, Sheet};
use crate::methods::Driver::SimilarMicrobes;
use crate::methods::stack::table::{Table, add, sum};

const ANCHORS: usize = 256;

/// The most reported microbes. Each microbe is compared with these only, which keeps the cost
/// linear; the others have too few links to say much.
pub struct Anchors {
    microbes: Vec<usize>,
    /// A row for each anchor: 1 for its diseases.
    profiles: Table,
    /// A row for each disease: its part in a cosine with each anchor.
    parts: Table,
    weights: Vec<f32>,
}

impl Anchors {
    pub fn new(graph: &Graph) -> Self {
        let mut microbes: Vec<_> = (0..graph.degrees.len()).collect();
        microbes.sort_by(|&a, &b| graph.degrees[b].total_cmp(&graph.degrees[a]));
        microbes.truncate(ANCHORS);
        let weights: Vec<_> = graph.sizes.iter().map(|size| 1.0 / (size + 5.0).sqrt()).collect();
        let mut profiles = Table::zeros(microbes.len(), graph.sizes.len());
        let mut parts = Table::zeros(graph.sizes.len(), microbes.len());
        for (anchor, &microbe) in microbes.iter().enumerate() {
            let length = length(graph, &weights, microbe);
            for disease in graph.profile(microbe) {
                profiles.row_mut(anchor)[disease] = 1.0;
                parts.row_mut(disease)[anchor] = weights[disease] / length;
            }
        }
        Self { microbes, profiles, parts, weights }
    }

    pub fn describe(&self, graph: &Graph, sheet: &mut Sheet) {
        let cosines = |microbe: usize, row: &mut [f32]| {
            let scale = 1.0 / length(graph, &self.weights, microbe);
            graph.profile(microbe).for_each(|disease| add(row, scale, self.parts.row(disease)));
        };
        self.vote(graph, sheet, |microbe, row| {
            cosines(microbe, row);
            row.iter_mut().for_each(|cosine| *cosine = cosine.powi(2));
        });
        self.vote(graph, sheet, |microbe, row| {
            cosines(microbe, row);
            row.iter_mut().for_each(|cosine| *cosine = cosine.powi(6));
        });
        if let Some(supplied) = graph.background.microbe_similarity {
            self.vote(graph, sheet, |microbe, row| {
                let given = &supplied.values[microbe * supplied.order..];
                row.iter_mut().zip(&self.microbes).for_each(|(cell, &k)| *cell = given[k].powi(3));
            });
        }
    }

    /// The share of the anchors that have the disease, by these weights. Synonyms have no vote.
    fn vote(&self, graph: &Graph, sheet: &mut Sheet, weigh: impl Fn(usize, &mut [f32])) {
        let clades = &graph.background.tree.clades;
        let own: Vec<_> = self.microbes.iter().map(|&anchor| clades[anchor] as u32).collect();
        let weights = sheet.block(self.microbes.len(), |microbe, row| {
            weigh(microbe, row);
            let clade = clades[microbe] as u32;
            for (weight, &anchor) in row.iter_mut().zip(&own) {
                *weight = if anchor == clade { 0.0 } else { *weight };
            }
            let scale = 1.0 / (sum(row) + 0.01);
            row.iter_mut().for_each(|weight| *weight *= scale);
        });
        sheet.table(SimilarMicrobes, &Table(product(&self.profiles.0, &weights.0)));
    }
}

fn length(graph: &Graph, weights: &[f32], microbe: usize) -> f32 {
    (graph.profile(microbe).map(|disease| weights[disease]).sum::<f32>() + 0.05).sqrt()
}
