//! Symmetric eigendecomposition that forms only the eigenvectors that are asked for.

use faer::diag::Diag;
use faer::dyn_stack::{MemBuffer, MemStack};
use faer::linalg::evd::{self, ComputeEigenvectors, SelfAdjointEvdParams};
use faer::linalg::householder::apply_block_householder_sequence_on_the_left_in_place_with_conj as reflect;
use faer::linalg::qr::no_pivoting::factor::recommended_block_size;
use faer::{Auto, Conj, Mat, Par, Spec};

use crate::{Error, Matrix, Result};

/// Of the arithmetic inside a decomposition. What goes in and comes out is always `f32`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Precision {
    Single,
    Double,
}

/// Scratch space for decomposing matrices of one order.
pub trait Eigen {
    /// The eigenvalues. Only the lower triangle is read.
    fn decompose(&mut self, matrix: &Matrix) -> Result<Vec<f32>>;

    /// Fills the first columns of `into`, once for each decomposition. The indices ascend.
    fn vectors(&mut self, indices: &[usize], into: &mut Mat<f32>);
}

pub fn solver(order: usize, precision: Precision) -> Box<dyn Eigen> {
    match precision {
        Precision::Single => Box::new(Solver::<f32>::new(order)),
        Precision::Double => Box::new(Solver::<f64>::new(order)),
    }
}

trait Float: faer::traits::RealField + Copy + From<f32> {
    fn narrow(self) -> f32;
}

impl Float for f32 {
    fn narrow(self) -> f32 {
        self
    }
}

impl Float for f64 {
    fn narrow(self) -> f32 {
        self as f32
    }
}

struct Solver<T> {
    /// The tridiagonal form, with its reflectors below it.
    reduced: Mat<T>,
    block_factors: Mat<T>,
    values: Diag<T>,
    /// Of the tridiagonal form.
    vectors: Mat<T>,
    scratch: MemBuffer,
}

impl<T: Float> Solver<T> {
    fn new(order: usize) -> Self {
        let vectors = ComputeEigenvectors::Yes;
        let scratch = evd::self_adjoint_evd_scratch(order, vectors, Par::Seq, Self::tuning());
        Self {
            reduced: Mat::zeros(order, order),
            block_factors: Mat::zeros(recommended_block_size::<T>(order, order), order - 1),
            values: Diag::zeros(order),
            vectors: Mat::zeros(order, order),
            scratch: MemBuffer::new(scratch),
        }
    }

    fn tuning() -> Spec<SelfAdjointEvdParams, T> {
        // Below the threshold faer uses plane rotations, which are slower than dividing further.
        SelfAdjointEvdParams { recursion_threshold: 32, ..Auto::<T>::auto() }.into()
    }
}

impl<T: Float> Eigen for Solver<T> {
    fn decompose(&mut self, matrix: &Matrix) -> Result<Vec<f32>> {
        let order = matrix.nrows();
        for (index, column) in matrix.as_slice().chunks_exact(order).enumerate() {
            let lower = self.reduced.col_as_slice_mut(index)[index..].iter_mut();
            lower.zip(&column[index..]).for_each(|(to, &from)| *to = from.into());
        }
        let stack = MemStack::new(&mut self.scratch);
        let (reduced, factors) = (self.reduced.as_mut(), self.block_factors.as_mut());
        evd::tridiag::tridiag_in_place(reduced, factors, Par::Seq, stack, Default::default());
        evd::tridiagonal_self_adjoint_evd(
            self.reduced.diagonal(),
            self.reduced.submatrix(1, 0, order - 1, order - 1).diagonal(),
            self.values.as_mut(),
            Some(self.vectors.as_mut()),
            Par::Seq,
            stack,
            Self::tuning(),
        )
        .map_err(|_| Error::NoConvergence)?;
        let values = self.values.column_vector().iter().map(|value| value.narrow());
        values.map(|value| value.is_finite().then_some(value).ok_or(Error::NoConvergence)).collect()
    }

    fn vectors(&mut self, indices: &[usize], into: &mut Mat<f32>) {
        let order = self.vectors.nrows();
        for (place, &index) in indices.iter().enumerate() {
            faer::perm::swap_cols_idx(self.vectors.as_mut(), place, index);
        }
        reflect(
            self.reduced.submatrix(1, 0, order - 1, order - 1),
            self.block_factors.as_ref(),
            Conj::No,
            self.vectors.submatrix_mut(1, 0, order - 1, indices.len()),
            Par::Seq,
            MemStack::new(&mut self.scratch),
        );
        for place in 0..indices.len() {
            let entries = into.col_as_slice_mut(place).iter_mut();
            entries
                .zip(self.vectors.col_as_slice(place))
                .for_each(|(to, from)| *to = from.narrow());
        }
    }
}
