//! Singular value shrinkage of symmetric matrices.

use faer::diag::Diag;
use faer::dyn_stack::{MemBuffer, MemStack};
use faer::linalg::evd::{ComputeEigenvectors, self_adjoint_evd, self_adjoint_evd_scratch};
use faer::linalg::matmul::triangular::{BlockStructure, matmul};
use faer::reborrow::{Reborrow, ReborrowMut};
use faer::{Accum, Mat, MatMut, Par};

use crate::{Error, Matrix, Result};

/// Scratch space for shrinking matrices of one order, again and again.
///
/// It keeps to one thread, so that no result depends on how many there are.
pub struct Shrinker {
    values: Diag<f32>,
    vectors: Mat<f32>,
    scaled: Mat<f32>,
    scratch: MemBuffer,
}

impl Shrinker {
    pub fn new(order: usize) -> Self {
        let vectors = ComputeEigenvectors::Yes;
        let scratch = self_adjoint_evd_scratch::<f32>(order, vectors, Par::Seq, Default::default());
        Self {
            values: Diag::zeros(order),
            vectors: Mat::zeros(order, order),
            scaled: Mat::zeros(order, order),
            scratch: MemBuffer::new(scratch),
        }
    }

    /// Lowers each singular value by `threshold`, stopping at 0. For a symmetric matrix that
    /// moves each eigenvalue towards 0. Only the lower triangle is read.
    pub fn shrink(&mut self, matrix: &mut Matrix, threshold: f32) -> Result<()> {
        let order = matrix.nrows();
        let mut result = MatMut::from_column_major_slice_mut(matrix.as_mut_slice(), order, order);
        self_adjoint_evd(
            result.rb(),
            self.values.as_mut(),
            Some(self.vectors.as_mut()),
            Par::Seq,
            MemStack::new(&mut self.scratch),
            Default::default(),
        )
        .map_err(|_| Error::NoConvergence)?;

        let mut kept = 0;
        for index in 0..order {
            let value = self.values[index];
            if !value.is_finite() {
                return Err(Error::NoConvergence);
            }
            if value.abs() > threshold {
                let shrunk = value - threshold.copysign(value);
                let scaled = self.scaled.col_as_slice_mut(kept);
                for (scaled, entry) in scaled.iter_mut().zip(self.vectors.col_as_slice(index)) {
                    *scaled = entry * shrunk;
                }
                if kept < index {
                    faer::perm::swap_cols_idx(self.vectors.as_mut(), kept, index);
                }
                kept += 1;
            }
        }
        matmul(
            result.rb_mut(),
            BlockStructure::TriangularLower,
            Accum::Replace,
            self.scaled.subcols(0, kept),
            BlockStructure::Rectangular,
            self.vectors.subcols(0, kept).transpose(),
            BlockStructure::Rectangular,
            1.0,
            Par::Seq,
        );
        matrix.fill_upper_triangle_with_lower_triangle();
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shrunk(mut matrix: Matrix, threshold: f32) -> Matrix {
        Shrinker::new(matrix.nrows()).shrink(&mut matrix, threshold).unwrap();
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
}
