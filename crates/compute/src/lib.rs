//! Dense algebra, and tensors with autodiff on the CPU or a GPU. There is no biology here.

mod cpu;
mod eigen;
pub mod gpu;
mod inverse;
mod product;
mod spectral;
pub mod tensor;

pub use cpu::map::exp;
pub use eigen::Precision;
pub use inverse::ridge_inverse;
pub use product::{product, scale_columns, scale_rows, transposed_product};
pub use spectral::Shrinker;

/// Column-major, like every matrix of this project.
pub type Matrix = nalgebra::DMatrix<f32>;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Error {
    #[error("an eigendecomposition did not converge")]
    NoConvergence,
    #[error("a matrix is not positive definite")]
    NotPositiveDefinite,
    #[error("the GPU failed: {0}")]
    Gpu(String),
}

pub type Result<T> = std::result::Result<T, Error>;
