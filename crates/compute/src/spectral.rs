//! Singular value shrinkage of symmetric matrices.

use faer::linalg::matmul::triangular::{BlockStructure, matmul};
use faer::{Accum, Mat, MatMut, Par};

use crate::eigen::{self, Eigen, Precision};
use crate::{Matrix, Result};

/// Scratch space for shrinking matrices of one order, again and again.
///
/// It keeps to one thread, so that no result depends on how many there are.
pub struct Shrinker {
    eigen: Box<dyn Eigen>,
    vectors: Mat<f32>,
    weighted: Mat<f32>,
}

impl Shrinker {
    pub fn new(order: usize, precision: Precision) -> Self {
        let [vectors, weighted] = [(); 2].map(|()| Mat::zeros(order, order));
        Self { eigen: eigen::solver(order, precision), vectors, weighted }
    }

    /// Lowers each singular value by `threshold`, stopping at 0. For a symmetric matrix that
    /// moves each eigenvalue towards 0. Only the lower triangle is read.
    ///
    /// The result is a weighted sum over the eigenvectors that survive. It is also the matrix less
    /// `threshold` times the identity, plus a sum over the eigenvectors below the threshold. Each
    /// eigenvector is costly to form, so the shorter sum is taken.
    pub fn shrink(&mut self, matrix: &mut Matrix, threshold: f32) -> Result<()> {
        let order = matrix.nrows();
        let values = self.eigen.decompose(matrix)?;
        let clamped = |value: &f32| value.clamp(-threshold, threshold);
        let terms = |weight: &dyn Fn(&f32) -> f32| -> Vec<_> {
            values.iter().map(weight).enumerate().filter(|&(_, weight)| weight != 0.0).collect()
        };
        let survivors = terms(&|value| value - clamped(value));
        let corrections = terms(&|value| threshold - clamped(value));
        if survivors.len() <= corrections.len() {
            matrix.fill(0.0);
            self.add_outer_products(&survivors, matrix);
        } else {
            (0..order).for_each(|index| matrix[(index, index)] -= threshold);
            self.add_outer_products(&corrections, matrix);
        }
        matrix.fill_upper_triangle_with_lower_triangle();
        Ok(())
    }

    /// Adds weight·vvᵀ to the lower triangle, for each eigenvector's index (ascending) and weight.
    fn add_outer_products(&mut self, terms: &[(usize, f32)], sum: &mut Matrix) {
        let (order, count) = (sum.nrows(), terms.len());
        let indices: Vec<_> = terms.iter().map(|&(index, _)| index).collect();
        self.eigen.vectors(&indices, &mut self.vectors);
        for (place, (_, weight)) in terms.iter().enumerate() {
            let weighted = self.weighted.col_as_slice_mut(place);
            for (weighted, entry) in weighted.iter_mut().zip(self.vectors.col_as_slice(place)) {
                *weighted = entry * weight;
            }
        }
        matmul(
            MatMut::from_column_major_slice_mut(sum.as_mut_slice(), order, order),
            BlockStructure::TriangularLower,
            Accum::Add,
            self.weighted.subcols(0, count),
            BlockStructure::Rectangular,
            self.vectors.subcols(0, count).transpose(),
            BlockStructure::Rectangular,
            1.0,
            Par::Seq,
        );
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shrunk(mut matrix: Matrix, threshold: f32) -> Matrix {
        let (order, mut double) = (matrix.nrows(), matrix.clone());
        Shrinker::new(order, Precision::Single).shrink(&mut matrix, threshold).unwrap();
        Shrinker::new(order, Precision::Double).shrink(&mut double, threshold).unwrap();
        assert!((double - &matrix).amax() < 1e-4, "the precisions disagree");
        matrix
    }

    #[test]
    fn eigenvalues_of_both_signs_move_towards_zero() {
        // Eigenvalues 4 and -2, along (1, 1) and (1, -1), become 3 and -1.
        let result = shrunk(Matrix::from_row_slice(2, 2, &[1.0, 3.0, 3.0, 1.0]), 1.0);
        assert!((result - Matrix::from_row_slice(2, 2, &[1.0, 2.0, 2.0, 1.0])).amax() < 1e-6);
    }

    #[test]
    fn a_large_threshold_leaves_nothing() {
        assert_eq!(shrunk(Matrix::repeat(5, 5, 1.0), 6.0), Matrix::zeros(5, 5));
    }

    #[test]
    fn many_equal_eigenvalues_converge() {
        // 2 on the diagonal of a matrix of ones: 202 once, and 2 two hundred times less one.
        let ones = Matrix::repeat(200, 200, 1.0);
        let result = shrunk(&ones + Matrix::identity(200, 200) * 2.0, 0.5);
        assert!((result - ones - Matrix::identity(200, 200) * 1.5).amax() < 1e-4);
    }

    #[test]
    fn both_sums_agree_with_a_full_decomposition() {
        for order in [1, 2, 3, 31, 70] {
            let noise = |a: usize, b: usize| ((a * b + a + b) as f32).sin();
            let matrix =
                Matrix::from_fn(order, order, noise) + Matrix::identity(order, order) * 9.0;
            // Most eigenvalues are above the first threshold, and below the last.
            for threshold in [0.02, 9.0, 14.0] {
                let mut eigen = matrix.clone().cast::<f64>().symmetric_eigen();
                eigen.eigenvalues.apply(|value| *value -= value.clamp(-threshold, threshold));
                let error = shrunk(matrix.clone(), threshold as f32) - eigen.recompose().cast();
                assert!(error.amax() < 1e-4, "order {order}, threshold {threshold}");
            }
        }
    }
}
