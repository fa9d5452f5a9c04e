//! A report's account of how well its method ranks held-out links.

use super::html::Align::{Number, Text};
use super::html::{Document, Html};
use crate::evaluation::{Band, DEGREE_BANDS, Evaluation, Metric};
use crate::figure;

const METRICS: [Metric; 5] = [
    Metric::AveragePrecision,
    Metric::Auc,
    Metric::DiseaseAuc,
    Metric::RecallAt20,
    Metric::DegreeMatchedAuc,
];

/// `known` is the disease's number of links.
pub(super) fn write(document: &mut Document, evaluation: &Evaluation, known: usize) {
    document.add("p", format!("Over all diseases, {}", evaluation.verdict(0)));
    let rows = 0..evaluation.rows.len();
    let heading =
        |row: usize| format!("{} ({})", evaluation.rows[row].label, evaluation.standing(row));
    let headings: Vec<_> = rows.clone().map(heading).collect();
    let mut columns = vec![("Metric", Text)];
    columns.extend(headings.iter().map(|heading| (heading.as_str(), Number)));
    let line = |metric: Metric| {
        let value = |row| match (evaluation.mean(row, metric), evaluation.deviation(row, metric)) {
            (Some(mean), Some(deviation)) => format!("{mean:.3} ± {deviation:.3}"),
            (Some(mean), None) => format!("{mean:.3}"),
            (None, _) => "–".into(),
        };
        let title = Html::from(metric.title()).with_small_print([metric.help()]);
        std::iter::once(title).chain(rows.clone().map(value).map(Html::from)).collect()
    };
    let caption = format!(
        "Mean ± standard deviation over {} folds. The baseline, degree, only counts links.",
        evaluation.folds.len()
    );
    document.table(&caption, &columns, METRICS.map(line));
    evaluation.notes.iter().for_each(|note| document.add("small", note));
    let alike =
        figure::evaluation::hit_rate_among(evaluation, Some(Band::find(&DEGREE_BANDS, known)));
    if let Some(figure) = alike.or_else(|| figure::evaluation::hit_rate(evaluation)) {
        document.figure(figure);
    }
}
