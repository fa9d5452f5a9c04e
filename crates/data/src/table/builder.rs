//! Collects a file's tables, and holds every format to the same limits.

use std::fmt::Write;

use super::source::MOST_BYTES;
use super::{Table, UNNAMED};
use crate::{Error, Result};

pub const MOST_COLUMNS: usize = 50_000;
pub const MOST_ROWS: usize = 2_000_000;
/// Of all the tables of a file, blank cells included.
pub const MOST_CELLS: usize = 100_000_000;
const MOST_TABLES: usize = 1000;

pub struct Builder {
    finished: Vec<Table>,
    table: Table,
    /// Cells so far, in all tables.
    cells: usize,
    /// Text of the ended rows, with the blanks that were dropped: a workbook may repeat a long one freely.
    bytes: usize,
}

impl Builder {
    pub fn new(name: &str) -> Self {
        let table = Table { name: name.to_owned(), ..Table::default() };
        Self { finished: Vec::new(), table, cells: 0, bytes: 0 }
    }

    /// Ends the table in hand. Rows and errors now belong to `part`.
    pub fn begin(&mut self, part: Option<&str>) -> Result<()> {
        let name = self.table.name.clone();
        // A part is chosen by its name, and an answer has no outer spaces.
        let part = part.map(str::trim).map(|part| if part.is_empty() { UNNAMED } else { part });
        let next = Table { name, part: part.map(str::to_owned), ..Table::default() };
        let table = std::mem::replace(&mut self.table, next);
        if !table.rows.is_empty() {
            self.finished.push(table);
        }
        self.check(self.finished.len(), MOST_TABLES, "tables")
    }

    pub fn finish(mut self) -> Result<Vec<Table>> {
        self.begin(None)?;
        match self.finished.is_empty() {
            true => Err(self.error("it is empty")),
            false => Ok(self.finished),
        }
    }

    pub fn name(&self) -> &str {
        &self.table.name
    }

    pub fn error(&self, cause: impl Into<String>) -> Error {
        self.table.error(cause)
    }

    pub fn check(&self, count: usize, most: usize, things: &str) -> Result<()> {
        (count <= most)
            .ok_or_else(|| self.error(format!("it has more than the limit of {most} {things}")))
    }

    /// Refuses a table by its declared size, before any work is spent on it.
    pub fn check_shape(&self, rows: usize, columns: usize) -> Result<()> {
        self.check(rows, MOST_ROWS, "rows")?;
        self.check(columns, MOST_COLUMNS, "columns")?;
        self.check(rows.saturating_mul(columns).saturating_add(self.cells), MOST_CELLS, "cells")
    }

    /// Adds cells that lie side by side in `text`, and end at `ends`.
    pub fn cells(&mut self, text: &str, ends: &[usize]) {
        let start = self.table.text.len();
        self.table.text.push_str(text);
        self.table.ends.extend(ends.iter().map(|end| (start + end) as u32));
    }

    pub fn cell(&mut self, text: &str) -> Result<()> {
        // With a NUL in a name, an exported table would be taken for binary data.
        if text.contains('\0') {
            return self.cell(&text.replace('\0', ""));
        }
        self.check(self.bytes + self.open_text() + text.len(), MOST_BYTES, "bytes of text")?;
        self.cells(text, &[text.len()]);
        Ok(())
    }

    /// The shortest text that reads back as `value`.
    pub fn number(&mut self, value: f64) {
        let text = &mut self.table.text;
        if value == 0.0 {
            text.push('0');
        } else if (1e-5..1e16).contains(&value.abs()) {
            write!(text, "{value}").expect("a string takes any text");
        } else {
            write!(text, "{value:e}").expect("a string takes any text");
        }
        self.table.ends.push(text.len() as u32);
    }

    /// Adds blank cells until the next one falls in `column`.
    pub fn skip_to(&mut self, column: usize) {
        let cells = (self.row_start() + column).max(self.table.ends.len());
        self.table.ends.resize(cells, self.table.text.len() as u32);
    }

    /// Drops the row's last cells while they are blank, and the row if none is left.
    pub fn end_row(&mut self, number: u32) -> Result<()> {
        let first = self.row_start();
        let width = self.table.ends.len() - first;
        self.cells += width;
        self.bytes += self.open_text();
        let Table { text, ends, rows, .. } = &mut self.table;
        let start = first.checked_sub(1).map_or(0, |previous| ends[previous]);
        let filled = start + text[start as usize..].trim_end().len() as u32;
        if filled > start {
            let last = first + ends[first..].partition_point(|&end| end < filled);
            text.truncate(ends[last] as usize);
            ends.truncate(last + 1);
            rows.push((number, ends.len() as u32));
        } else {
            text.truncate(start as usize);
            ends.truncate(first);
        }
        self.check(width, MOST_COLUMNS, "columns").map_err(|error| error.at_row(number))?;
        self.check(self.table.rows.len(), MOST_ROWS, "rows")?;
        self.check(self.cells, MOST_CELLS, "cells")?;
        self.check(self.bytes, MOST_BYTES, "bytes of text")
    }

    /// The bytes of the row in hand.
    fn open_text(&self) -> usize {
        let start = self.row_start().checked_sub(1).map_or(0, |last| self.table.ends[last]);
        self.table.text.len() - start as usize
    }

    fn row_start(&self) -> usize {
        self.table.rows.last().map_or(0, |row| row.1 as usize)
    }
}
