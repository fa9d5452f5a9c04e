//! Logistic regression with a ridge penalty (C = 1), fitted by L-BFGS.

use std::collections::VecDeque;

use commensal_compute::Matrix;
use fearless_simd::{Level, dispatch};
use serde::{Deserialize, Serialize};

use super::{Table, logistic, sign};
use crate::lanes::total;

const MOST_STEPS: usize = 100;
/// Of the largest slope of the mean loss.
const TOLERANCE: f32 = 1e-4;
/// The steps from which the curvature is estimated.
const MEMORY: usize = 10;
const MOST_HALVINGS: i32 = 30;
/// The share of the gain promised by the slope that a step must bring (Armijo's rule).
const SUFFICIENT: f32 = 1e-4;

/// A weight for each feature, and then the intercept.
#[derive(Serialize, Deserialize)]
pub(super) struct Logistic(Vec<f32>);

struct Point {
    weights: Matrix,
    loss: f64,
    gradient: Matrix,
}

impl Logistic {
    pub fn fit(table: Table) -> Self {
        let mut point = Point::at(Matrix::zeros(table.width + 1, 1), table);
        let mut history = VecDeque::new();
        for _ in 0..MOST_STEPS {
            if point.gradient.amax() <= TOLERANCE {
                break;
            }
            let Some(next) = point.along(&descent(&point.gradient, &history), table) else { break };
            let (step, change) = (&next.weights - &point.weights, &next.gradient - &point.gradient);
            if step.dot(&change) > f32::EPSILON * change.norm_squared() {
                history.push_front([step, change]);
                history.truncate(MEMORY);
            }
            point = next;
        }
        Self(point.weights.as_slice().to_vec())
    }

    /// Log-odds.
    pub fn margins(&self, rows: &[f32]) -> Vec<f32> {
        let mut margins = Vec::new();
        dispatch!(Level::new(), _ => {
            for row in rows.chunks_exact(self.0.len() - 1) {
                margins.push(margin(&self.0, row));
            }
        });
        margins
    }
}

#[inline(always)]
fn margin(weights: &[f32], row: &[f32]) -> f32 {
    total([row, &weights[..row.len()]], |[x, weight]| x * weight) + weights[row.len()]
}

/// The two-loop recursion. `history` has the latest steps first, with the gradient's changes.
fn descent(gradient: &Matrix, history: &VecDeque<[Matrix; 2]>) -> Matrix {
    let (mut direction, mut shares) = (-gradient, Vec::new());
    for [step, change] in history {
        let share = step.dot(&direction) / step.dot(change);
        direction -= change * share;
        shares.push(share);
    }
    direction *= match history.front() {
        Some([step, change]) => step.dot(change) / change.norm_squared(),
        None => gradient.norm().recip(),
    };
    for ([step, change], share) in history.iter().zip(shares).rev() {
        direction += step * (share - change.dot(&direction) / step.dot(change));
    }
    direction
}

impl Point {
    /// One pass over the table gives both the loss and its gradient.
    fn at(weights: Matrix, table: Table) -> Self {
        // These start as the penalty's, which spares the intercept.
        let mut gradient = weights.clone();
        gradient[table.width] = 0.0;
        let mut loss = 0.5 * gradient.iter().map(|&x| f64::from(x).powi(2)).sum::<f64>();
        let (slopes, intercept) = gradient.as_mut_slice().split_at_mut(table.width);
        dispatch!(Level::new(), _ => {
            for (row, label) in table.examples() {
                let agreement = sign(label) * f64::from(margin(weights.as_slice(), row));
                loss += (-agreement).max(0.0) - logistic(agreement.abs()).ln();
                let error = (-sign(label) * logistic(-agreement)) as f32;
                for (slope, x) in slopes.iter_mut().zip(row) {
                    *slope += error * x;
                }
                intercept[0] += error;
            }
        });
        let count = table.labels.len();
        Self { weights, loss: loss / count as f64, gradient: gradient / count as f32 }
    }

    /// The longest of a whole step, half of one and so on that lowers the loss enough.
    fn along(&self, direction: &Matrix, table: Table) -> Option<Self> {
        let slope = self.gradient.dot(direction);
        (0..MOST_HALVINGS).map(|halvings| 0.5f32.powi(halvings)).find_map(|length| {
            let next = Self::at(&self.weights + direction * length, table);
            (next.loss < self.loss + f64::from(SUFFICIENT * length * slope)).then_some(next)
        })
    }
}
