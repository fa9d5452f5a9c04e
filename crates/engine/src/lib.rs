//! Similarities, methods, evaluation and jobs. There is no DOM, file or clock here.
//!
//! Data flows one way: bytes, a `Dataset`, a [`Training`], [`Scores`], and then a ranking.

mod bulk;
mod digest;
mod error;
pub mod evaluation;
pub mod explore;
pub mod figure;
pub mod jobs;
pub mod matching;
pub mod methods;
pub mod prebuilt;
pub mod project;
pub mod ranking;
pub mod reasons;
pub mod report;
pub mod reproduce;
pub mod run;
pub mod similarity;
pub mod tables;
mod training;
mod unlinked;
pub mod worth;

pub use commensal_compute::Matrix;
pub use digest::Digest;
pub use error::{Error, Result};
pub use training::Training;

/// Microbes x diseases. A higher score is a better candidate; only the order has a meaning.
pub type Scores = Matrix;

pub const VERSION: &str = env!("CARGO_PKG_VERSION");
