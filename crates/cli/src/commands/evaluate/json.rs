//! The results for scripts.

use commensal_engine::evaluation::{Comparison, Evaluation, Metric, Protocol};
use serde_json::{Value, json};
use strum::VariantArray;

use super::Report;

impl Report {
    pub fn json(&self) -> Value {
        let evaluation = &self.evaluation;
        let by_row = |value: &dyn Fn(usize) -> Value| -> Value {
            let order = evaluation.leaderboard(self.metric).into_iter();
            order.map(|row| (key(evaluation, row), value(row))).collect()
        };
        let by_metric = |value: &dyn Fn(usize, Metric) -> Option<Value>| {
            by_row(&|row| {
                let metrics = Metric::VARIANTS.iter();
                metrics.filter_map(|&m| Some((m.to_string(), value(row, m)?))).collect()
            })
        };
        let comparisons = self.pairs().into_iter().filter_map(|(first, second)| {
            let mut value = comparison(evaluation.compare(first, second, self.metric)?);
            value["first"] = key(evaluation, first).into();
            value["second"] = key(evaluation, second).into();
            value["metric"] = self.metric.to_string().into();
            Some(value)
        });
        json!({
            "methods": by_metric(&|row, m| Some(evaluation.mean(row, m).into())),
            "protocols": by_row(&|row| evaluation.standing(row).into()),
            "deviations": by_metric(&|row, m| Some(evaluation.deviation(row, m).into())),
            "omissions": by_metric(&|row, m| Some(evaluation.omission(row, m)?.to_string().into())),
            "against_degree": by_metric(&|row, m| evaluation.against_degree(row, m).map(comparison)),
            "comparisons": comparisons.collect::<Value>(),
            "verdicts": by_row(&|row| evaluation.verdict(row).into()),
            "split": evaluation.split,
            "year": evaluation.year,
            "folds": evaluation.folds,
            "notes": evaluation.notes,
        })
    }
}

/// A method's bare name means the protocol that was asked for; its namesakes are marked.
fn key(evaluation: &Evaluation, row: usize) -> String {
    let own = &evaluation.rows[row];
    let mut namesakes = evaluation.rows.iter().filter(|other| other.label == own.label);
    match (own.external, own.protocol) {
        (true, _) if namesakes.any(|other| !other.external) => own.name(),
        (false, Protocol::LeakFree) if namesakes.any(|other| other.protocol != own.protocol) => {
            format!("{} ({})", own.label, own.protocol)
        }
        _ => own.label.clone(),
    }
}

fn comparison(Comparison { difference, significance, .. }: Comparison) -> Value {
    json!({
        "difference": difference,
        "interval": significance.map(|test| test.interval),
        "p": significance.map(|test| test.p),
    })
}
