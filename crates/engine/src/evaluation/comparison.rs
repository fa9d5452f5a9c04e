//! Paired comparisons on the same folds, by the corrected resampled t-test (Nadeau and Bengio, 2003).

use std::f64::consts::FRAC_PI_2;

use super::results::{mean, variance};
use super::{Evaluation, Metric, Protocol};

const LEVEL: f64 = 0.05;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Comparison {
    /// The mean of the first row's value less the second's.
    pub difference: f64,
    /// The folds on which both have a value.
    pub folds: usize,
    /// None with a single fold.
    pub significance: Option<Significance>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Significance {
    /// The difference's 95% interval.
    pub interval: (f64, f64),
    /// Two-sided.
    pub p: f64,
}

impl Significance {
    pub fn interval_text(&self) -> String {
        format!("95% interval {:+.3} to {:+.3}", self.interval.0, self.interval.1)
    }

    /// `p = 0.012` or `p < 0.001`.
    pub fn p_text(&self) -> String {
        if self.p < 0.001 { "p < 0.001".into() } else { format!("p = {:.3}", self.p) }
    }
}

impl Comparison {
    /// From each fold's difference, where a fold holds out the share `hidden` of the links.
    pub fn new(differences: &[f64], hidden: f64) -> Option<Self> {
        let (difference, folds) = (mean(differences)?, differences.len());
        let significance = variance(differences).map(|variance| {
            // Folds share training links, which the second term allows for.
            let error = (variance * (1.0 / folds as f64 + hidden / (1.0 - hidden))).sqrt();
            let margin = error * critical_value(folds - 1);
            Significance {
                interval: (difference - margin, difference + margin),
                p: if difference == 0.0 { 1.0 } else { tails(difference.abs() / error, folds - 1) },
            }
        });
        Some(Self { difference, folds, significance })
    }
}

impl Evaluation {
    /// None if no finished fold has the metric for both rows.
    pub fn compare(&self, first: usize, second: usize, metric: Metric) -> Option<Comparison> {
        let (first, second) = (&self.rows[first], &self.rows[second]);
        let differences: Vec<_> = (0..self.folds.len())
            .filter_map(|fold| Some(first.value(fold, metric)? - second.value(fold, metric)?))
            .collect();
        Comparison::new(&differences, self.fraction_hidden())
    }

    /// None for `degree` itself.
    pub fn against_degree(&self, row: usize, metric: Metric) -> Option<Comparison> {
        self.compare(row, self.degree, metric).filter(|_| row != self.degree)
    }

    /// Says in plain words whether the row beats `degree` on the headline metric.
    pub fn verdict(&self, row: usize) -> String {
        let (name, metric) = (self.rows[row].name(), Metric::default());
        if row == self.degree {
            return format!("{name} only counts links; it is the baseline to beat.");
        }
        let Some(comparison) = self.against_degree(row, metric) else {
            return match self.omission(row, metric) {
                Some(cause) => format!("{name} cannot be compared with counting links: {cause}."),
                None => format!("{name} has no result to compare yet."),
            };
        };
        let Comparison { difference, significance, .. } = comparison;
        let finding = match significance {
            Some(test) if test.p >= LEVEL => "cannot be told apart from",
            Some(_) if difference > 0.0 => "beats",
            Some(_) => "does worse than",
            None if difference > 0.0 => "is ahead of",
            None if difference < 0.0 => "is behind",
            None => "is level with",
        };
        let doubt = match significance {
            Some(test) => format!(" ({}, {})", test.interval_text(), test.p_text()),
            None => "; one fold cannot show whether that is chance".into(),
        };
        let caveat = match (self.rows[row].external, self.rows[row].protocol) {
            (true, _) => " Its scores were not checked for leaks.",
            (_, Protocol::AsPublished) => {
                " It was prepared with the held-out links, so this is no evidence that it predicts."
            }
            (_, Protocol::LeakFree) => "",
        };
        let so_far = if self.is_complete() { "" } else { "So far, " };
        format!(
            "{so_far}{name} {finding} simply counting links: \
            average precision differs by {difference:+.3}{doubt}.{caveat}"
        )
    }
}

/// P(|T| > t) for Student's T: the finite series of Abramowitz and Stegun, 26.7.3 and 26.7.4.
fn tails(t: f64, freedom: usize) -> f64 {
    let angle = (t / (freedom as f64).sqrt()).atan();
    let (sine, cosine) = angle.sin_cos();
    let odd = freedom % 2 == 1;
    let (mut term, mut series) = (if odd { cosine } else { 1.0 }, 0.0);
    for power in (freedom % 2..freedom - 1).step_by(2) {
        series += term;
        term *= cosine * cosine * (power + 1) as f64 / (power + 2) as f64;
    }
    let inside = if odd { (angle + sine * series) / FRAC_PI_2 } else { sine * series };
    (1.0 - inside).clamp(0.0, 1.0)
}

/// The t whose tails hold `LEVEL`, by bisection. With one degree of freedom it is 12.7.
fn critical_value(freedom: usize) -> f64 {
    let (mut low, mut high) = (0.0, 16.0);
    for _ in 0..48 {
        let middle = f64::midpoint(low, high);
        *(if tails(middle, freedom) > LEVEL { &mut low } else { &mut high }) = middle;
    }
    high
}
