//! What an evaluation found. Rows are named by their index, and every method works on a partial result.

use serde::{Deserialize, Serialize};

use super::hits::Hits;
use super::{Metric, Omission, Protocol, Split};
use crate::methods::Model;

/// Points (x, y) with x rising from 0 to 1.
pub type Curve = Vec<(f32, f32)>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Evaluation {
    /// In the order of the job's entries.
    pub rows: Vec<Row>,
    /// The row of the leak-free `degree` baseline.
    pub degree: usize,
    pub split: Split,
    /// The year split's last year of training.
    pub year: Option<u16>,
    pub folds: Vec<FoldSize>,
    /// Supplied similarities of which it is not known whether they were made from the links.
    pub unverified: Vec<String>,
    pub notes: Vec<String>,
}

/// Numbers of links.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct FoldSize {
    pub training: usize,
    pub held_out: usize,
    /// The held-out links between warm nodes.
    pub counted: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Row {
    pub label: String,
    /// External scores are measured by the leak-free rules.
    pub protocol: Protocol,
    pub external: bool,
    /// None for external scores.
    pub model: Option<Model>,
    /// None until that fold has finished.
    pub folds: Vec<Option<FoldResult>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FoldResult {
    /// In the order of `Metric::VARIANTS`.
    pub(crate) metrics: Vec<Result<f64, Omission>>,
    /// Every fold's curves have the same x. They are empty where the AUC is omitted.
    pub roc: Curve,
    pub precision_recall: Curve,
    /// Diseases with a held-out link but no unknown pair, which `disease_auc` leaves out.
    pub one_class_diseases: usize,
    pub(crate) hits: Hits,
}

impl FoldResult {
    pub fn get(&self, metric: Metric) -> Result<f64, Omission> {
        self.metrics[metric as usize]
    }
}

impl Row {
    /// The label, marked unless the row is a leak-free method.
    pub fn name(&self) -> String {
        match (self.external, self.protocol) {
            (true, _) => format!("{} (external)", self.label),
            (_, Protocol::AsPublished) => format!("{} (as published)", self.label),
            (_, Protocol::LeakFree) => self.label.clone(),
        }
    }

    pub fn finished(&self) -> impl Iterator<Item = &FoldResult> {
        self.folds.iter().flatten()
    }

    /// None if that fold is unfinished or omits the metric.
    pub fn value(&self, fold: usize, metric: Metric) -> Option<f64> {
        self.folds[fold].as_ref()?.get(metric).ok()
    }

    /// True against false positive rate, averaged over the finished folds.
    pub fn roc(&self) -> Option<Curve> {
        self.mean_curve(|fold| &fold.roc)
    }

    /// Precision against recall, averaged over the finished folds.
    pub fn precision_recall(&self) -> Option<Curve> {
        self.mean_curve(|fold| &fold.precision_recall)
    }

    fn mean_curve(&self, curve: fn(&FoldResult) -> &Curve) -> Option<Curve> {
        let curves: Vec<_> = self.finished().map(curve).filter(|c| !c.is_empty()).collect();
        let mean = |at: usize| curves.iter().map(|c| c[at].1).sum::<f32>() / curves.len() as f32;
        Some(curves.first()?.iter().enumerate().map(|(at, &(x, _))| (x, mean(at))).collect())
    }
}

impl Evaluation {
    pub fn is_complete(&self) -> bool {
        self.rows.iter().all(|row| row.folds.iter().all(Option::is_some))
    }

    /// Over the finished folds that have the metric.
    pub fn mean(&self, row: usize, metric: Metric) -> Option<f64> {
        mean(&self.values(row, metric))
    }

    /// The standard deviation between those folds; it takes two.
    pub fn deviation(&self, row: usize, metric: Metric) -> Option<f64> {
        variance(&self.values(row, metric)).map(f64::sqrt)
    }

    /// Why some finished fold lacks the metric.
    pub fn omission(&self, row: usize, metric: Metric) -> Option<Omission> {
        self.rows[row].finished().find_map(|fold| fold.get(metric).err())
    }

    /// The rows, best first. As-published rows do not compete, and so come last.
    pub fn leaderboard(&self, metric: Metric) -> Vec<usize> {
        // Metrics are never negative, so their bits sort as they do.
        let key = |&row: &usize| {
            let mean = self.mean(row, metric).map(f64::to_bits);
            (self.rows[row].protocol == Protocol::AsPublished, std::cmp::Reverse(mean))
        };
        let mut order: Vec<_> = (0..self.rows.len()).collect();
        order.sort_by_key(key);
        order
    }

    /// For an as-published row, the leak-free row of the same model.
    pub fn twin(&self, row: usize) -> Option<usize> {
        let row = Some(&self.rows[row]).filter(|row| row.protocol == Protocol::AsPublished)?;
        let is_twin =
            |other: &Row| other.protocol == Protocol::LeakFree && other.model == row.model;
        let namesake =
            self.rows.iter().position(|other| is_twin(other) && other.label == row.label);
        namesake.or_else(|| self.rows.iter().position(is_twin))
    }

    /// How far the row's figures can be trusted, in the words to show beside them.
    pub fn standing(&self, row: usize) -> String {
        match (self.rows[row].external, self.rows[row].protocol) {
            (true, _) => "external, not checked for leaks".into(),
            (_, Protocol::AsPublished) => "as published".into(),
            _ if self.unverified.is_empty() || row == self.degree => "leak-free".into(),
            _ => {
                let verb = if self.unverified.len() == 1 { "was" } else { "were" };
                let files = self.unverified.join(" and ");
                format!("leak-free, if {files} {verb} not made from these links")
            }
        }
    }

    /// The share of the links that a fold holds out, on average.
    pub fn fraction_hidden(&self) -> f64 {
        let held_out: usize = self.folds.iter().map(|fold| fold.held_out).sum();
        let training: usize = self.folds.iter().map(|fold| fold.training).sum();
        held_out as f64 / (held_out + training) as f64
    }

    fn values(&self, row: usize, metric: Metric) -> Vec<f64> {
        self.rows[row].finished().filter_map(|fold| fold.get(metric).ok()).collect()
    }
}

pub(super) fn mean(values: &[f64]) -> Option<f64> {
    (!values.is_empty()).then(|| values.iter().sum::<f64>() / values.len() as f64)
}

pub(super) fn variance(values: &[f64]) -> Option<f64> {
    let mean = mean(values).filter(|_| values.len() > 1)?;
    Some(values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / (values.len() - 1) as f64)
}
