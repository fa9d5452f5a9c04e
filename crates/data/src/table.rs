//! A file's bytes as rows of text cells.

use std::borrow::Cow;
use std::io::Read;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use serde::{Deserialize, Serialize};

use crate::{Error, Result};

/// Of a file, and of a gzipped file once unpacked.
const MOST_BYTES: usize = 256 << 20;
const MOST_ROWS: usize = 2_000_000;
const MOST_COLUMNS: usize = 50_000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SourceFile {
    pub name: String,
    #[serde(with = "serde_bytes")]
    pub bytes: Vec<u8>,
}

impl SourceFile {
    pub const MOST_BYTES: usize = MOST_BYTES;

    pub fn new(name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        Self { name: name.into(), bytes: bytes.into() }
    }

    /// Lets a caller refuse a file before reading it.
    pub fn check_size(name: &str, bytes: u64) -> Result<()> {
        if bytes > MOST_BYTES as u64 {
            let limit = MOST_BYTES >> 20;
            return Err(Error::in_file(name, format!("it is larger than the limit of {limit} MB")));
        }
        Ok(())
    }
}

pub(crate) fn unpack<'a>(name: &str, bytes: &'a [u8]) -> Result<Cow<'a, [u8]>> {
    let mut content = Cow::Borrowed(bytes);
    if bytes.starts_with(&[0x1f, 0x8b]) {
        let mut unpacked = Vec::new();
        flate2::read::MultiGzDecoder::new(bytes)
            .take(MOST_BYTES as u64 + 1)
            .read_to_end(&mut unpacked)
            .map_err(|cause| Error::in_file(name, format!("its gzip data is damaged ({cause})")))?;
        content = Cow::Owned(unpacked);
    }
    SourceFile::check_size(name, content.len() as u64)?;
    Ok(content)
}

/// Rows of cells in one buffer. Empty rows are left out, and the others keep their numbers.
#[derive(Clone, Debug, Default)]
pub struct Table {
    pub name: String,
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
    /// Reads delimited text, plain or gzipped.
    pub fn read(file: &SourceFile) -> Result<Self> {
        let bytes = unpack(&file.name, &file.bytes)?;
        let text = decode(&bytes);
        if text.contains('\0') {
            return Err(Error::in_file(
                &file.name,
                "it is not a text table; save it as CSV or TSV",
            ));
        }
        let mut table = Self { name: file.name.clone(), ..Self::default() };
        let mut reader = reader(text.as_bytes(), delimiter(&text));
        let mut record = csv::StringRecord::new();
        while reader.read_record(&mut record).map_err(|cause| table.error(cause.to_string()))? {
            // The reader reports where it resumed, which is before any blank lines that it skipped.
            let at = record.position().expect("a record that was read has a position");
            let skipped = text[at.byte() as usize..].bytes().take_while(|b| b"\r\n".contains(b));
            let line = at.line() as usize + skipped.filter(|&b| b == b'\n').count();
            let number = (line as u32).max(table.rows.last().map_or(1, |row| row.0 + 1));
            // The reader takes all that follows an unclosed quote as one cell.
            let raw = &text[at.byte() as usize..reader.position().byte() as usize];
            let spans_lines = record.as_slice().contains(['\n', '\r']);
            if spans_lines && raw.matches('"').count() % 2 == 1 {
                return Err(table.error("a quotation mark is never closed").at_row(number));
            }
            table.push(number, record.iter())?;
        }
        match table.rows.is_empty() {
            true => Err(table.error("it is empty")),
            false => Ok(table),
        }
    }

    fn push<'a>(&mut self, number: u32, cells: impl Iterator<Item = &'a str>) -> Result<()> {
        let first = self.ends.len();
        let mut filled = (first, self.text.len());
        for cell in cells {
            self.text.push_str(cell);
            self.ends.push(self.text.len() as u32);
            if !cell.trim_start().is_empty() {
                filled = (self.ends.len(), self.text.len());
            }
        }
        self.ends.truncate(filled.0);
        self.text.truncate(filled.1);
        if self.ends.len() - first > MOST_COLUMNS {
            let cause = format!("it has more than the limit of {MOST_COLUMNS} columns");
            return Err(self.error(cause).at_row(number));
        }
        if self.ends.len() > first {
            self.rows.push((number, self.ends.len() as u32));
        }
        if self.rows.len() > MOST_ROWS {
            return Err(self.error(format!("it has more than the limit of {MOST_ROWS} rows")));
        }
        Ok(())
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
        Error::in_file(&self.name, cause)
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
            cell => (cell.parse().or_else(|_| cell.replacen(',', ".", 1).parse()).ok())
                .filter(|number: &f64| number.is_finite()),
        }
    }

    pub fn error(&self, cause: impl Into<String>) -> Error {
        self.table.error(cause).at_row(self.number)
    }
}

fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    // ASCII tells the detector nothing, and it is slow.
    let telling = bytes.split_inclusive(|b| b"\n\t,;".contains(b)).filter(|cell| !cell.is_ascii());
    for cell in telling.take(1000) {
        detector.feed(cell, false);
    }
    detector.guess(None, Utf8Detection::Allow).decode(bytes).0
}

fn reader(text: &[u8], delimiter: u8) -> csv::Reader<&[u8]> {
    csv::ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .from_reader(text)
}

/// The delimiter that cuts the most of the first rows into equally many cells.
fn delimiter(text: &str) -> u8 {
    let agreeing_rows = |&delimiter: &u8| {
        let records = reader(text.as_bytes(), delimiter).into_byte_records().take(50).flatten();
        let widths: Vec<_> = records.map(|record| record.len()).filter(|&n| n > 1).collect();
        widths.iter().map(|a| widths.iter().filter(|&b| a == b).count()).max()
    };
    // On a tie the last wins: commas are the likeliest to be part of a cell.
    [b',', b';', b'\t'].into_iter().max_by_key(agreeing_rows).expect("there are candidates")
}
