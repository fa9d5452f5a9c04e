//! Operations that pick rows. Each scatter is sorted into a gather, so that no back end needs atomics.

use super::{
    Device, Tensor,
    backend::{Kernel, Output, PairDots, SparseProduct},
    device::Array,
};

/// A constant sparse matrix on a device.
#[derive(Clone)]
pub struct Sparse {
    rows: usize,
    columns: usize,
    by_row: Array,
    by_column: Array,
    values: Array,
}

/// The cells of a sparse matrix whose values change, or are learnt.
#[derive(Clone)]
pub struct Pattern {
    rows: usize,
    columns: usize,
    cells: Array,
    by_row: Array,
    by_column: Array,
}

impl Device {
    /// From (row, column) in any order, which is then the order of their values.
    pub fn pattern(&self, rows: usize, columns: usize, cells: &[(u32, u32)]) -> Pattern {
        assert_within(cells, rows, columns);
        let words: Vec<_> = cells.iter().map(|&(row, column)| [row, column]).collect();
        Pattern {
            rows,
            columns,
            cells: self.upload(cells.len(), 2, words.as_flattened()),
            by_row: self.sorted(rows, cells.iter().copied()),
            by_column: self.sorted(columns, cells.iter().map(swap)),
        }
    }

    /// The matrix whose product picks these rows out of `of`. They may repeat.
    pub fn picker(&self, of: usize, rows: &[u32]) -> Sparse {
        let entries: Vec<_> = (0..).zip(rows).map(|(place, &row)| (place, row, 1.0)).collect();
        self.sparse(rows.len(), of, &entries)
    }

    /// From (row, column, value) in any order. Repeats add up.
    pub fn sparse(&self, rows: usize, columns: usize, entries: &[(u32, u32, f32)]) -> Sparse {
        let (cells, values): (Vec<_>, Vec<_>) =
            entries.iter().map(|&(row, column, value)| ((row, column), value)).unzip();
        assert_within(&cells, rows, columns);
        Sparse {
            rows,
            columns,
            by_row: self.sorted(rows, cells.iter().copied()),
            by_column: self.sorted(columns, cells.iter().map(swap)),
            values: self.upload(values.len(), 1, &values),
        }
    }

    /// Sorts (row, source) cells into a [`SparseProduct::pattern`]. A cell's slot is its place in `cells`.
    fn sorted(
        &self,
        rows: usize,
        cells: impl ExactSizeIterator<Item = (u32, u32)> + Clone,
    ) -> Array {
        let mut words = vec![0u32; rows + 1 + 2 * cells.len()];
        cells.clone().for_each(|(row, _)| words[row as usize + 1] += 2);
        // Word r + 1 starts at row r's beginning, and filling the row moves it on to its end.
        let mut next = rows as u32 + 1;
        for word in &mut words[..=rows] {
            next += std::mem::replace(word, next);
        }
        for (slot, (row, source)) in cells.enumerate() {
            let at = words[row as usize + 1] as usize;
            words[row as usize + 1] += 2;
            (words[at], words[at + 1]) = (source, slot as u32);
        }
        self.upload(words.len(), 1, &words)
    }
}

impl Sparse {
    pub fn transposed(&self) -> Self {
        let Self { rows, columns, by_row, by_column, values } = self.clone();
        Self { rows: columns, columns: rows, by_row: by_column, by_column: by_row, values }
    }

    pub fn product(&self, dense: &Tensor) -> Tensor {
        assert_eq!(self.columns, dense.rows(), "inner lengths of a product");
        let kernel = product(&self.by_row, &self.values, dense.value());
        let value = self.values.compute((self.rows, dense.columns()), kernel);
        let matrix = self.clone();
        Tensor::derived(value, &[dense], move |inputs, _, gradient| {
            inputs[0].receive_from(product(&matrix.by_column, &matrix.values, gradient));
        })
    }
}

impl Tensor {
    /// The given rows, which may repeat.
    pub fn gather(&self, rows: &[u32]) -> Self {
        self.device().picker(self.rows(), rows).product(self)
    }

    /// A column: for each pair, the dot product of a row of this tensor and a row of `right`.
    pub fn pair_dots(&self, right: &Self, pairs: &[(u32, u32)]) -> Self {
        self.device().pattern(self.rows(), right.rows(), pairs).dots(self, right)
    }
}

impl Pattern {
    /// A column: for each cell, the dot product of its row of `left` and its column's row of `right`.
    pub fn dots(&self, left: &Tensor, right: &Tensor) -> Tensor {
        assert_eq!((left.rows(), right.rows()), (self.rows, self.columns), "rows to be paired");
        assert_eq!(left.columns(), right.columns(), "widths of paired rows");
        let kernel = dots(&self.cells, left.value(), right.value());
        let value = self.cells.compute((self.cells.rows, 1), kernel);
        let Self { by_row, by_column, .. } = self.clone();
        Tensor::derived(value, &[left, right], move |inputs, _, gradient| {
            inputs[0].receive_from(product(&by_row, gradient, inputs[1].value()));
            inputs[1].receive_from(product(&by_column, gradient, inputs[0].value()));
        })
    }

    /// The sparse matrix that has `values` in these cells, row after row, times `dense`.
    pub fn product(&self, values: &Tensor, dense: &Tensor) -> Tensor {
        let values = values.reshape(1);
        assert_eq!(values.rows(), self.cells.rows, "values of a sparse matrix");
        assert_eq!(self.columns, dense.rows(), "inner lengths of a product");
        let kernel = product(&self.by_row, values.value(), dense.value());
        let value = self.cells.compute((self.rows, dense.columns()), kernel);
        let Self { cells, by_column, .. } = self.clone();
        Tensor::derived(value, &[&values, dense], move |inputs, _, gradient| {
            inputs[0].receive_from(dots(&cells, gradient, inputs[1].value()));
            inputs[1].receive_from(product(&by_column, inputs[0].value(), gradient));
        })
    }
}

fn dots(pairs: &Array, left: &Array, right: &Array) -> impl Fn(Output) -> Kernel + use<> {
    let (width, [pairs, left, right]) = (left.columns, [pairs, left, right].map(Array::buffer));
    move |out| Kernel::PairDots(PairDots { pairs, left, right, width, out })
}

fn product(pattern: &Array, values: &Array, dense: &Array) -> impl Fn(Output) -> Kernel + use<> {
    let [pattern, values, dense] = [pattern, values, dense].map(Array::buffer);
    move |out| Kernel::SparseProduct(SparseProduct { pattern, values, dense, out })
}

fn swap(&(row, column): &(u32, u32)) -> (u32, u32) {
    (column, row)
}

/// A GPU would read a stray index without complaint.
fn assert_within(cells: &[(u32, u32)], rows: usize, columns: usize) {
    let within = |&(row, column): &(u32, u32)| (row as usize) < rows && (column as usize) < columns;
    assert!(cells.iter().all(within), "an index lies outside {rows} by {columns}");
}
