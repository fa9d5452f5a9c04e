//! Similarity network fusion: each kernel spreads the other two along its own nearest neighbours.

use commensal_compute::{product, transposed_product};

use crate::Matrix;
use crate::methods::network::largest;
use crate::similarity::{Kernel, Profiles};

/// The relative change, in the Frobenius norm, at which the rounds stop.
const TOLERANCE: f32 = 1e-7;

pub struct Fusion {
    /// As a share of the side's nodes.
    pub neighbours: f64,
    pub rounds: usize,
    /// The fused kernels' share, beside the prior.
    pub mixture: f32,
}

impl Fusion {
    /// Before the similarities settle.
    pub fn usual_rounds(&self) -> usize {
        self.rounds.min(10)
    }

    /// A node's similarities are its column. `progress` hears how many rounds are done.
    pub fn similarity(
        &self,
        prior: &Matrix,
        profiles: &Profiles,
        progress: &dyn Fn(usize),
    ) -> Matrix {
        let count = ((self.neighbours * prior.ncols() as f64) as usize).max(1);
        let kernels = Kernel::ALL.map(|kernel| profiles.kernel(kernel));
        let nearest = kernels.each_ref().map(|kernel| nearest(kernel, count));
        let mut views = kernels.map(normalised);
        let mut total = &views[0] + &views[1] + &views[2];
        for round in 0..self.rounds {
            progress(round);
            for (view, nearest) in views.iter_mut().zip(&nearest) {
                // Normalising makes the sum of the other two as good as their mean.
                *view =
                    normalised(transposed_product(nearest, &product(&(&total - &*view), nearest)));
            }
            let before = std::mem::replace(&mut total, &views[0] + &views[1] + &views[2]);
            if (&total - &before).norm() <= TOLERANCE * before.norm() {
                break;
            }
        }
        (&total + total.transpose()) * (self.mixture / 6.0) + prior * (1.0 - self.mixture)
    }
}

/// Half of each column's weight on the diagonal, and half on the rest.
fn normalised(mut matrix: Matrix) -> Matrix {
    matrix.fill_diagonal(0.0);
    scale_columns(&mut matrix, 0.5);
    matrix.fill_diagonal(0.5);
    matrix
}

/// Each column's largest entries, scaled to a sum of 1.
fn nearest(kernel: &Matrix, count: usize) -> Matrix {
    let mut kept = Matrix::zeros(kernel.nrows(), kernel.ncols());
    for (node, column) in kernel.as_slice().chunks_exact(kernel.nrows()).enumerate() {
        largest(column, count).into_iter().for_each(|other| kept[(other, node)] = column[other]);
    }
    scale_columns(&mut kept, 1.0);
    kept
}

/// Columns of zeros stay so.
fn scale_columns(matrix: &mut Matrix, to_sum: f32) {
    let nodes = matrix.nrows();
    for column in matrix.as_mut_slice().chunks_exact_mut(nodes) {
        let sum = column.iter().map(|&x| f64::from(x)).sum::<f64>();
        let factor = if sum > 0.0 { f64::from(to_sum) / sum } else { 0.0 };
        for x in column {
            // Products of smaller values could be subnormal, which many processors crawl through.
            *x = Some((f64::from(*x) * factor) as f32).filter(|&x| x > 1e-12).unwrap_or(0.0);
        }
    }
}

#[cfg(test)]
mod tests {
    use commensal_data::{Links, Pair};

    use super::*;

    #[test]
    fn a_round_follows_the_formula_written_by_rows() {
        let pairs = [(0, 0), (0, 1), (1, 1), (2, 1), (2, 2), (2, 0), (3, 2), (4, 0), (4, 2)];
        let profiles =
            Profiles::of_microbes(&Links::new(5, 3, pairs.map(|(m, d)| Pair::new(m, d))));
        let halved = |a: &Matrix| {
            let others = |i: usize| a.row(i).sum() - a[(i, i)];
            a.map_with_location(|i, j, x| if i == j { 0.5 } else { x / (2.0 * others(i)) })
        };
        let kernels = Kernel::ALL.map(|kernel| profiles.kernel(kernel));
        let mut mean = Matrix::zeros(5, 5);
        for view in 0..3 {
            let k = nearest(&kernels[view], 3).transpose();
            let others =
                (halved(&kernels[(view + 1) % 3]) + halved(&kernels[(view + 2) % 3])) / 2.0;
            mean += halved(&(&k * others * k.transpose())) / 3.0;
        }
        let prior = Matrix::identity(5, 5);
        let expected = (&mean + mean.transpose()) * 0.14 + &prior * 0.72;
        let fusion = Fusion { neighbours: 0.7, rounds: 1, mixture: 0.28 };
        assert!((fusion.similarity(&prior, &profiles, &|_| {}) - expected).amax() < 1e-6);
    }
}
