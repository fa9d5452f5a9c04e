//! The cascade of Zhou and Feng's deep forest: each layer of forests sees the features, and the
//! class vectors that the layer before gave.

use serde::{Deserialize, Serialize};

use crate::forest::{Block, Fitted, Forest};
use crate::{Binned, Cuts};

/// Layers in a row that may fail to improve before growth ends.
const TOLERANCE: usize = 2;
/// The least gain in accuracy that counts.
const DELTA: f64 = 1e-5;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Cascade {
    layers: Vec<Layer>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Layer {
    forests: Vec<Forest>,
    /// For this layer's class vectors.
    cuts: Cuts,
}

/// A cascade in training. The caller fits each layer's forests, wherever it likes.
pub struct Growth<'a> {
    features: Binned,
    labels: &'a [bool],
    most_layers: usize,
    layers: Vec<Layer>,
    /// The last layer's out-of-bag class vectors.
    latest: Option<Binned>,
    best_accuracy: f64,
    failures: usize,
}

impl<'a> Growth<'a> {
    pub fn new(features: Binned, labels: &'a [bool], most_layers: usize) -> Self {
        Self {
            features,
            labels,
            most_layers,
            layers: Vec::new(),
            latest: None,
            best_accuracy: f64::NEG_INFINITY,
            failures: 0,
        }
    }

    /// The rows to fit the next layer on, or `None` when growth has ended.
    pub fn next_input(&self) -> Option<Binned> {
        match &self.latest {
            None => Some(self.features.clone()),
            Some(_) if self.failures == TOLERANCE || self.layers.len() >= self.most_layers => None,
            Some(latest) => Some(self.features.beside(latest)),
        }
    }

    /// Adds a layer of at least one forest, fitted on [`Self::next_input`].
    pub fn add(&mut self, fitted: Vec<Fitted>) {
        let (forests, shares): (Vec<_>, Vec<_>) =
            fitted.into_iter().map(|fitted| (fitted.forest, fitted.out_of_bag)).unzip();
        let verdicts = mean(&shares).zip(self.labels);
        let right = verdicts.filter(|&(share, &label)| (share > 0.5) == label).count();
        let accuracy = right as f64 / self.labels.len() as f64;
        if accuracy >= self.best_accuracy + DELTA {
            (self.best_accuracy, self.failures) = (accuracy, 0);
        } else {
            self.failures += 1;
        }
        let vectors = class_vectors(&shares);
        let cuts = Cuts::fit(&vectors, 2 * forests.len());
        self.latest = Some(cuts.bin(&vectors));
        self.layers.push(Layer { forests, cuts });
    }

    /// Drops the layers whose failure ended growth.
    pub fn finish(mut self) -> Cascade {
        if self.failures == TOLERANCE {
            self.layers.truncate(self.layers.len().saturating_sub(TOLERANCE));
        }
        Cascade { layers: self.layers }
    }
}

impl Cascade {
    pub fn layers(&self) -> usize {
        self.layers.len()
    }

    /// The last layer's mean share of positives, for each row.
    pub fn score(&self, rows: &Binned) -> Vec<f32> {
        let mut scores = Vec::with_capacity(rows.len());
        Block::for_each(rows, |block| {
            for (depth, layer) in self.layers.iter().enumerate() {
                let shares: Vec<_> =
                    layer.forests.iter().map(|forest| block.shares(forest)).collect();
                if depth + 1 == self.layers.len() {
                    scores.extend(mean(&shares));
                } else {
                    block.replace_from(rows.width(), &layer.cuts.bin(&class_vectors(&shares)));
                }
            }
        });
        scores
    }
}

/// Each row's shares, one from each forest.
fn by_row(shares: &[Vec<f32>]) -> impl Iterator<Item = impl Iterator<Item = f32>> {
    let rows = shares.first().map_or(0, Vec::len);
    (0..rows).map(move |row| shares.iter().map(move |forest| forest[row]))
}

fn mean(shares: &[Vec<f32>]) -> impl Iterator<Item = f32> {
    by_row(shares).map(|row| row.sum::<f32>() / shares.len() as f32)
}

/// Row-major, with two columns for each forest.
fn class_vectors(shares: &[Vec<f32>]) -> Vec<f32> {
    by_row(shares).flatten().flat_map(|share| [1.0 - share, share]).collect()
}
