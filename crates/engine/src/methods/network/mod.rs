//! Parts that several networks share.

mod curve;
mod dense;
mod layers;
pub mod settings;
mod weights;

use commensal_compute::tensor::{Device, Tensor};
use commensal_data::{Links, Pair};
use rand::seq::IndexedRandom;

pub use self::curve::Curve;
pub use self::dense::{Dense, Start};
pub use self::layers::{BatchNorm, Pass, convolution, row_dots, sum, unit_rows};
pub use self::weights::{Weights, normal};
use super::Examples;
use super::daegcndf::nodes::unknown_pairs;
use crate::run::Seed;
use crate::similarity::{Fused, Profiles};
use crate::{Matrix, Result, Scores, Training};

/// (row, column, value)
pub type Entries = Vec<(u32, u32, f32)>;

/// What similarities are made from: the prior and the profiles, of microbes and then of diseases.
pub fn sides(training: &Training) -> [(Matrix, Profiles); 2] {
    let links = &training.links;
    let Fused { microbes, diseases, .. } = Fused::priors(training);
    [(microbes, Profiles::of_microbes(links)), (diseases, Profiles::of_diseases(links))]
}

/// Each of the matrix's columns becomes a row.
pub fn upload(device: &Device, matrix: &Matrix) -> Tensor {
    device.constant(matrix.ncols(), matrix.nrows(), matrix.as_slice())
}

/// From a tensor of microbes x diseases.
pub async fn scores(logits: &Tensor) -> Result<Scores> {
    Ok(Scores::from_row_slice(logits.rows(), logits.columns(), &logits.read().await?))
}

/// As many unknown pairs as there are links, or all of them if they are fewer.
pub fn random_negatives(links: &Links, seed: Seed) -> Vec<Pair> {
    unknown_pairs(links).sample(&mut seed.generator("negatives"), links.len()).copied().collect()
}

/// A pair's microbe and disease.
pub fn cell(pair: Pair) -> (u32, u32) {
    (pair.microbe.index() as u32, pair.disease.index() as u32)
}

/// The links' cells with the label 1, and then the negatives' with 0.
pub fn labelled(examples: Examples) -> Vec<((u32, u32), f32)> {
    let negatives = examples.negatives.iter().map(|&pair| (cell(pair), 0.0));
    examples.training.links.pairs().map(|pair| (cell(pair), 1.0)).chain(negatives).collect()
}

/// The places of the `count` largest values. Of equal ones, the earlier is taken.
pub fn largest(values: &[f32], count: usize) -> Vec<usize> {
    let mut places: Vec<_> = (0..values.len()).collect();
    if count < places.len() {
        places.select_nth_unstable_by(count, |&a, &b| {
            values[b].total_cmp(&values[a]).then(a.cmp(&b))
        });
        places.truncate(count);
    }
    places
}
