//! The inverse of a positive definite matrix.

use faer::dyn_stack::{MemBuffer, MemStack};
use faer::linalg::cholesky::llt::{factor, inverse};
use faer::{Mat, Par};

use crate::{Error, Matrix, Result};

/// (`gram` + `ridge` I)⁻¹, from the lower triangle of a positive semidefinite `gram`.
///
/// It works in 64-bit floats, because a small ridge would vanish beside large counts in 32.
pub fn ridge_inverse(gram: &Matrix, ridge: f64) -> Result<Matrix> {
    let order = gram.nrows();
    let mut lower = Mat::from_fn(order, order, |row, column| f64::from(gram[(row, column)]));
    (0..order).for_each(|index| lower[(index, index)] += ridge);
    let scratch = factor::cholesky_in_place_scratch::<f64>(order, Par::Seq, Default::default());
    let mut scratch = MemBuffer::new(scratch.or(inverse::inverse_scratch::<f64>(order, Par::Seq)));
    let stack = MemStack::new(&mut scratch);
    let plain = Default::default();
    factor::cholesky_in_place(lower.as_mut(), plain, Par::Seq, stack, Default::default())
        .map_err(|_| Error::NotPositiveDefinite)?;
    let mut inverted = Mat::zeros(order, order);
    inverse::inverse(inverted.as_mut(), lower.as_ref(), Par::Seq, stack);
    Ok(Matrix::from_fn(order, order, |a, b| inverted[(a.max(b), a.min(b))] as f32))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_inverse_undoes_the_matrix_with_its_ridge() {
        for order in [1, 2, 31, 150] {
            let root = Matrix::from_fn(5, order, |a, b| ((a * b + a + 2 * b) % 3) as f32);
            let (gram, identity) = (root.transpose() * root, Matrix::identity(order, order));
            let inverted = ridge_inverse(&gram, 3.0).unwrap();
            assert!((inverted * (gram + &identity * 3.0) - identity).amax() < 1e-4, "{order}");
        }
    }

    #[test]
    fn an_indefinite_matrix_is_an_error() {
        let indefinite = Matrix::from_row_slice(2, 2, &[1.0, 3.0, 3.0, 1.0]);
        assert_eq!(ridge_inverse(&indefinite, 1.0), Err(Error::NotPositiveDefinite));
    }
}
