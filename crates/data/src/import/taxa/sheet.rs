//! Where a table has its headings and its taxa.

use super::Written;
use super::form::Form;
use super::statistics::is_statistic;
use crate::error::quoted;
use crate::import::Side;
use crate::import::clues::{SAMPLE, WIDEST};
use crate::import::columns::{Field, letters};
use crate::import::hits::is_lefse;
use crate::import::list::HEADER_ROWS;
use crate::import::values::is_missing;
use crate::names::{Rank, Taxonomy, has_rank_prefix};
use crate::{Result, Row, Table};

/// The profilers' prefix for each [`Field::Rank`].
const PREFIXES: [&str; 10] = ["t__", "s__", "g__", "f__", "o__", "c__", "p__", "", "k__", "d__"];

pub struct Sheet<'a> {
    /// One a column; none without a header.
    pub headings: Vec<&'a str>,
    pub rows: Vec<Row<'a>>,
    names: Names,
    taxid: Option<usize>,
}

enum Names {
    Column(usize),
    /// The columns of a lineage from the top down, each with its prefix.
    Ranks(Vec<(usize, &'static str)>),
    /// Pasted text, in which every cell is a name.
    Everywhere,
}

impl<'a> Sheet<'a> {
    /// None where the user must say which column holds the taxa.
    pub fn new(table: &'a Table, form: &mut Form, taxonomy: &Taxonomy) -> Result<Option<Self>> {
        let header = header(table, taxonomy);
        let is_data = |row: &Row| {
            header.is_none_or(|top| row.number > top.number && !top.cells().eq(row.cells()))
        };
        let mut rows: Vec<_> = table.rows().filter(is_data).collect();
        if rows.is_empty() {
            return Err(table.error("it has headings, but no taxa"));
        }
        if most(&rows, is_lefse) {
            rows.retain(|row| row.width() > 1);
        }
        let mut headings: Vec<_> = header.iter().flat_map(Row::cells).collect();
        // R writes no heading over its row names.
        let is_shifted = most(&rows, |row| row.width() == headings.len() + 1);
        if is_shifted && headings.first().is_some_and(|heading| !heading.is_empty()) {
            headings.insert(0, "");
        }
        let mut sheet = Self { headings, rows, names: Names::Everywhere, taxid: None };
        sheet.taxid = sheet.column(Field::Taxid);
        let names = match form.answer("taxon-column") {
            Some(answer) => sheet.column_called(answer, form).map(Names::Column),
            None => Some(sheet.find_names(taxonomy)),
        };
        Ok(names.map(|names| Self { names, ..sheet }))
    }

    pub fn width(&self) -> usize {
        self.rows.iter().take(SAMPLE).map(Row::width).max().unwrap_or(0).min(WIDEST)
    }

    pub fn sample(&self, column: usize) -> impl Iterator<Item = &'a str> + Clone {
        self.rows.iter().take(SAMPLE).map(move |row| row.cell(column)).filter(|c| !is_missing(c))
    }

    /// The names of a row: one at most, except in pasted text.
    pub fn names(&self, row: &Row) -> Vec<Written> {
        let names = match &self.names {
            Names::Column(column) => vec![row.name(*column).trim().to_owned()],
            Names::Ranks(ranks) => {
                let filled = ranks.iter().filter(|rank| !is_missing(row.cell(rank.0)));
                let level = |&(column, prefix): &(usize, &str)| match row.cell(column) {
                    name if has_rank_prefix(name) => name.to_owned(),
                    name => format!("{prefix}{name}"),
                };
                vec![filled.map(level).collect::<Vec<_>>().join(";")]
            }
            Names::Everywhere => {
                let parts = row.cells().flat_map(|cell| cell.split(", "));
                parts.map(|name| name.trim().trim_end_matches(',').to_owned()).collect()
            }
        };
        let taxid = self.taxid.and_then(|column| row.cell(column).parse().ok());
        names.into_iter().filter(|name| !is_missing(name)).map(|name| (name, taxid)).collect()
    }

    /// Where the names are, to follow "taxa".
    pub fn place(&self) -> String {
        match self.names {
            Names::Column(column) => match self.headings.get(column) {
                Some(heading) if !heading.is_empty() => format!(" under {}", quoted(heading)),
                _ if self.width() > 1 => format!(" in column {}", column + 1),
                _ => String::new(),
            },
            Names::Ranks(_) => " by their lowest rank".into(),
            Names::Everywhere => String::new(),
        }
    }

    fn column(&self, field: Field) -> Option<usize> {
        self.headings.iter().take(WIDEST).position(|heading| Field::of(heading) == Some(field))
    }

    fn column_called(&self, answer: &str, form: &mut Form) -> Option<usize> {
        let number = answer.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
        let headed = || self.headings.iter().position(|h| letters(h) == letters(answer));
        let column = number.or_else(headed).filter(|&column| column < self.width());
        let choice = |column: usize| {
            let first = self.sample(column).next().unwrap_or_default();
            ((column + 1).to_string(), format!("That of {}", quoted(first)))
        };
        let choices = (0..self.width()).map(choice).collect();
        form.keep("taxon-column", "Which column holds the taxa?", choices, column);
        column
    }

    fn find_names(&self, taxonomy: &Taxonomy) -> Names {
        let count = |column| self.sample(column).filter(|name| taxonomy.knows(name)).count();
        let known: Vec<_> = (0..self.width()).map(count).collect();
        let field = |column: usize| Field::of(self.headings.get(column)?);
        let headed = (0..known.len()).find(|&c| field(c) == Some(Field::Microbe) && known[c] > 0);
        let ranked = (0..PREFIXES.len())
            .rev()
            .filter_map(|rank| Some((self.column(Field::Rank(rank as u8))?, PREFIXES[rank])));
        let ranks: Vec<_> = ranked.collect();
        let best = (0..known.len()).rev().max_by_key(|&c| known[c]).filter(|&c| known[c] > 0);
        if self.headings.is_empty() {
            let is_top = |row: &Row| {
                taxonomy.resolve(row.cell(0), None).is_some_and(|top| top.rank == Rank::Domain)
            };
            // A lineage without prefixes has been cut at its semicolons.
            if known.iter().skip(1).any(|&count| count > 0) && most(&self.rows, is_top) {
                return Names::Ranks((0..known.len()).map(|column| (column, "")).collect());
            }
            let is_names =
                |(column, &count): (usize, &usize)| count * 3 >= self.sample(column).count();
            let is_one_line = self.rows.len() == 1 && known.iter().filter(|&&n| n > 0).count() > 1;
            if known.len() == 1 || is_one_line || known.iter().enumerate().all(is_names) {
                return Names::Everywhere;
            }
        }
        match headed {
            None if ranks.len() > 1 => Names::Ranks(ranks),
            _ => Names::Column(
                (headed.or(best))
                    .or_else(|| self.column(Field::Microbe).or(self.taxid))
                    .unwrap_or(0),
            ),
        }
    }
}

pub fn most<'a>(rows: &[Row<'a>], holds: impl Fn(&Row<'a>) -> bool) -> bool {
    let sample = &rows[..rows.len().min(SAMPLE)];
    sample.iter().filter(|row| holds(row)).count() * 2 > sample.len()
}

/// Above the data: the first row with a telling heading, or else the last with words over numbers.
fn header<'a>(table: &'a Table, taxonomy: &Taxonomy) -> Option<Row<'a>> {
    let rows: Vec<_> = table.rows().take(SAMPLE).collect();
    let is_wide = most(&rows, |row| row.width() > 1);
    let names_taxa = |cell: &str| {
        let field = Field::of(cell);
        field == Some(Field::Taxid) || field.and_then(Field::side) == Some(Side::Microbe)
    };
    let mut likely = None;
    for (place, row) in rows.iter().enumerate().take(HEADER_ROWS) {
        if is_wide && row.width() == 1 {
            continue;
        }
        let has_number = (0..row.width()).any(|column| row.number(column).is_some());
        if row.width() > 1 && !has_number && row.cells().any(is_statistic) {
            return Some(*row);
        }
        if row.cells().take(WIDEST).any(|cell| taxonomy.knows(cell)) {
            break;
        }
        let over_numbers = |column: usize| {
            row.cell(column).contains(char::is_alphabetic)
                && !is_missing(row.cell(column))
                && most(&rows[place + 1..], |below| below.number(column).is_some())
        };
        if row.cells().any(names_taxa) || letters(row.cell(0)) == "name" {
            return Some(*row);
        }
        if !has_number && (0..row.width().min(WIDEST)).any(over_numbers) {
            likely = Some(*row);
        }
    }
    likely
}
