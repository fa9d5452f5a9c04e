//! Squared distances to a fixed set of points, by way of the matrix product.

use commensal_compute::{Matrix, transposed_product};
use serde::{Deserialize, Serialize};

use crate::lanes::total;

/// Rows in one product, which bounds the memory.
const BLOCK: usize = 512;

#[derive(Serialize, Deserialize)]
pub(super) struct Anchors {
    /// Everything is measured from the points' mean, where expanded squares lose fewer digits.
    centre: Vec<f32>,
    /// A column for each point.
    points: Matrix,
    /// Their squared lengths.
    norms: Vec<f32>,
}

impl Anchors {
    /// `rows` is row-major.
    pub fn new(rows: &[f32], width: usize) -> Self {
        let mut sums = vec![0.0; width];
        for row in rows.chunks_exact(width) {
            sums.iter_mut().zip(row).for_each(|(sum, &x)| *sum += f64::from(x));
        }
        let count = (rows.len() / width).max(1) as f64;
        let centre: Vec<_> = sums.iter().map(|sum| (sum / count) as f32).collect();
        let (points, norms) = centred(rows, &centre);
        Self { centre, points, norms }
    }

    /// Shows `visit` each row's squared distances to all points, in order.
    pub fn for_each(&self, rows: &[f32], visit: &mut dyn FnMut(&[f32])) {
        for rows in rows.chunks(BLOCK * self.centre.len()) {
            let (rows, norms) = centred(rows, &self.centre);
            let mut table = transposed_product(&self.points, &rows);
            for (mut column, own) in table.column_iter_mut().zip(norms) {
                for (cell, other) in column.as_mut_slice().iter_mut().zip(&self.norms) {
                    *cell = (own + other - 2.0 * *cell).max(0.0);
                }
                visit(column.as_slice());
            }
        }
    }
}

/// A column for each row, and its squared length.
fn centred(rows: &[f32], centre: &[f32]) -> (Matrix, Vec<f32>) {
    let (mut cells, mut norms) = (rows.to_vec(), Vec::new());
    for row in cells.chunks_exact_mut(centre.len()) {
        row.iter_mut().zip(centre).for_each(|(x, centre)| *x -= centre);
        norms.push(total([row], |[x]| x * x));
    }
    (Matrix::from_vec(centre.len(), norms.len(), cells), norms)
}
