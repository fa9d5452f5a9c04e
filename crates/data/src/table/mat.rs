//! MATLAB files of version 5, which `save` writes up to its option `-v7`.
//!
//! The crates for this format either read no cell arrays or unpack without a limit.

mod element;

use std::io::Read;

use self::element::{COMPRESSED, Element, Elements, MATRIX};
use super::SourceFile;
use super::builder::Builder;
use super::source::MOST_BYTES;
use crate::{Error, Result};

const HEADER_BYTES: usize = 128;
/// Of cells within cells, and of structures within structures.
const DEEPEST: usize = 8;

const CELL: u8 = 1;
const STRUCTURE: u8 = 2;
const CHARACTERS: u8 = 4;
const SPARSE: u8 = 5;
const DOUBLE: u8 = 6;
const UINT64: u8 = 15;
const COMPLEX: usize = 0x800;

/// Why reading stopped.
enum Stop {
    Damaged,
    Refused(Error),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Refused(error)
    }
}

type Step<T = ()> = std::result::Result<T, Stop>;

fn intact<T>(value: Option<T>) -> Step<T> {
    value.ok_or(Stop::Damaged)
}

pub fn read(bytes: &[u8], builder: &mut Builder) -> Result<()> {
    let big_endian = bytes[HEADER_BYTES - 1] == b'I';
    match variables(Elements { bytes: &bytes[HEADER_BYTES..], big_endian }, builder) {
        Ok(true) => Ok(()),
        Ok(false) => Err(builder.error(
            "it holds no matrix or cell array; convert tables and strings with table2cell or cellstr",
        )),
        Err(Stop::Damaged) => Err(builder.error("the MAT file is damaged or cut short")),
        Err(Stop::Refused(error)) => Err(error),
    }
}

/// Whether any variable was of a kind that is read.
fn variables(mut file: Elements, builder: &mut Builder) -> Step<bool> {
    let (mut total, mut any) = (0, false);
    while !file.bytes.is_empty() {
        builder.begin(None)?;
        let mut element = intact(file.take())?;
        let mut unpacked = Vec::new();
        if element.kind == COMPRESSED {
            let decoder = flate2::bufread::ZlibDecoder::new(element.content.bytes);
            let room = (MOST_BYTES + 1 - total) as u64;
            total += intact(decoder.take(room).read_to_end(&mut unpacked).ok())?;
            SourceFile::check_size(builder.name(), total as u64)?;
            element = intact(Elements { bytes: &unpacked, ..file }.take())?;
        }
        // MATLAB keeps the inner state of its objects in a variable without a name.
        if let Some(array) = Array::new(element)?.filter(|array| !array.name.is_empty()) {
            array.write_as(&String::from_utf8_lossy(array.name), 0, builder)?;
            any = true;
        }
    }
    Ok(any)
}

/// Values lie column by column.
#[derive(Clone, Copy)]
struct Array<'a> {
    class: u8,
    rows: usize,
    columns: usize,
    name: &'a [u8],
    data: Elements<'a>,
}

impl<'a> Array<'a> {
    /// `None` for what is no table: empty, complex or many-dimensional arrays, and objects.
    fn new(element: Element<'a>) -> Step<Option<Self>> {
        let mut data = element.content;
        if element.kind != MATRIX || data.bytes.is_empty() {
            return Ok(None);
        }
        let flags = intact(intact(data.take())?.count(0))?;
        let class = flags as u8;
        if !matches!(class, CELL | STRUCTURE | CHARACTERS..=UINT64) || flags & COMPLEX != 0 {
            return Ok(None);
        }
        let size = intact(data.take())?;
        let (rows, columns) = (intact(size.count(0))?, intact(size.count(1))?);
        let name = intact(data.take())?.content.bytes;
        let is_table = rows > 0 && columns > 0 && size.count(2).is_none();
        Ok(is_table.then_some(Self { class, rows, columns, name, data }))
    }

    fn write_as(self, part: &str, depth: usize, builder: &mut Builder) -> Step {
        builder.begin(Some(part))?;
        match self.class {
            STRUCTURE => self.write_fields(part, depth, builder),
            CELL => self.write_cells(builder),
            CHARACTERS => self.write_lines(builder),
            SPARSE => self.write_sparse(builder),
            _ => self.write_numbers(builder),
        }
    }

    /// Each field of a single structure is a table, named as in `data.links`.
    fn write_fields(mut self, part: &str, depth: usize, builder: &mut Builder) -> Step {
        if (self.rows, self.columns) != (1, 1) || depth == DEEPEST {
            return Ok(());
        }
        let length = intact(intact(self.data.take())?.count(0))?;
        for name in intact(self.data.take())?.content.bytes.chunks(length.max(1)) {
            if let Some(field) = Array::new(intact(self.data.take())?)? {
                let name = String::from_utf8_lossy(name);
                let part = format!("{part:.200}.{}", name.trim_end_matches('\0'));
                field.write_as(&part, depth + 1, builder)?;
            }
        }
        Ok(())
    }

    fn write_numbers(mut self, builder: &mut Builder) -> Step {
        let values = intact(self.data.take())?;
        write_grid(self.rows, self.columns, builder, |row, column, builder| {
            builder.number(intact(values.number(column * self.rows + row))?);
            Ok(())
        })
    }

    fn write_sparse(mut self, builder: &mut Builder) -> Step {
        builder.check_shape(self.rows, self.columns)?;
        let mut take = || intact(self.data.take());
        let (row_of, starts, mut values) = (take()?, take()?, take()?);
        // MATLAB tags the bytes of a logical sparse matrix as doubles.
        if values.content.bytes.len() == intact(starts.count(self.columns))? {
            values.kind = 2;
        }
        let entries = |column| Some(starts.count(column)?..starts.count(column + 1)?);
        let mut left: Vec<_> = intact((0..self.columns).map(entries).collect())?;
        write_grid(self.rows, self.columns, builder, |row, column, builder| {
            let entry = left[column].start;
            if left[column].is_empty() || row_of.count(entry) != Some(row) {
                builder.number(0.0);
            } else {
                builder.number(intact(values.number(entry))?);
                left[column].start += 1;
            }
            Ok(())
        })?;
        // Entries are left over only if they were out of order or out of range.
        left.iter().all(|entries| entries.is_empty()).ok_or(Stop::Damaged)
    }

    /// A name a row, padded with spaces.
    fn write_lines(mut self, builder: &mut Builder) -> Step {
        let units = intact(self.data.take())?.units();
        write_grid(self.rows, 1, builder, |row, _, builder| {
            let line: Vec<_> = units.iter().skip(row).step_by(self.rows).copied().collect();
            Ok(builder.cell(String::from_utf16_lossy(&line).trim_end_matches([' ', '\0']))?)
        })
    }

    fn write_cells(mut self, builder: &mut Builder) -> Step {
        let (rows, columns) =
            if self.rows == 1 { (self.columns, 1) } else { (self.rows, self.columns) };
        builder.check_shape(rows, columns)?;
        let cells: Vec<_> = intact((0..rows * columns).map(|_| self.data.take()).collect())?;
        write_grid(rows, columns, builder, |row, column, builder| {
            write_cell(cells[column * rows + row], builder)
        })
    }
}

/// Text or a single number, perhaps within more cells. Anything else is blank.
fn write_cell(mut element: Element, builder: &mut Builder) -> Step {
    for _ in 0..DEEPEST {
        let Some(mut array) = Array::new(element)? else { break };
        match (array.class, array.rows, array.columns) {
            (CELL, 1, 1) => element = intact(array.data.take())?,
            (CHARACTERS, 1, _) => {
                let units = intact(array.data.take())?.units();
                return Ok(builder.cell(&String::from_utf16_lossy(&units))?);
            }
            (DOUBLE..=UINT64, 1, 1) => {
                builder.number(intact(intact(array.data.take())?.number(0))?);
                return Ok(());
            }
            _ => break,
        }
    }
    Ok(builder.cell("")?)
}

fn write_grid(
    rows: usize,
    columns: usize,
    builder: &mut Builder,
    mut write: impl FnMut(usize, usize, &mut Builder) -> Step,
) -> Step {
    builder.check_shape(rows, columns)?;
    for row in 0..rows {
        (0..columns).try_for_each(|column| write(row, column, builder))?;
        builder.end_row(row as u32 + 1)?;
    }
    Ok(())
}
