//! The figures that are measured on each fold, and why one may be missing.

use serde::{Deserialize, Serialize};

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
#[strum(serialize_all = "snake_case")]
pub enum Metric {
    /// The headline.
    #[default]
    AveragePrecision,
    Auc,
    DiseaseAuc,
    #[strum(serialize = "recall_at_20")]
    RecallAt20,
    DegreeMatchedAuc,
    SampledAuc,
    SampledAupr,
    Accuracy,
    Precision,
    Recall,
    F1,
}

impl Metric {
    pub fn title(self) -> &'static str {
        match self {
            Self::AveragePrecision => "Average precision",
            Self::Auc => "AUC",
            Self::DiseaseAuc => "AUC by disease",
            Self::RecallAt20 => "Recall in top 20",
            Self::DegreeMatchedAuc => "Degree-matched AUC",
            Self::SampledAuc => "Sampled AUC",
            Self::SampledAupr => "Sampled AUPR",
            Self::Accuracy => "Accuracy",
            Self::Precision => "Precision",
            Self::Recall => "Recall",
            Self::F1 => "F1",
        }
    }

    pub fn help(self) -> &'static str {
        match self {
            Self::AveragePrecision => {
                "How much of the top of the ranking is held-out links, among all unknown pairs."
            }
            Self::Auc => "How often a held-out link outranks an unknown pair. Chance is 0.5.",
            Self::DiseaseAuc => "The AUC within each disease that has a held-out link, averaged.",
            Self::RecallAt20 => "The share of a disease's held-out links in its top 20, averaged.",
            Self::DegreeMatchedAuc => {
                "The AUC against pairs that are as often reported. Popularity alone gets about 0.5."
            }
            Self::SampledAuc => "The papers' AUC: held-out links against as many sampled pairs.",
            Self::SampledAupr => "The papers' AUPR: average precision on that balanced sample.",
            Self::Accuracy => "The share of the balanced sample that is called rightly.",
            Self::Precision => "The share of the sample's positive calls that are held-out links.",
            Self::Recall => "The share of the sample's held-out links that are called positive.",
            Self::F1 => "The harmonic mean of precision and recall on the balanced sample.",
        }
    }
}

/// Why a fold has no value for a metric.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
pub enum Omission {
    #[strum(to_string = "no held-out link has a microbe and a disease that can be ranked")]
    NoPositive,
    #[strum(to_string = "there is no unknown pair to rank the held-out links against")]
    NoNegative,
}
