//! A support vector machine with a Gaussian kernel (C = 1).
//!
//! The dual is solved by sequential minimal optimisation. Its kernel rows are computed in batches,
//! because the matrix product is many times faster than one row at a time.

use std::collections::VecDeque;
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::distances::Anchors;
use super::{Table, sign};

/// Kernel rows that are computed together.
const BATCH: usize = 128;
/// The kernel values that are kept: 256 MiB.
const MOST_CELLS: usize = 1 << 26;
/// Of the gap between the residuals that could rise and those that could fall.
const TOLERANCE: f64 = 1e-3;
/// Equal examples have none, and would ask for an endless step.
const LEAST_CURVATURE: f64 = 1e-12;

#[derive(Serialize, Deserialize)]
pub(super) struct Svm {
    gamma: f32,
    support: Anchors,
    coefficients: Vec<f32>,
    bias: f32,
}

/// One example's part of the dual.
#[derive(Clone, Copy)]
struct Variable {
    /// From `least` to `least` + 1. All of them add up to 0.
    coefficient: f64,
    least: f64,
    /// The label, ±1, less the machine's output without its bias.
    residual: f64,
}

impl Variable {
    fn room_above(&self) -> f64 {
        self.least + 1.0 - self.coefficient
    }

    fn room_below(&self) -> f64 {
        self.coefficient - self.least
    }
}

impl Svm {
    pub fn fit(table: Table) -> Self {
        let gamma = gamma(table);
        let start = |&label: &bool| Variable {
            coefficient: 0.0,
            least: sign(label).min(0.0),
            residual: sign(label),
        };
        let mut all: Vec<_> = table.labels.iter().map(start).collect();
        solve(&mut all, &mut Kernel::new(table, gamma, MOST_CELLS));
        let (_, highest, lowest) = extremes(&all);
        let rows: Vec<_> = (0..all.len()).filter(|&at| all[at].coefficient != 0.0).collect();
        Self {
            gamma,
            support: Anchors::new(&table.gather(&rows), table.width),
            coefficients: rows.iter().map(|&at| all[at].coefficient as f32).collect(),
            bias: highest.midpoint(lowest) as f32,
        }
    }

    pub fn margins(&self, rows: &[f32]) -> Vec<f32> {
        let mut margins = Vec::new();
        self.support.for_each(rows, &mut |distances| {
            let term = |(&distance, weight)| f64::from(weight * kernel(self.gamma, distance));
            let terms = distances.iter().zip(self.coefficients.iter().copied()).map(term);
            margins.push(terms.sum::<f64>() as f32 + self.bias);
        });
        margins
    }
}

/// 1 / (width x the variance of all cells), which scikit-learn calls `scale`.
fn gamma(table: Table) -> f32 {
    let (cells, count) = (table.cells.iter().map(|&x| f64::from(x)), table.cells.len() as f64);
    let mean = cells.clone().sum::<f64>() / count;
    let variance = cells.map(|x| (x - mean).powi(2)).sum::<f64>() / count;
    let gamma = (variance * table.width as f64).recip() as f32;
    if gamma.is_finite() { gamma } else { 1.0 }
}

#[inline(always)]
fn kernel(gamma: f32, squared_distance: f32) -> f32 {
    // The floor keeps products of the result clear of slow, subnormal numbers.
    commensal_compute::exp((-gamma * squared_distance).max(-40.0))
}

/// The kernel matrix, of which the latest rows are kept.
struct Kernel<'a> {
    table: Table<'a>,
    gamma: f32,
    examples: Anchors,
    rows: Vec<Option<Rc<[f32]>>>,
    /// The numbers of the rows that are kept, oldest first.
    kept: VecDeque<usize>,
    capacity: usize,
}

impl<'a> Kernel<'a> {
    fn new(table: Table<'a>, gamma: f32, most_cells: usize) -> Self {
        let (count, examples) = (table.labels.len(), Anchors::new(table.cells, table.width));
        let capacity = (most_cells / count).max(BATCH);
        Self { table, gamma, examples, rows: vec![None; count], kept: VecDeque::new(), capacity }
    }

    /// A missing row brings along those whose variables are keenest to move.
    fn row(&mut self, wanted: usize, variables: &[Variable], bias: f64) -> Rc<[f32]> {
        if self.rows[wanted].is_none() {
            let urge = |at: usize| {
                let (variable, error) = (&variables[at], variables[at].residual - bias);
                let room = if error > 0.0 { variable.room_above() } else { variable.room_below() };
                if room > 0.0 { error.abs() } else { -error.abs() }
            };
            let missing =
                (0..variables.len()).filter(|&at| at != wanted && self.rows[at].is_none());
            let mut batch: Vec<_> = missing.collect();
            batch.sort_by(|&a, &b| urge(b).total_cmp(&urge(a)));
            batch.truncate(BATCH - 1);
            batch.push(wanted);
            self.compute(&batch);
        }
        self.rows[wanted].clone().expect("a whole batch is kept")
    }

    fn compute(&mut self, batch: &[usize]) {
        let excess = (self.kept.len() + batch.len()).saturating_sub(self.capacity);
        self.kept.drain(..excess).for_each(|oldest| self.rows[oldest] = None);
        self.kept.extend(batch);
        let (gamma, mut rows) = (self.gamma, Vec::<Rc<[f32]>>::new());
        self.examples.for_each(&self.table.gather(batch), &mut |distances| {
            rows.push(distances.iter().map(|&distance| kernel(gamma, distance)).collect());
        });
        batch.iter().zip(rows).for_each(|(&at, row)| self.rows[at] = Some(row));
    }
}

/// The place and value of the highest residual that can rise, and the lowest one that can fall.
fn extremes(variables: &[Variable]) -> (usize, f64, f64) {
    let (mut place, mut highest, mut lowest) = (0, f64::NEG_INFINITY, f64::INFINITY);
    for (at, variable) in variables.iter().enumerate() {
        if variable.residual > highest && variable.room_above() > 0.0 {
            (place, highest) = (at, variable.residual);
        }
        if variable.residual < lowest && variable.room_below() > 0.0 {
            lowest = variable.residual;
        }
    }
    (place, highest, lowest)
}

/// Moves pairs, chosen by second-order gain (Fan, Chen and Lin, 2005), until the gap closes.
fn solve(variables: &mut [Variable], kernel: &mut Kernel) {
    // Far more steps than are needed, in case rounding keeps the gap open.
    for _ in 0..100 * variables.len() {
        let (rising, highest, lowest) = extremes(variables);
        if highest - lowest < TOLERANCE {
            return;
        }
        let bias = highest.midpoint(lowest);
        let of_rising = kernel.row(rising, variables, bias);
        let (mut falling, mut best, mut step) = (rising, 0.0, 0.0);
        for (at, (variable, &likeness)) in variables.iter().zip(of_rising.iter()).enumerate() {
            let gap = highest - variable.residual;
            let curvature = (2.0 - 2.0 * f64::from(likeness)).max(LEAST_CURVATURE);
            if gap * gap.abs() > best * curvature && variable.room_below() > 0.0 {
                (falling, best, step) = (at, gap * gap / curvature, gap / curvature);
            }
        }
        let of_falling = kernel.row(falling, variables, bias);
        let step = step.min(variables[rising].room_above()).min(variables[falling].room_below());
        variables[rising].coefficient += step;
        variables[falling].coefficient -= step;
        for ((variable, up), down) in
            variables.iter_mut().zip(of_rising.iter()).zip(of_falling.iter())
        {
            variable.residual -= step * f64::from(up - down);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_row_that_was_dropped_is_computed_again() {
        let cells: Vec<_> = (0..300_u16).map(|at| f32::from(at) / 100.0).collect();
        let table = Table { cells: &cells, width: 1, labels: &[true; 300] };
        let variables = [Variable { coefficient: 0.0, least: 0.0, residual: 1.0 }; 300];
        let mut matrix = Kernel::new(table, 0.5, 0);
        for at in [0, 299, 200, 0, 299] {
            let expected = (-0.5 * (cells[at] - cells[7]).powi(2)).exp();
            assert!((matrix.row(at, &variables, 0.0)[7] - expected).abs() < 1e-5, "{at}");
            assert_eq!(matrix.rows.iter().flatten().count(), BATCH);
        }
    }
}
