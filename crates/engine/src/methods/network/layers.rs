//! Small layers, composed of the tensor operations.

use commensal_compute::tensor::{Activation, Axis, Tensor};
use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use super::Weights;
use crate::Matrix;

/// Dropout and batch normalisation act differently once training is over.
pub enum Pass<'a> {
    Training(&'a mut ChaCha8Rng),
    Predicting,
}

impl Pass<'_> {
    pub fn dropout(&mut self, values: &Tensor, rate: f32) -> Tensor {
        match self {
            Self::Training(generator) => values.dropout(rate, generator.random()),
            Self::Predicting => values.clone(),
        }
    }
}

/// Standardises each column, with PyTorch's defaults. A bias before it would have no effect.
pub struct BatchNorm {
    scale: Tensor,
    shift: Tensor,
    /// The running mean and variance, which prediction uses.
    running: [Tensor; 2],
}

impl BatchNorm {
    const MOMENTUM: f32 = 0.1;
    const EPSILON: f32 = 1e-5;

    pub fn new(weights: &mut Weights, width: usize) -> Self {
        let running =
            [0.0, 1.0].map(|start| weights.device.constant(1, width, &vec![start; width]));
        Self { scale: weights.filled(width, 1.0), shift: weights.filled(width, 0.0), running }
    }

    pub fn apply(&mut self, rows: &Tensor, activation: Activation, pass: &Pass) -> Tensor {
        let (centred, variance) = match pass {
            Pass::Predicting => (rows.sub(&self.running[0]), self.running[1].clone()),
            Pass::Training(_) => {
                let mean = rows.mean(Axis::Rows);
                let centred = rows.sub(&mean);
                let variance = centred.mul(&centred).mean(Axis::Rows);
                let unbiased = variance.scale(rows.rows() as f32 / (rows.rows().max(2) - 1) as f32);
                for (running, latest) in self.running.iter_mut().zip([mean, unbiased]) {
                    *running = running.add(&latest.detach().sub(running).scale(Self::MOMENTUM));
                }
                (centred, variance)
            }
        };
        let factor = self.scale.div(&variance.shift(Self::EPSILON).sqrt());
        centred.mul(&factor).add_activate(&self.shift, activation)
    }
}

/// Of one or more terms.
pub fn sum(terms: &[Tensor]) -> Tensor {
    terms[1..].iter().fold(terms[0].clone(), |total, term| total.add(term))
}

/// A column: each row's dot product with the same row of `right`.
pub fn row_dots(left: &Tensor, right: &Tensor) -> Tensor {
    left.mul(right).sum(Axis::Columns)
}

/// Rows of length 1. A row of zeros stays so.
pub fn unit_rows(rows: &Tensor) -> Tensor {
    rows.div(&row_dots(rows, rows).shift(1e-8).sqrt())
}

/// What a graph convolution multiplies by: D^(−1/2) S D^(−1/2), once every node has a loop.
pub fn convolution(similarity: &Matrix) -> Matrix {
    let mut graph = similarity.clone();
    graph.set_diagonal(&similarity.map_diagonal(|own| if own == 0.0 { 1.0 } else { own }));
    let scales =
        graph.row_sum().map(|degree| if degree > 0.0 { degree.sqrt().recip() } else { 0.0 });
    graph.map_with_location(|row, column, value| value * scales[row] * scales[column])
}

#[cfg(test)]
mod tests {
    use commensal_compute::tensor::Device;
    use futures::executor::block_on;

    use super::*;
    use crate::run::Seed;

    #[test]
    fn batch_norm_trains_on_the_batch_and_predicts_from_running_statistics() {
        let device = Device::cpu(1);
        let mut norm = BatchNorm::new(&mut Weights::new(&device, Seed(0)), 1);
        let rows = device.constant(2, 1, &[1.0, 5.0]);
        let mut last =
            |pass| block_on(norm.apply(&rows, Activation::Linear, &pass).read()).unwrap()[1];
        assert!((last(Pass::Training(&mut Seed(0).generator(""))) - 1.0).abs() < 1e-4);
        // The mean has moved from 0 towards 3, and the variance from 1 towards 8.
        let predicted = norm.apply(&rows, Activation::Linear, &Pass::Predicting);
        assert!((block_on(predicted.read()).unwrap()[1] - 4.7 / 1.7f32.sqrt()).abs() < 1e-4);
    }
}
