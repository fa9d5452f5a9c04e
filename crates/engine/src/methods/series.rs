//! Sums of walks through the network of links and similarities, with equal microbes held once.

use commensal_compute::product;

use super::Size;
use super::size::{FLOAT, FLOP};
use crate::Matrix;
use crate::run::Cost;

/// A square matrix over groups and diseases, whose blocks are named by their rows.
pub struct Network<'a> {
    pub among_microbes: &'a Matrix,
    /// Groups x diseases.
    pub to_microbes: &'a Matrix,
    /// Diseases x groups, weighted by the groups' counts.
    pub to_diseases: &'a Matrix,
    pub among_diseases: &'a Matrix,
}

impl Network<'_> {
    /// Of the cross blocks, and a series of so many terms.
    pub fn cost(size: Size, terms: f64) -> Cost {
        let (order, diseases) = (size.grouped().nodes(), size.diseases);
        let flops = 2.0 * diseases * order * (order * (terms - 1.0) - diseases).max(0.0);
        Cost::new(5.0 * FLOAT * order * diseases, FLOP * flops)
    }

    /// Σ `weights[l - 1]` Aˡ over l ≥ 1, in the microbes' rows and the diseases' columns.
    ///
    /// Only the diseases' columns of each power are formed.
    pub fn series(&self, weights: &[f32], on_step: &dyn Fn(usize)) -> Matrix {
        let (mut microbes, mut diseases) = (self.to_microbes.clone(), self.among_diseases.clone());
        let mut sum = Matrix::zeros(microbes.nrows(), microbes.ncols());
        for (step, weight) in weights.iter().enumerate() {
            on_step(step);
            sum.zip_apply(&microbes, |sum, term| *sum += weight * term);
            let left = weights.len() - 1 - step;
            if left == 0 {
                break;
            }
            let next =
                product(self.among_microbes, &microbes) + product(self.to_microbes, &diseases);
            if left > 1 {
                diseases =
                    product(self.to_diseases, &microbes) + product(self.among_diseases, &diseases);
            }
            microbes = next;
        }
        sum
    }
}
