//! Gaussian naive Bayes.

use fearless_simd::{Level, dispatch};
use serde::{Deserialize, Serialize};

use super::Table;
use crate::lanes::total;

/// This share of the largest variance of a feature is added to every variance.
const SMOOTHING: f64 = 1e-9;
/// For when no feature varies.
const LEAST_VARIANCE: f64 = 1e-24;

#[derive(Serialize, Deserialize)]
pub(super) struct Bayes([Class; 2]);

#[derive(Serialize, Deserialize)]
struct Class {
    means: Vec<f32>,
    /// 1 / (2 variance).
    weights: Vec<f32>,
    /// The log of the prior and of the density at the mean, up to a constant.
    peak: f32,
}

struct Moments {
    count: f64,
    means: Vec<f64>,
    variances: Vec<f64>,
}

impl Bayes {
    pub fn fit(table: Table) -> Self {
        let classes = [false, true].map(|class| Moments::of(table, class));
        let [first, second] = &classes;
        let share = first.count / (first.count + second.count);
        let pooled = |at: usize| {
            let between = share * (1.0 - share) * (first.means[at] - second.means[at]).powi(2);
            share * first.variances[at] + (1.0 - share) * second.variances[at] + between
        };
        let added =
            (0..table.width).map(|at| SMOOTHING * pooled(at)).fold(LEAST_VARIANCE, f64::max);
        Self(classes.map(|Moments { count, means, variances }| {
            let variances = variances.iter().map(|variance| variance + added);
            Class {
                means: means.iter().map(|&mean| mean as f32).collect(),
                weights: variances.clone().map(|variance| (0.5 / variance) as f32).collect(),
                peak: (count.ln() - 0.5 * variances.map(f64::ln).sum::<f64>()) as f32,
            }
        }))
    }

    /// Log-odds.
    pub fn margins(&self, rows: &[f32]) -> Vec<f32> {
        let [negative, positive] = &self.0;
        let mut margins = Vec::new();
        dispatch!(Level::new(), _ => {
            for row in rows.chunks_exact(positive.means.len()) {
                margins.push(positive.log_likelihood(row) - negative.log_likelihood(row));
            }
        });
        margins
    }
}

impl Class {
    #[inline(always)]
    fn log_likelihood(&self, row: &[f32]) -> f32 {
        let term = |[x, mean, weight]: [f32; 3]| (x - mean) * (x - mean) * weight;
        self.peak - total([row, &self.means, &self.weights], term)
    }
}

impl Moments {
    fn of(table: Table, class: bool) -> Self {
        let rows: Vec<_> =
            table.examples().filter_map(|(row, label)| (label == class).then_some(row)).collect();
        let (mut sums, mut squares) = (vec![0.0; table.width], vec![0.0; table.width]);
        // Measured from the first row, so that a feature that barely varies keeps its digits.
        for row in &rows {
            let steps = row.iter().zip(rows[0]).map(|(x, first)| f64::from(x - first));
            for ((sum, square), step) in sums.iter_mut().zip(&mut squares).zip(steps) {
                *sum += step;
                *square += step * step;
            }
        }
        let count = rows.len() as f64;
        let mean = |(sum, &first): (&f64, &f32)| f64::from(first) + sum / count;
        let variance = |(sum, square): (&f64, f64)| ((square - sum * sum / count) / count).max(0.0);
        Self {
            count,
            means: sums.iter().zip(rows[0]).map(mean).collect(),
            variances: sums.iter().zip(squares).map(variance).collect(),
        }
    }
}
