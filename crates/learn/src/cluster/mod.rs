//! Clustering of points that are each one left vector on top of one right vector.
//!
//! Every step splits into a term for each half, so the table of all points is never built.

mod kmeans;
mod mixture;
mod points;
mod spectral;

pub use self::kmeans::kmeans;
pub use self::mixture::gaussian_mixture;
pub use self::points::Points;
pub use self::spectral::{spectral_biclusters, spectral_coclusters};
