//! Rows of numbers, one number a disease.

use crate::Matrix;

/// Each row is a column of the matrix, so that it is contiguous.
pub struct Table(pub Matrix);

impl Table {
    pub fn zeros(rows: usize, width: usize) -> Self {
        Self(Matrix::zeros(width, rows))
    }

    pub fn from_fn(rows: usize, width: usize, value: impl Fn(usize, usize) -> f32) -> Self {
        Self::filled(rows, width, |row, cells| {
            cells.iter_mut().enumerate().for_each(|(place, cell)| *cell = value(row, place));
        })
    }

    /// A square table with 0 on its diagonal.
    pub fn apart(order: usize, value: impl Fn(usize, usize) -> f32) -> Self {
        let mut table = Self::from_fn(order, order, value);
        table.0.fill_diagonal(0.0);
        table
    }

    /// `fill` gets each row in turn, as zeros.
    pub fn filled(rows: usize, width: usize, mut fill: impl FnMut(usize, &mut [f32])) -> Self {
        let mut table = Self::zeros(rows, width);
        (0..rows).for_each(|row| fill(row, table.row_mut(row)));
        table
    }

    #[inline]
    pub fn get(&self, row: usize, place: usize) -> f32 {
        self.0.as_slice()[row * self.0.nrows() + place]
    }

    #[inline]
    pub fn row(&self, row: usize) -> &[f32] {
        &self.0.as_slice()[row * self.0.nrows()..][..self.0.nrows()]
    }

    #[inline]
    pub fn row_mut(&mut self, row: usize) -> &mut [f32] {
        let width = self.0.nrows();
        &mut self.0.as_mut_slice()[row * width..][..width]
    }
}

#[inline]
pub fn add(sums: &mut [f32], weight: f32, terms: &[f32]) {
    sums.iter_mut().zip(terms).for_each(|(sum, term)| *sum += weight * term);
}

#[inline]
pub fn raise(largest: &mut [f32], others: &[f32]) {
    for (largest, &other) in largest.iter_mut().zip(others) {
        *largest = if other > *largest { other } else { *largest };
    }
}

/// Sums in lanes, which the compiler can vectorise.
pub fn sum(terms: &[f32]) -> f32 {
    let mut lanes = [0.0; 16];
    terms.chunks(lanes.len()).for_each(|terms| add(&mut lanes, 1.0, terms));
    lanes.iter().sum()
}
