//! A labelled matrix: names across the top and down the side, numbers between.

use std::collections::HashSet;

use super::columns::Field;
use super::records::{Record, Records};
use super::{FileReport, check_pairs};
use crate::error::quoted;
use crate::names::{self, Vocabulary};
use crate::{Result, Row, Study, Table};

pub struct Grid<'a> {
    pub table: &'a Table,
    /// The heading of the column of names, if it has one.
    corner: &'a str,
    pub columns: Vec<&'a str>,
    /// Cell 0 is the name, and cell `c + 1` lies under `columns[c]`.
    pub rows: Vec<Row<'a>>,
}

impl<'a> Grid<'a> {
    pub fn read(table: &'a Table) -> Result<Self> {
        let mut rows = table.rows().skip_while(|row| row.width() < 2);
        let header = rows.next().ok_or_else(|| {
            table.error(
                "it has only one column; expected a list of links (microbe, disease) \
                 or a matrix with names across the top and down the side",
            )
        })?;
        let rows: Vec<_> = rows.collect();
        if rows.is_empty() {
            return Err(table.error("it has a header and no rows"));
        }
        if header.cells().all(|cell| matches!(cell, "0" | "1" | "0.0" | "1.0")) {
            return Err(header.error("expected names across the top, but found numbers"));
        }
        let mut cells =
            rows.iter().flat_map(|row| (1..row.width()).map(|c| row.number(c))).peekable();
        if cells.peek().is_some() && cells.all(|number| number.is_none()) {
            return Err(header.error(
                "expected a matrix of numbers below this row, \
                 or a list of links with the headings \"microbe\" and \"disease\"",
            ));
        }
        // R leaves out the corner cell.
        let first = usize::from(!rows.iter().all(|row| row.width() == header.width() + 1));
        let columns: Vec<_> = (first..header.width()).map(|column| header.name(column)).collect();
        if let Some(blank) = columns.iter().position(|name| name.trim().is_empty()) {
            return Err(header.error(format!("column {} has no name", blank + first + 1)));
        }
        check_pairs((rows.len(), "rows"), (columns.len(), "columns"))
            .map_err(|cause| table.error(cause))?;
        for row in &rows {
            if row.cell(0).is_empty() {
                return Err(row.error("the name in the first column is missing"));
            }
            if row.width() > columns.len() + 1 {
                let (found, named) = (row.width() - 1, columns.len());
                return Err(row.error(format!("it has {found} values under {named} names")));
            }
        }
        Ok(Self { table, corner: if first == 1 { header.cell(0) } else { "" }, columns, rows })
    }

    pub fn row_names(&self) -> impl Iterator<Item = &'a str> + Clone {
        self.rows.iter().map(|row| row.name(0))
    }

    pub fn has_same_names_on_both_sides(&self) -> bool {
        let across: HashSet<_> = self.columns.iter().map(|name| names::key(name)).collect();
        let shared = self.row_names().filter(|name| across.contains(&names::key(name))).count();
        shared * 2 > self.rows.len().max(self.columns.len())
    }

    pub fn read_links(&self, records: &mut Records, vocabulary: &Vocabulary) -> Result<FileReport> {
        let transposed = self.has_diseases_in_rows(vocabulary);
        let (down, across) = match transposed {
            true => (&mut records.diseases, &mut records.microbes),
            false => (&mut records.microbes, &mut records.diseases),
        };
        let down: Vec<_> = self.row_names().map(|name| down.intern(name, "")).collect();
        let across: Vec<_> = self.columns.iter().map(|name| across.intern(name, "")).collect();
        let study = records.study(Study { source: self.table.name.clone(), ..Study::default() });
        for (row, &side) in self.rows.iter().zip(&down) {
            for (column, &top) in across.iter().enumerate() {
                if link_value(row, column + 1, self.columns[column])? {
                    let (microbe, disease) = if transposed { (top, side) } else { (side, top) };
                    records.rows.push(Record { microbe, disease, study, direction: None });
                }
            }
        }
        let bare: Vec<_> =
            self.rows.iter().filter(|row| row.width() == 1).map(|row| row.number).collect();
        records.note_rows(self.table, &bare, "a name with no values, kept as having no links");
        let side = if transposed { "diseases" } else { "microbes" };
        Ok(FileReport {
            name: self.table.name.clone(),
            read_as: format!("a matrix of links, {side} in rows"),
            rows: self.rows.len(),
        })
    }

    fn has_diseases_in_rows(&self, vocabulary: &Vocabulary) -> bool {
        let is_disease = |name: &&str| vocabulary.ontology.knows(name);
        let down = self.row_names().filter(is_disease).count();
        let across = self.columns.iter().copied().filter(is_disease).count();
        down > across || down == across && Field::of(self.corner) == Some(Field::Disease)
    }
}

/// The number in a cell; a blank one is 0.
pub fn value(row: &Row, column: usize, heading: &str) -> Result<f64> {
    row.number(column).or_else(|| row.cell(column).is_empty().then_some(0.0)).ok_or_else(|| {
        let (cell, heading) = (quoted(row.cell(column)), quoted(heading));
        row.error(format!("{cell} under {heading} is not a number"))
    })
}

pub fn link_value(row: &Row, column: usize, heading: &str) -> Result<bool> {
    match value(row, column, heading)? {
        0.0 => Ok(false),
        1.0 => Ok(true),
        _ => {
            let (cell, heading) = (quoted(row.cell(column)), quoted(heading));
            Err(row.error(format!("{cell} under {heading} is neither 1 (a link) nor 0 (none)")))
        }
    }
}
