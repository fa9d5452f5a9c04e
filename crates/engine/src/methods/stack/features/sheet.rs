//! The features of some pairs, a column at a time.

use std::ops::Range;

use commensal_data::Pair;

use crate::methods::Driver;
use crate::methods::stack::table::Table;

/// A microbe, and its pairs as runs of consecutive diseases, which can be worked on as slices.
pub type Runs = (usize, Vec<Range<usize>>);

/// Of sorted pairs.
pub fn by_microbe(pairs: &[Pair]) -> Vec<Runs> {
    let of_microbe = |pairs: &[Pair]| {
        let runs = pairs.chunk_by(|a, b| a.disease.index() + 1 == b.disease.index());
        let runs = runs.map(|run| run[0].disease.index()..run[0].disease.index() + run.len());
        (pairs[0].microbe.index(), runs.collect())
    };
    pairs.chunk_by(|a, b| a.microbe == b.microbe).map(of_microbe).collect()
}

/// The pairs of one block of microbes, and the columns written for them so far.
pub struct Sheet<'a> {
    microbes: &'a [Runs],
    diseases: usize,
    columns: &'a mut Columns,
    written: usize,
}

#[derive(Default)]
pub struct Columns {
    pub values: Vec<Vec<f32>>,
    /// None for a column that only gives the others their context.
    pub drivers: Vec<Option<Driver>>,
}

impl<'a> Sheet<'a> {
    /// The pairs' features go below what `columns` holds.
    pub fn new(microbes: &'a [Runs], diseases: usize, columns: &'a mut Columns) -> Self {
        Self { microbes, diseases, columns, written: 0 }
    }

    /// A column from a function of the disease, which is made once for each microbe.
    pub fn pair<F: Fn(usize) -> f32>(
        &mut self,
        driver: impl Into<Option<Driver>>,
        of_microbe: impl Fn(usize) -> F,
    ) {
        let (microbes, column) = self.next(driver.into());
        for (microbe, runs) in microbes {
            let value = of_microbe(*microbe);
            runs.iter().for_each(|run| column.extend(run.clone().map(&value)));
        }
    }

    pub fn microbe(&mut self, driver: impl Into<Option<Driver>>, value: impl Fn(usize) -> f32) {
        self.pair(driver, |microbe| {
            let own = value(microbe);
            move |_| own
        });
    }

    pub fn disease(&mut self, values: &[f32]) {
        let (microbes, column) = self.next(None);
        microbes.iter().for_each(|(_, runs)| copy(values, runs, column));
    }

    /// A column from each microbe's row over all diseases, which `fill` gets as zeros.
    pub fn rows(&mut self, driver: Driver, mut fill: impl FnMut(usize, &mut [f32])) {
        let mut row = vec![0.0; self.diseases];
        let (microbes, column) = self.next(Some(driver));
        for (microbe, runs) in microbes {
            row.fill(0.0);
            fill(*microbe, &mut row);
            copy(&row, runs, column);
        }
    }

    /// A column for each set of diseases, side by side, in a table like that of [`Sheet::block`].
    pub fn table(&mut self, driver: Driver, table: &Table) {
        for first in (0..table.0.nrows()).step_by(self.diseases) {
            let (microbes, column) = self.next(Some(driver));
            for (row, (_, runs)) in microbes.iter().enumerate() {
                copy(&table.row(row)[first..], runs, column);
            }
        }
    }

    /// A table with a row for each of the block's microbes.
    pub fn block(&self, width: usize, mut fill: impl FnMut(usize, &mut [f32])) -> Table {
        Table::filled(self.microbes.len(), width, |row, cells| fill(self.microbes[row].0, cells))
    }

    fn next(&mut self, driver: Option<Driver>) -> (&'a [Runs], &mut Vec<f32>) {
        if self.written == self.columns.values.len() {
            self.columns.values.push(Vec::new());
            self.columns.drivers.push(driver);
        }
        self.written += 1;
        (self.microbes, &mut self.columns.values[self.written - 1])
    }
}

fn copy(row: &[f32], runs: &[Range<usize>], column: &mut Vec<f32>) {
    runs.iter().for_each(|run| column.extend_from_slice(&row[run.clone()]));
}
