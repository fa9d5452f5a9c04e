//! Forests, other classifiers, a small network and clustering. There is no biology here, and no threads.

mod binning;
pub mod cascade;
pub mod classifier;
pub mod cluster;
pub mod forest;
mod lanes;
pub mod network;
mod scaling;

pub use binning::{Binned, Cuts};
pub use scaling::Scaling;
