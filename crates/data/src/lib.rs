//! Datasets of microbe-disease evidence: import, name resolution, bundled assets and export.
//!
//! There is no mathematics here, and no access to files: everything is bytes in and bytes out.

pub mod assets;
mod dataset;
mod error;
pub mod export;
pub mod import;
mod links;
pub mod names;
pub mod reports;
mod table;

pub use dataset::{
    Dataset, Direction, Disease, DiseaseSimilarity, Evidence, Microbe, NewDisease, Study, Supplied,
};
pub use error::{Error, Result, quoted};
pub use links::{DiseaseId, Links, MicrobeId, Pair};
pub use table::{Row, SourceFile, Table};
