//! Forests and clustering. There is no biology here, and no threads.

mod binning;
pub mod cascade;
pub mod cluster;
pub mod forest;

pub use binning::{Binned, Cuts};
