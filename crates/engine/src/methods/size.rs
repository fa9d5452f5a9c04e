//! What a method's cost is reckoned from: the data's size, and the price of common steps.
//!
//! Prices were measured on one thread of an AMD EPYC. `docs/limits.md` says how close they come.

use std::collections::HashSet;

use commensal_data::{Dataset, DiseaseSimilarity, Links};

use crate::Training;
use crate::run::Cost;

/// Bytes.
pub const FLOAT: f64 = 4.0;
/// Seconds for one operation of a dense product.
pub const FLOP: f64 = 1.0 / 60e9;
pub const NANOSECOND: f64 = 1e-9;

/// Counts, as floats because their products overflow 32 bits.
#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
pub struct Size {
    pub microbes: f64,
    pub diseases: f64,
    pub links: f64,
    /// Of microbes that links and a supplied similarity cannot tell apart.
    pub groups: f64,
    pub studies: f64,
    /// Of the dataset.
    pub bytes: f64,
}

impl Size {
    pub fn of(training: &Training) -> Self {
        Self::new(&training.dataset, &training.links)
    }

    pub fn new(dataset: &Dataset, links: &Links) -> Self {
        let (microbes, diseases) = (links.shape().0 as f64, links.shape().1 as f64);
        let profiles: HashSet<_> = links.microbes().map(|m| links.diseases_of(m)).collect();
        let has_own = dataset.microbe_similarity.is_some();
        let has_prior = matches!(dataset.disease_similarity, DiseaseSimilarity::Supplied(_));
        let supplied =
            f64::from(has_own) * microbes.powi(2) + f64::from(has_prior) * diseases.powi(2);
        let studies = dataset.studies.len() as f64;
        let named = microbes + diseases + studies;
        Self {
            microbes,
            diseases,
            links: links.len() as f64,
            groups: if has_own { microbes } else { profiles.len() as f64 },
            studies,
            bytes: 600.0 * named + 50.0 * dataset.evidence.len() as f64 + FLOAT * supplied,
        }
    }

    pub fn pairs(self) -> f64 {
        self.microbes * self.diseases
    }

    pub fn nodes(self) -> f64 {
        self.microbes + self.diseases
    }

    /// The cells of both sides' similarities.
    pub fn squares(self) -> f64 {
        self.microbes.powi(2) + self.diseases.powi(2)
    }

    /// The same nodes, with each group of microbes held once.
    pub fn grouped(self) -> Self {
        Self { microbes: self.groups, ..self }
    }

    /// Of both sides' priors, with their kernels mixed in.
    pub(super) fn similarities(self) -> Cost {
        let steps = 10.0 * self.squares() + 0.3 * self.links * self.nodes();
        Cost::new(FLOAT * (self.squares() + 2.0 * self.pairs()), NANOSECOND * steps)
    }
}

/// Of `ridge_inverse`, with its input and its output.
pub fn inverse(order: f64) -> Cost {
    let cells = order.powi(2);
    Cost::new(8.0 * FLOAT * cells, 2.0 * FLOP * cells * order + 30.0 * NANOSECOND * cells)
}
