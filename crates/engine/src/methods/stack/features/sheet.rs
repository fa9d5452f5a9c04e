//! The features of some pairs, a column at a time.

use std::ops::Range;

use commensal_data::Pair;

use crate::methods::Driver;
use crate::methods::stack::table::Table;

/// The pairs of one block of microbes, and the columns written for them so far.
pub struct Sheet<'a> {
    microbes: Range<usize>,
    diseases: usize,
    pairs: &'a [Pair],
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
    /// `pairs` are sorted, and not empty. Their features go below what `columns` holds.
    pub fn new(pairs: &'a [Pair], diseases: usize, columns: &'a mut Columns) -> Self {
        let microbes = pairs[0].microbe.index()..pairs[pairs.len() - 1].microbe.index() + 1;
        Self { microbes, diseases, pairs, columns, written: 0 }
    }

    /// A column from each pair's microbe and disease.
    pub fn pair(&mut self, driver: impl Into<Option<Driver>>, value: impl Fn(usize, usize) -> f32) {
        if self.written == self.columns.values.len() {
            self.columns.values.push(Vec::new());
            self.columns.drivers.push(driver.into());
        }
        let values =
            self.pairs.iter().map(|pair| value(pair.microbe.index(), pair.disease.index()));
        self.columns.values[self.written].extend(values);
        self.written += 1;
    }

    pub fn microbe(&mut self, driver: impl Into<Option<Driver>>, value: impl Fn(usize) -> f32) {
        let (first, values) =
            (self.microbes.start, Vec::from_iter(self.microbes.clone().map(value)));
        self.pair(driver, |microbe, _| values[microbe - first]);
    }

    pub fn disease(&mut self, values: &[f32]) {
        self.pair(None, |_, disease| values[disease]);
    }

    /// A column from each microbe's row over all diseases, which `fill` gets as zeros.
    pub fn rows(&mut self, driver: Driver, fill: impl FnMut(usize, &mut [f32])) {
        self.table(driver, &self.block(self.diseases, fill));
    }

    /// A column from a table with a row for each of the block's microbes.
    pub fn table(&mut self, driver: Driver, table: &Table) {
        let first = self.microbes.start;
        self.pair(driver, |microbe, disease| table.get(microbe - first, disease));
    }

    /// A table with a row for each of the block's microbes.
    pub fn block(&self, width: usize, mut fill: impl FnMut(usize, &mut [f32])) -> Table {
        Table::filled(self.microbes.len(), width, |row, cells| {
            fill(self.microbes.start + row, cells);
        })
    }
}
