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
