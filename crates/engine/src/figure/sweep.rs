//! One metric across a sweep's grid.

use super::evaluation::{caption, protocol_kinds};
use super::{Bars, Figure, HeatMap, Lines, Pen, Scale, Series, heights};
use crate::evaluation::{Axis, Evaluation, Metric, Protocol, Sweep};

/// One mean for each point of the grid.
type Means = Vec<Option<f64>>;

pub fn draw(sweep: &Sweep, evaluation: &Evaluation, metric: Metric) -> Option<Figure> {
    let means = [Protocol::LeakFree, Protocol::AsPublished].map(|protocol| -> Means {
        let rows = sweep.rows(evaluation, protocol).into_iter();
        rows.map(|row| evaluation.mean(row?, metric)).collect()
    });
    means.iter().flatten().find(|mean| mean.is_some())?;
    let baseline = evaluation.mean(evaluation.degree, metric);
    let keys: Vec<_> = sweep.axes().iter().map(|axis| axis.key.as_str()).collect();
    let method = sweep.model().description();
    let title = format!("{}: {} by {}", method.title, metric.title(), keys.join(" and "));
    let warning = "The best point is chosen on the folds that measure it, so it is optimistic.";
    let caption = caption(evaluation, &format!("{} {warning}", metric.help()));
    Some(match sweep.axes() {
        [down, across] => heat_map(down, across, means, baseline, metric).draw(title, caption),
        [axis] if sweep.is_numeric(axis) => {
            curve(method.name, axis, means, baseline, metric).draw(title, caption)
        }
        axes => bars(axes.first()?, means, baseline, metric).draw(title, caption),
    })
}

fn curve(
    name: &str,
    axis: &Axis,
    means: [Means; 2],
    baseline: Option<f64>,
    metric: Metric,
) -> Lines {
    let pen = Pen::for_labels(&[name])[0];
    let styles = [(name.to_owned(), pen), (format!("{name} (as published)"), pen.dashed())];
    let mut series = Vec::new();
    for (means, (label, pen)) in means.iter().zip(styles) {
        let points = means.iter().enumerate().filter_map(|(x, &y)| Some((x as f64, y?)));
        series.push(Series { label, pen, points: points.collect() });
    }
    let ends = [-0.5, axis.values.len() as f64 - 0.5];
    let points = ends.into_iter().filter_map(|x| Some((x, baseline?))).collect();
    series.push(Series { label: "degree".into(), pen: Pen::GUIDE, points });
    series.retain(|series| !series.points.is_empty());
    let y = Scale::covering(metric.title(), &heights(&series));
    Lines { x: scale(axis), y, series, dots: true }
}

fn bars(axis: &Axis, means: [Means; 2], baseline: Option<f64>, metric: Metric) -> Bars {
    let group = |(place, value): (usize, &String)| {
        (format!("{}={value}", axis.key), vec![means[0][place], means[1][place]])
    };
    let groups = axis.values.iter().enumerate().map(group);
    let groups = groups.chain([("degree".into(), vec![baseline])]).collect();
    Bars { measure: metric.title().into(), kinds: protocol_kinds(), groups }
}

fn heat_map(
    down: &Axis,
    across: &Axis,
    [leak_free, published]: [Means; 2],
    baseline: Option<f64>,
    metric: Metric,
) -> HeatMap {
    let (values, bracketed, standing) = if published.iter().any(Option::is_some) {
        (published, leak_free, " as published (leak-free in brackets)")
    } else {
        (leak_free, Vec::new(), "")
    };
    let baseline = baseline.map(|mean| format!("; degree has {mean:.3}")).unwrap_or_default();
    let measure = format!("{}{standing}{baseline}", metric.title());
    HeatMap { x: scale(across), y: scale(down), measure, values, bracketed }
}

fn scale(axis: &Axis) -> Scale {
    Scale::named(&axis.key, axis.values.clone())
}
