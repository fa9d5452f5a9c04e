//! Products of plain matrices, on one thread.

use faer::linalg::matmul::matmul;
use faer::{Accum, MatMut, MatRef, Par};

use crate::Matrix;

pub fn product(left: &Matrix, right: &Matrix) -> Matrix {
    multiply(view(left), view(right))
}

/// The transpose of `left`, times `right`.
pub fn transposed_product(left: &Matrix, right: &Matrix) -> Matrix {
    multiply(view(left).transpose(), view(right))
}

/// The diagonal matrix of `factors`, times `matrix`, in place.
pub fn scale_rows(matrix: &mut Matrix, factors: &[f32]) {
    for column in matrix.as_mut_slice().chunks_exact_mut(factors.len().max(1)) {
        column.iter_mut().zip(factors).for_each(|(entry, factor)| *entry *= factor);
    }
}

/// `matrix` times the diagonal matrix of `factors`, in place.
pub fn scale_columns(matrix: &mut Matrix, factors: &[f32]) {
    let rows = matrix.nrows().max(1);
    for (column, factor) in matrix.as_mut_slice().chunks_exact_mut(rows).zip(factors) {
        column.iter_mut().for_each(|entry| *entry *= factor);
    }
}

fn view(matrix: &Matrix) -> MatRef<'_, f32> {
    MatRef::from_column_major_slice(matrix.as_slice(), matrix.nrows(), matrix.ncols())
}

fn multiply(left: MatRef<'_, f32>, right: MatRef<'_, f32>) -> Matrix {
    let (rows, columns) = (left.nrows(), right.ncols());
    let mut result = Matrix::zeros(rows, columns);
    let into = MatMut::from_column_major_slice_mut(result.as_mut_slice(), rows, columns);
    matmul(into, Accum::Replace, left, right, 1.0, Par::Seq);
    result
}
