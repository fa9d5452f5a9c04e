//! The factored table of points, and its two products.

use commensal_compute::{Matrix, product, transposed_product};

/// One matrix for the left halves, and one for the right.
pub(super) type Halves = [Matrix; 2];

pub struct Points<'a> {
    /// A column for each vector.
    pub(super) halves: Halves,
    /// Each point's column in both halves.
    pub(super) members: &'a [[u32; 2]],
}

impl<'a> Points<'a> {
    /// A point is a column of `left` on top of a column of `right`; `members` says which.
    pub fn new(left: Matrix, right: Matrix, members: &'a [[u32; 2]]) -> Self {
        Self { halves: [left, right], members }
    }

    pub(super) fn len(&self) -> usize {
        self.members.len()
    }

    pub(super) fn width(&self) -> usize {
        self.halves[0].nrows() + self.halves[1].nrows()
    }

    pub(super) fn map(&self, change: impl Fn(&Matrix) -> Matrix) -> Self {
        Self { halves: self.halves.each_ref().map(change), members: self.members }
    }

    /// The same points, moved near the origin, where expanded squares lose fewer digits.
    pub(super) fn centred(&self) -> Self {
        self.map(|half| {
            let (mut half, mean) = (half.clone(), half.column_mean());
            half.column_iter_mut().for_each(|mut column| column -= &mean);
            half
        })
    }

    /// One point, as a column.
    pub(super) fn point(&self, index: usize) -> Matrix {
        let member = self.members[index];
        stack(&[0, 1].map(|side| self.halves[side].columns(member[side] as usize, 1).into()))
    }

    /// Cuts full-width columns as the points are cut.
    pub(super) fn split(&self, columns: &Matrix) -> Halves {
        let (top, bottom) = (self.halves[0].nrows(), self.halves[1].nrows());
        [columns.rows(0, top).into(), columns.rows(top, bottom).into()]
    }

    /// The inner products with `columns`: for each half, a table of columns x vectors.
    pub(super) fn inner(&self, columns: &Matrix) -> Halves {
        let parts = self.split(columns);
        [0, 1].map(|side| transposed_product(&parts[side], &self.halves[side]))
    }

    /// Tables of `count` x vectors, for [`Self::sums`].
    pub(super) fn zeros(&self, count: usize) -> Halves {
        self.halves.each_ref().map(|half| Matrix::zeros(count, half.ncols()))
    }

    /// Weighted sums of the points, as columns, from the weight that each vector received.
    pub(super) fn sums(&self, weights: &Halves) -> Matrix {
        stack(&[0, 1].map(|side| product(&self.halves[side], &weights[side].transpose())))
    }
}

fn stack([top, bottom]: &Halves) -> Matrix {
    let mut stacked = top.clone().resize_vertically(top.nrows() + bottom.nrows(), 0.0);
    stacked.rows_mut(top.nrows(), bottom.nrows()).copy_from(bottom);
    stacked
}

/// A point's own values: the sum of its halves' columns.
#[inline]
pub(super) fn joined(tables: &Halves, member: [u32; 2]) -> impl Iterator<Item = f32> {
    let count = tables[0].nrows();
    let [left, right] =
        [0, 1].map(|side| &tables[side].as_slice()[member[side] as usize * count..][..count]);
    left.iter().zip(right).map(|(left, right)| left + right)
}

/// Adds a point's weights to both of its halves.
#[inline]
pub(super) fn spread(tables: &mut Halves, member: [u32; 2], weights: &[f32]) {
    for (table, vector) in tables.iter_mut().zip(member) {
        let totals = &mut table.as_mut_slice()[vector as usize * weights.len()..];
        totals.iter_mut().zip(weights).for_each(|(total, weight)| *total += weight);
    }
}

/// The place and value of the first smallest.
#[inline]
pub(super) fn least(values: impl Iterator<Item = f32>) -> (usize, f32) {
    values
        .enumerate()
        .fold((0, f32::INFINITY), |best, next| if next.1 < best.1 { next } else { best })
}
