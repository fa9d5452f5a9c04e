//! Figures of an evaluation, finished or not. Each is None while it has nothing to show.

use super::{Bars, Figure, Lines, Pen, Scale, Series, heights};
use crate::evaluation::{Curve, DEGREE_BANDS, Evaluation, Metric, Protocol, RANK_BANDS, Row};

/// Every figure that has something to show, with a stem for its file's name.
pub fn all(evaluation: &Evaluation) -> Vec<(&'static str, Figure)> {
    let figures = [
        ("roc", roc(evaluation)),
        ("precision-recall", precision_recall(evaluation)),
        ("leak", leak(evaluation)),
        ("hit-rate", hit_rate(evaluation)),
    ];
    figures.into_iter().filter_map(|(stem, figure)| Some((stem, figure?))).collect()
}

pub fn roc(evaluation: &Evaluation) -> Option<Figure> {
    let mut series = curves(evaluation, Row::roc, Metric::Auc)?;
    series.push(chance(vec![(0.0, 0.0), (1.0, 1.0)]));
    let [x, y] = ["False positive rate", "True positive rate"].map(|t| Scale::from_zero(t, &[1.0]));
    let reading = "Held-out links against all unknown pairs. The legend gives the AUC.";
    let lines = Lines { x, y, series, dots: false };
    Some(lines.draw("ROC curves".into(), caption(evaluation, reading)))
}

pub fn precision_recall(evaluation: &Evaluation) -> Option<Figure> {
    let series = curves(evaluation, Row::precision_recall, Metric::AveragePrecision)?;
    let (x, y) =
        (Scale::from_zero("Recall", &[1.0]), Scale::from_zero("Precision", &heights(&series)));
    let reading =
        "Held-out links against all unknown pairs. The legend gives the average precision.";
    let lines = Lines { x, y, series, dots: false };
    Some(lines.draw("Precision and recall".into(), caption(evaluation, reading)))
}

/// The headline metric as published, beside its leak-free value.
pub fn leak(evaluation: &Evaluation) -> Option<Figure> {
    leak_in(evaluation, Metric::default())
}

pub fn leak_in(evaluation: &Evaluation, metric: Metric) -> Option<Figure> {
    let twins: Vec<_> = (0..evaluation.rows.len()).map(|row| evaluation.twin(row)).collect();
    let mut groups = Vec::new();
    for row in evaluation.leaderboard(metric) {
        let Row { protocol: Protocol::LeakFree, external: false, label, .. } =
            &evaluation.rows[row]
        else {
            continue;
        };
        let published = twins.iter().position(|&twin| twin == Some(row));
        let means = [Some(row), published].map(|row| evaluation.mean(row?, metric));
        groups.push((label.clone(), means.to_vec()));
    }
    groups.iter().find_map(|(_, means)| means[1])?;
    let bars = Bars { measure: metric.title().into(), kinds: protocol_kinds(), groups };
    let reading = "As published, a method's features are made from all links, including those that \
        it is then tested on. The gap between its two bars is what that adds.";
    Some(bars.draw("As published and leak-free".into(), caption(evaluation, reading)))
}

/// Over all diseases.
pub fn hit_rate(evaluation: &Evaluation) -> Option<Figure> {
    hit_rate_among(evaluation, None)
}

/// `degree` indexes [`DEGREE_BANDS`], to count only diseases with a similar number of links.
pub fn hit_rate_among(evaluation: &Evaluation, degree: Option<usize>) -> Option<Figure> {
    let rates = |row| {
        let rate = move |rank| Some((rank as f64, evaluation.hit_rate(row, rank, degree)?));
        (0..RANK_BANDS.len()).filter_map(rate)
    };
    let line = |row| {
        let points = rates(row).map(|(x, hits)| (x, 100.0 * hits.rate));
        Some((evaluation.rows[row].name(), points.collect()))
    };
    let mut series = series(evaluation, &line)?;
    let row =
        (0..evaluation.rows.len()).max_by_key(|&row| evaluation.rows[row].finished().count())?;
    series.push(chance(rates(row).map(|(x, hits)| (x, 100.0 * hits.chance)).collect()));
    let ranks = RANK_BANDS.iter().map(ToString::to_string).collect();
    let x = Scale::named("Rank among a disease's candidates", ranks);
    let y = Scale::from_zero("Held-out links (% of candidates)", &heights(&series));
    let among = degree.map(|band| format!(", for diseases with {} links", DEGREE_BANDS[band]));
    let title = format!("Hit rate by rank{}", among.unwrap_or_default());
    let reading = format!(
        "The share of candidates that were held-out links, with {:.0}% of the links hidden. It is \
        not the chance that a candidate will be confirmed.",
        100.0 * evaluation.fraction_hidden()
    );
    Some(Lines { x, y, series, dots: true }.draw(title, caption(evaluation, &reading)))
}

/// Leak-free and as-published bars, in that order.
pub(super) fn protocol_kinds() -> Vec<(String, Pen)> {
    vec![("leak-free".into(), Pen::numbered(0)), ("as published".into(), Pen::numbered(5))]
}

/// `reading`, then what the figure rests on.
pub(super) fn caption(evaluation: &Evaluation, reading: &str) -> String {
    let mut caption = reading.to_owned();
    match evaluation.folds.len() {
        _ if !evaluation.is_complete() => caption += " Some folds have not finished.",
        1 => {}
        folds => caption += &format!(" Averaged over {folds} folds."),
    }
    if !evaluation.unverified.is_empty() {
        let files = evaluation.unverified.join(" or ");
        caption += &format!(" Figures are leak-free if these links were not used to make {files}.");
    }
    if evaluation.rows.iter().any(|row| row.external) {
        caption += " External scores are not checked for leaks.";
    }
    caption
}

fn curves(
    evaluation: &Evaluation,
    curve: fn(&Row) -> Option<Curve>,
    area: Metric,
) -> Option<Vec<Series>> {
    series(evaluation, &|index| {
        let row = &evaluation.rows[index];
        let points = curve(row)?.into_iter().map(|(x, y)| (x.into(), y.into()));
        Some((format!("{}: {:.3}", row.name(), evaluation.mean(index, area)?), points.collect()))
    })
}

/// A legend's label, and the points.
type Line = (String, Vec<(f64, f64)>);

/// One for each row that has points, in the rows' order, so that a legend holds still as it fills.
fn series(evaluation: &Evaluation, line: &dyn Fn(usize) -> Option<Line>) -> Option<Vec<Series>> {
    // External scores may borrow a method's name, but not its pen.
    let owner = |row: &Row| if row.external { row.name() } else { row.label.clone() };
    let owners: Vec<_> = evaluation.rows.iter().map(owner).collect();
    let labels: Vec<_> = owners.iter().map(String::as_str).collect();
    let mut series = Vec::new();
    for (index, (row, pen)) in evaluation.rows.iter().zip(Pen::for_labels(&labels)).enumerate() {
        let pen = if row.protocol == Protocol::AsPublished { pen.dashed() } else { pen };
        let line = line(index).filter(|(_, points)| !points.is_empty());
        series.extend(line.map(|(label, points)| Series { label, pen, points }));
    }
    (!series.is_empty()).then_some(series)
}

fn chance(points: Vec<(f64, f64)>) -> Series {
    Series { label: "chance".into(), pen: Pen::GUIDE, points }
}
