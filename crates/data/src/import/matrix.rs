//! A matrix of numbers, with or without names across the top and down the side.

use std::borrow::Cow;
use std::collections::HashSet;

use super::clues::{Profile, side_named, side_of_all};
use super::columns::Field;
use super::question::Part;
use super::records::{Record, Records};
use super::values::{Threshold, is_missing, is_undefined};
use super::{FileReport, Side, check_pairs};
use crate::names::{self, Vocabulary};
use crate::{Result, Row};

pub struct Grid<'a> {
    pub part: Part<'a>,
    /// The heading of the column of names, if it has one.
    corner: &'a str,
    pub rows: Vec<Row<'a>>,
    /// Which cell of a row holds each column.
    pub cells: Vec<usize>,
    pub down: Vec<Cow<'a, str>>,
    pub across: Vec<Cow<'a, str>>,
}

impl<'a> Grid<'a> {
    pub fn named(part: Part<'a>, profile: &Profile<'a>, vocabulary: &Vocabulary) -> Result<Self> {
        let (table, header) = (part.table, profile.top);
        let rows: Vec<_> = table.rows().filter(|row| row.number > header.number).collect();
        if rows.is_empty() {
            return Err(table.error("it has a header and no rows"));
        }
        if lacks_row_names(&header, &rows) {
            return Self::named_across(part, header, rows);
        }
        // R leaves out the corner cell.
        let shift = usize::from(rows.iter().all(|row| row.width() == header.width() + 1));
        let heading = |cell: usize| cell.checked_sub(shift).map_or("", |cell| header.name(cell));
        let is_named = |c: usize| {
            Field::of(heading(c)).is_some_and(|f| matches!(f, Field::Microbe | Field::Disease))
        };
        let texts = || profile.texts.iter();
        let names = (texts().find(|text| is_named(text.0)))
            .or(texts().find(|text| text.0 == 0 && text.1.is_some()))
            .or(texts().find(|text| text.1.is_some()))
            .or(texts().next())
            .map_or(0, |text| text.0);
        // Under a disease's name, words are mistakes and not remarks.
        let is_extra = |cell: usize| {
            let is_text = profile.texts.binary_search_by_key(&cell, |text| text.0).is_ok();
            let is_index = cell < names && heading(cell).trim().is_empty();
            let is_id = matches!(Field::of(heading(cell)), Some(Field::Taxid | Field::Serial(_)));
            is_index || is_id || is_text && !vocabulary.ontology.knows(heading(cell))
        };
        let width = header.width() + shift;
        let cells: Vec<_> = (0..width).filter(|&cell| cell != names && !is_extra(cell)).collect();
        if let Some(blank) = cells.iter().find(|&&cell| is_missing(heading(cell).trim())) {
            return Err(header.error(format!("column {} has no name", blank + 1)));
        }
        check_size(part, rows.len(), cells.len())?;
        for row in &rows {
            if is_missing(row.cell(names)) {
                let column = if names == 0 {
                    "the first column".into()
                } else {
                    format!("column {}", names + 1)
                };
                return Err(row.error(format!("the name in {column} is missing")));
            }
            if row.width() > width.max(names + 1) {
                let (found, named) = (row.width() - 1, width - 1);
                return Err(row.error(format!("it has {found} values under {named} names")));
            }
        }
        let down = rows.iter().map(|row| row.name(names).into()).collect();
        let across = cells.iter().map(|&cell| heading(cell).into()).collect();
        Ok(Self { part, corner: heading(names), rows, cells, down, across })
    }

    /// As pandas writes a frame without its index.
    fn named_across(part: Part<'a>, header: Row<'a>, rows: Vec<Row<'a>>) -> Result<Self> {
        let cells: Vec<_> = (0..header.width()).collect();
        check_size(part, rows.len(), cells.len())?;
        let across = cells.iter().map(|&cell| header.name(cell).into()).collect();
        let down = numbered("row", rows.len());
        let mut grid = Self { part, corner: "", rows, cells, down, across };
        if grid.looks_like_similarity() {
            grid.down.clone_from(&grid.across);
        }
        Ok(grid)
    }

    /// Named by number until something better is known.
    pub fn nameless(part: Part<'a>, profile: &Profile<'a>) -> Result<Self> {
        let top = profile.top;
        // pandas numbers the columns of a frame that has no names.
        let counts = top.width() > 3 && (0..top.width()).all(|c| top.number(c) == Some(c as f64));
        let first = top.number + u32::from(counts);
        let rows: Vec<_> = part.table.rows().filter(|row| row.number >= first).collect();
        let width = top.width();
        if let Some(row) = rows.iter().find(|row| row.width() != width) {
            return Err(
                row.error(format!("it has {} values, and the first row {width}", row.width()))
            );
        }
        check_size(part, rows.len(), width)?;
        let (down, across) = (numbered("row", rows.len()), numbered("column", width));
        Ok(Self { part, corner: "", rows, cells: (0..width).collect(), down, across })
    }

    pub fn has_same_names_on_both_sides(&self) -> bool {
        let across: HashSet<_> = self.across.iter().map(|name| names::key(name)).collect();
        let shared = self.down.iter().filter(|name| across.contains(&names::key(name))).count();
        shared * 2 > self.down.len().max(self.across.len())
    }

    /// Square, with two of three marks: symmetry, a diagonal of ones, and more than 0 and 1 in it.
    pub fn looks_like_similarity(&self) -> bool {
        let order = self.rows.len();
        let at = |i: usize, j: usize| self.rows[i].number(j);
        let lower = || (0..order).flat_map(|i| (0..i).map(move |j| (i, j)));
        let mirrored = |(i, j)| (at(i, j).unwrap_or(0.0) - at(j, i).unwrap_or(0.0)).abs() < 1e-3;
        let is_symmetric = || lower().all(mirrored);
        let is_graded = || {
            lower().any(|(i, j)| {
                at(i, j).map_or(is_undefined(self.rows[i].cell(j)), |value| value.fract() != 0.0)
            })
        };
        order == self.cells.len()
            && match (0..order).all(|i| at(i, i) == Some(1.0)) {
                true => is_graded() || order > 3 && is_symmetric(),
                false => is_graded() && is_symmetric(),
            }
    }

    /// The side in the rows, where the names tell.
    pub fn evident_rows(&self, vocabulary: &Vocabulary) -> Option<Side> {
        let side = |names: &[Cow<str>]| side_of_all(names.iter().map(|name| &**name), vocabulary);
        let corner = Field::of(self.corner).and_then(Field::side).or(side_named(self.corner));
        match (side(&self.down), side(&self.across).map(Side::other)) {
            (Some(a), Some(b)) if a != b => corner,
            (a, b) => a.or(b).or(corner),
        }
    }

    pub fn side_in_rows(&self, evident: Option<Side>) -> Result<Side> {
        let (rows, columns) = (self.down.len(), self.across.len());
        let text = format!("It has {rows} rows and {columns} columns. What is in the rows?");
        self.part.choose("rows", &text, &Side::CHOICES, evident)
    }

    /// The rows and columns of its links.
    pub fn links(&self, records: &Records) -> Result<Vec<(u32, u32)>> {
        let threshold = Threshold::of(self.part);
        let mut links = Vec::new();
        for (i, row) in self.rows.iter().enumerate() {
            for (j, (&cell, name)) in self.cells.iter().zip(&self.across).enumerate() {
                if threshold.is_link(row, cell, name)? {
                    links.push((i as u32, j as u32));
                }
            }
            records.check_room(links.len()).map_err(|cause| row.error(cause))?;
        }
        Ok(links)
    }

    pub fn record(&self, links: &[(u32, u32)], in_rows: Side, records: &mut Records) -> FileReport {
        let mut intern = |side, names: &[Cow<str>]| -> Vec<_> {
            names.iter().map(|name| records.side(side).intern(name, "")).collect()
        };
        let (down, across) = (intern(in_rows, &self.down), intern(in_rows.other(), &self.across));
        let study = records.study_of_file(self.part);
        records.rows.extend(
            links.iter().map(|&(i, j)| {
                Record::bare(in_rows, (down[i as usize], across[j as usize]), study)
            }),
        );
        let is_bare = |row: &&Row| row.width() == 1 && row.number(0).is_none();
        let bare: Vec<_> = self.rows.iter().filter(is_bare).map(|row| row.number).collect();
        let table = self.part.table;
        records.note_rows(table, &bare, "a name with no values, kept as having no links");
        FileReport::whole(
            &self.part.title(),
            format!("a matrix of links, {in_rows}s in rows"),
            down.len(),
        )
    }
}

fn check_size(part: Part, rows: usize, columns: usize) -> Result<()> {
    check_pairs((rows, "rows"), (columns, "columns")).map_err(|cause| part.table.error(cause))
}

/// Whether the first column is one of values, like all the others.
fn lacks_row_names(header: &Row, rows: &[Row]) -> bool {
    let is_values = |row: &Row| {
        row.width() == header.width()
            && row.number(0).is_some_and(|value| (0.0..=1.0).contains(&value))
            && (1..row.width()).all(|cell| row.number(cell).is_some())
    };
    rows.len() > 2 && !header.cells().any(is_missing) && rows.iter().all(is_values)
}

/// Names such as "microbe 1".
pub fn numbered(word: impl std::fmt::Display, count: usize) -> Vec<Cow<'static, str>> {
    (1..=count).map(|number| format!("{word} {number}").into()).collect()
}
