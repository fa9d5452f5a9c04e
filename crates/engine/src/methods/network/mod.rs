//! Parts that several networks share.

mod curve;
mod dense;
mod layers;
mod pairs;
pub mod settings;
mod weights;

use commensal_compute::tensor::{Device, Tensor};

pub use self::curve::Curve;
pub use self::dense::{Dense, Start};
pub use self::layers::{BatchNorm, Pass, convolution, row_dots, sum, unit_rows};
pub use self::pairs::{cell, labelled, random_negatives, unknown_pairs};
pub use self::weights::{Weights, normal};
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

/// Each of the tensor's rows becomes a column.
pub async fn download(tensor: &Tensor) -> Result<Matrix> {
    Ok(Matrix::from_vec(tensor.columns(), tensor.rows(), tensor.read().await?))
}

/// From a tensor of microbes x diseases.
pub async fn scores(logits: &Tensor) -> Result<Scores> {
    Ok(Scores::from_row_slice(logits.rows(), logits.columns(), &logits.read().await?))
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
