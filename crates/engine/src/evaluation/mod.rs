//! Cross-validation of any method, leak-free or as the papers did it.
//!
//! A [`Plan`] cuts a dataset into [`Folds`]. [`Evaluate`] scores each [`Entry`] on each fold, and
//! gathers the figures in an [`Evaluation`].

mod comparison;
mod cost;
pub mod external;
mod folds;
pub(crate) mod folds_file;
pub(crate) mod hits;
mod job;
mod kernels;
mod measure;
mod metric;
mod results;
mod sweep;
mod tables;
mod tally;
mod test_set;
mod trial;
mod trials;
mod years;

use std::sync::Arc;

use commensal_data::SourceFile;
use serde::{Deserialize, Serialize};

pub use self::comparison::{Comparison, Significance};
pub use self::folds::{Fold, Folds};
pub use self::hits::{Band, DEGREE_BANDS, HitRate, RANK_BANDS};
pub use self::job::Evaluate;
pub(crate) use self::kernels::SuppliedKernels;
pub use self::metric::{Metric, Omission};
pub use self::results::{Curve, Evaluation, FoldResult, FoldSize, Row};
pub use self::sweep::{Axis, Sweep};
pub(crate) use self::trial::{Trial, prepare_from_all_links};
pub(crate) use self::trials::{FirstStages, Trials};
use crate::Scores;
use crate::methods::Model;
use crate::run::Seed;

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Hash,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
    strum::VariantArray,
    strum::VariantNames,
)]
#[strum(serialize_all = "kebab-case")]
#[serde(rename_all = "kebab-case")]
pub enum Protocol {
    /// Held-out links are removed before anything is computed.
    #[default]
    LeakFree,
    /// The first stage sees all links, and only the second is cross-validated.
    AsPublished,
}

/// What each fold holds out.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Hash,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
    strum::VariantArray,
    strum::VariantNames,
)]
#[strum(serialize_all = "kebab-case")]
#[serde(rename_all = "kebab-case")]
pub enum Split {
    #[default]
    Links,
    /// All links of some diseases.
    Diseases,
    /// All links of some microbes.
    Microbes,
    /// One fold: the links first reported after a year.
    Year,
}

impl Split {
    /// What the split asks of a method.
    pub fn question(self) -> &'static str {
        match self {
            Self::Links => "Can it fill gaps?",
            Self::Diseases => "Can it rank for a new disease?",
            Self::Microbes => "Can it rank for a new microbe?",
            Self::Year => "Would it have predicted later findings?",
        }
    }
}

/// How to cut a dataset into folds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    pub split: Split,
    /// Unused with supplied folds, and by the year split.
    pub folds: usize,
    /// Runs only so many of the folds. Each is the same as in the whole plan.
    pub first_folds: Option<usize>,
    /// A table like that of [`Folds::table`].
    pub supplied: Option<SourceFile>,
    /// The year split's last year of training. By default, about a fifth of the links come later.
    pub year: Option<u16>,
    pub seed: Seed,
}

impl Plan {
    pub const MOST_FOLDS: usize = 100;
}

impl Default for Plan {
    fn default() -> Self {
        let (split, seed) = (Split::Links, Seed::default());
        Self { split, folds: 10, first_folds: None, supplied: None, year: None, seed }
    }
}

/// One competitor.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    /// Without the protocol: an as-published entry and its leak-free twin share a label.
    pub label: String,
    pub source: Source,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Source {
    Model(Model, Protocol),
    /// Another program's scores, one matrix a fold. Only [`Folds::tested`] pairs are read.
    External(Arc<Vec<Scores>>),
}

impl Entry {
    /// Labelled with the method's name.
    pub fn new(model: Model, protocol: Protocol) -> Self {
        Self { label: model.description().name.into(), source: Source::Model(model, protocol) }
    }
}
