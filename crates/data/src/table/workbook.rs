//! Excel workbooks (xlsx).

use std::collections::{BTreeMap, HashMap};
use std::fmt::Display;
use std::io::{self, Cursor, Read};

use calamine::{DataRef, Reader, SheetType, Xlsx};

use super::SourceFile;
use super::builder::Builder;
use super::source::MOST_BYTES;
use crate::{Error, Result};

type Workbook<'a> = Xlsx<Cursor<&'a [u8]>>;

pub fn read(bytes: &[u8], builder: &mut Builder) -> Result<()> {
    check_archive(bytes, builder)?;
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(|cause| damaged(builder, &cause))?;
    let sheets = workbook.sheets_metadata().to_vec();
    for sheet in sheets.iter().filter(|sheet| sheet.typ == SheetType::WorkSheet) {
        builder.begin(Some(&sheet.name))?;
        read_sheet(&mut workbook, &sheet.name, builder)?;
    }
    Ok(())
}

fn damaged(builder: &Builder, cause: &dyn Display) -> Error {
    // The cause may quote a whole cell.
    builder.error(format!("the workbook is damaged or cut short ({:.200})", cause.to_string()))
}

/// Unpacks every entry once to measure it, since the sizes that an archive declares may be false.
fn check_archive(bytes: &[u8], builder: &Builder) -> Result<()> {
    let mut archive =
        zip::ZipArchive::new(Cursor::new(bytes)).map_err(|cause| damaged(builder, &cause))?;
    if archive.index_for_name("[Content_Types].xml").is_none() {
        return Err(builder.error("it is a zip archive but no xlsx workbook; unpack it first"));
    }
    let mut total = 0_u64;
    for index in 0..archive.len() {
        let entry = archive.by_index(index).map_err(|cause| damaged(builder, &cause))?;
        SourceFile::check_size(builder.name(), total.saturating_add(entry.size()))?;
        total += io::copy(&mut entry.take(MOST_BYTES as u64 + 1 - total), &mut io::sink())
            .map_err(|cause| damaged(builder, &cause))?;
        SourceFile::check_size(builder.name(), total)?;
    }
    Ok(())
}

/// Streams the cells, so that one in a far corner costs no dense range.
fn read_sheet(workbook: &mut Workbook, name: &str, builder: &mut Builder) -> Result<()> {
    let merges = workbook.merge_cells_by_sheet_name(name).map_err(|e| damaged(builder, &e))?;
    let last_rows: HashMap<_, _> = merges.iter().map(|area| (area.start, area.end.0)).collect();
    let mut cells = workbook.worksheet_cells_reader(name).map_err(|e| damaged(builder, &e))?;
    // By column, each value with the last row that shows it: a merged cell counts in all its rows.
    let mut shown = BTreeMap::<u32, (DataRef, u32)>::new();
    let mut open_row = None;
    loop {
        let cell = cells.next_cell().map_err(|cause| damaged(builder, &cause))?;
        if cell.as_ref().is_some_and(|cell| *cell.get_value() == DataRef::Empty) {
            continue;
        }
        let next_row = cell.as_ref().map(|cell| cell.get_position().0);
        if let Some(row) = open_row.filter(|_| open_row != next_row) {
            for (&column, (value, _)) in &shown {
                builder.skip_to(column as usize);
                write(value, builder)?;
            }
            builder.end_row(row.saturating_add(1))?;
            shown.retain(|_, (_, last)| next_row.is_some_and(|next| next <= *last));
        }
        let Some(cell) = cell else { return Ok(()) };
        let (row, column) = cell.get_position();
        let last = last_rows.get(&(row, column)).map_or(row, |&last| last);
        shown.insert(column, (cell.get_value().clone(), last));
        open_row = next_row;
    }
}

fn write(value: &DataRef, builder: &mut Builder) -> Result<()> {
    match value {
        DataRef::SharedString(text) => builder.cell(text)?,
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => {
            builder.cell(text)?;
        }
        DataRef::Int(number) => builder.number(*number as f64),
        DataRef::Float(number) if number.fract() == 0.0 => builder.number(*number),
        // Excel shows 15 digits, and stores 0.3 as 0.30000000000000004 after a sum.
        DataRef::Float(number) => {
            builder.number(format!("{number:.14e}").parse().unwrap_or(*number));
        }
        DataRef::Bool(value) => builder.number(f64::from(*value)),
        DataRef::DateTime(date) if date.is_datetime() && (1.0..3e6).contains(&date.as_f64()) => {
            let (year, month, day, ..) = date.to_ymd_hms_milli();
            builder.cell(&format!("{year}-{month:02}-{day:02}"))?;
        }
        DataRef::DateTime(time) => builder.number(time.as_f64()),
        DataRef::Error(error) => builder.cell(&error.to_string())?,
        DataRef::Empty => builder.cell("")?,
    }
    Ok(())
}
