//! A file's bytes as rows of text cells.

mod builder;
mod delimited;
mod dialect;
mod json;
mod mat;
mod source;
mod workbook;

use self::builder::Builder;
use self::source::Content;
pub use self::source::SourceFile;
pub(crate) use self::source::unpack;
use crate::error::quoted;
use crate::{Error, Result};

/// Stands for a blank name among the choices of a question.
pub(crate) const UNNAMED: &str = "unnamed";

/// Rows of cells in one buffer. Empty rows are left out, and the others keep their numbers.
///
/// JSON records have their keys as the first row. A MAT variable has no header, and a vector of
/// names is one column whichever way it lay.
#[derive(Clone, Debug, Default)]
pub struct Table {
    /// Of the file.
    pub name: String,
    /// The sheet, the MAT variable, or the key of a JSON array.
    pub part: Option<String>,
    text: String,
    /// Where each cell ends in `text`.
    ends: Vec<u32>,
    /// Each row's number in the file, and where its cells end in `ends`.
    rows: Vec<(u32, u32)>,
}

#[derive(Clone, Copy, Debug)]
pub struct Row<'a> {
    table: &'a Table,
    /// As the user's editor counts it, from 1.
    pub number: u32,
    first: usize,
    end: usize,
}

impl Table {
    /// Every table of a file, in order: at least one, and none empty.
    pub fn read_all(file: &SourceFile) -> Result<Vec<Self>> {
        let bytes = unpack(&file.name, &file.bytes)?;
        let mut builder = Builder::new(&file.name);
        match Content::of(&bytes).map_err(|cause| builder.error(cause))? {
            Content::Workbook => workbook::read(&bytes, &mut builder)?,
            Content::Mat => mat::read(&bytes, &mut builder)?,
            Content::Json(text) => json::read(&text, &mut builder)?,
            Content::Delimited(text) => delimited::read(&text, &mut builder)?,
        }
        builder.finish()
    }

    /// The table of a file that must hold just one.
    pub fn read(file: &SourceFile) -> Result<Self> {
        <[Self; 1]>::try_from(Self::read_all(file)?).map(|[table]| table).map_err(|tables| {
            let cause = format!("it holds {} tables, where one is expected", tables.len());
            Error::in_file(&file.name, cause)
        })
    }

    pub fn rows(&self) -> impl ExactSizeIterator<Item = Row<'_>> + Clone {
        (0..self.rows.len()).map(|index| Row {
            table: self,
            number: self.rows[index].0,
            first: index.checked_sub(1).map_or(0, |previous| self.rows[previous].1 as usize),
            end: self.rows[index].1 as usize,
        })
    }

    pub fn error(&self, cause: impl Into<String>) -> Error {
        match &self.part {
            Some(part) => Error::in_file(&format!("{}, {}", self.name, quoted(part)), cause),
            None => Error::in_file(&self.name, cause),
        }
    }
}

impl<'a> Row<'a> {
    /// Up to the last cell that is not blank.
    pub fn width(&self) -> usize {
        self.end - self.first
    }

    /// Exactly as typed; empty past the end of the row.
    #[inline]
    pub fn typed(&self, column: usize) -> &'a str {
        let (cell, ends) = (self.first + column, &self.table.ends);
        if cell >= self.end {
            return "";
        }
        let start = cell.checked_sub(1).map_or(0, |previous| ends[previous]);
        &self.table.text[start as usize..ends[cell] as usize]
    }

    /// Without outer spaces.
    #[inline]
    pub fn cell(&self, column: usize) -> &'a str {
        self.typed(column).trim()
    }

    /// As typed, less the apostrophe with which an export keeps it from being a formula.
    pub fn name(&self, column: usize) -> &'a str {
        crate::export::unguarded(self.typed(column))
    }

    pub fn cells(&self) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
        let row = *self;
        (0..self.width()).map(move |column| row.cell(column))
    }

    /// A finite number, with a decimal point or a decimal comma.
    #[inline]
    pub fn number(&self, column: usize) -> Option<f64> {
        match self.cell(column) {
            "0" | "0.0" => Some(0.0),
            cell => number(cell),
        }
    }

    pub fn error(&self, cause: impl Into<String>) -> Error {
        self.table.error(cause).at_row(self.number)
    }
}

pub(crate) fn number(cell: &str) -> Option<f64> {
    // Most cells that are not numbers are names, which should cost no allocation.
    if !cell.starts_with(|c: char| c.is_ascii_digit() || matches!(c, '-' | '+' | '.' | ',')) {
        return None;
    }
    (cell.parse().or_else(|_| cell.replacen(',', ".", 1).parse()).ok())
        .filter(|number: &f64| number.is_finite())
}
