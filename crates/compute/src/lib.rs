//! Dense algebra on the CPU. There is no biology here.

mod eigen;
mod inverse;
mod spectral;

pub use eigen::Precision;
pub use inverse::ridge_inverse;
pub use spectral::Shrinker;

/// Column-major, like every matrix of this project.
pub type Matrix = nalgebra::DMatrix<f32>;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Error {
    #[error("an eigendecomposition did not converge")]
    NoConvergence,
    #[error("a matrix is not positive definite")]
    NotPositiveDefinite,
}

pub type Result<T> = std::result::Result<T, Error>;
