//! What names and cells give away about a table.

use super::Side;
use super::columns::Field;
use super::values::{is_missing, is_undefined, link_number};
use crate::names::Vocabulary;
use crate::{Row, Table};

/// Rows or names enough to judge a column by.
pub const SAMPLE: usize = 200;
/// Columns enough to look for names in.
pub const WIDEST: usize = 500;

/// The side that a name, a file name or a variable's name speaks of.
pub fn side_named(label: &str) -> Option<Side> {
    let label = label.to_lowercase();
    let words: Vec<_> = label.split(|c: char| !c.is_alphabetic()).collect();
    let says = |initial: &str, starts: &[&str]| {
        words.first() == Some(&initial)
            || words.iter().any(|word| starts.iter().any(|start| word.starts_with(start)))
    };
    let microbe = says("m", &["microb", "organism", "taxa", "taxon", "mirna", "drug", "lncrna"])
        || words.contains(&"mir");
    match (microbe, says("d", &["disease"])) {
        (true, false) => Some(Side::Microbe),
        (false, true) => Some(Side::Disease),
        _ => None,
    }
}

pub fn side_of(name: &str, vocabulary: &Vocabulary) -> Option<Side> {
    if vocabulary.ontology.knows(name) {
        Some(Side::Disease)
    } else if name.parse::<f64>().is_err() && vocabulary.taxonomy.knows(name) {
        Some(Side::Microbe)
    } else {
        side_named(name).filter(|_| name.len() > 1)
    }
}

/// The side that a good share of the names belong to.
pub fn side_of_all<'a>(
    names: impl Iterator<Item = &'a str>,
    vocabulary: &Vocabulary,
) -> Option<Side> {
    let sides: Vec<_> = names.take(SAMPLE).map(|name| side_of(name, vocabulary)).collect();
    let count = |side| sides.iter().filter(|&&found| found == Some(side)).count();
    let leads =
        |&side: &Side| count(side) * 5 >= sides.len() && count(side) > 2 * count(side.other());
    [Side::Microbe, Side::Disease].into_iter().find(leads)
}

/// The columns of a table, judged by its first rows.
pub struct Profile<'a> {
    /// The first row below any titles.
    pub top: Row<'a>,
    /// The columns of words, with the side that they name.
    pub texts: Vec<(usize, Option<Side>)>,
    pub numbers: Vec<usize>,
    /// Whether nearly all numbers are 0 or 1.
    pub is_binary: bool,
}

impl<'a> Profile<'a> {
    pub fn of(table: &'a Table, vocabulary: &Vocabulary) -> Option<Self> {
        let widest = table.rows().take(SAMPLE).map(|row| row.width()).max()?;
        let has_rows = table.rows().take(SAMPLE).filter(|row| row.width() > 1).count() > 1;
        let is_title = |row: &Row| row.width() == 1 && widest > 1 && has_rows;
        let mut rows = table.rows().skip_while(is_title);
        let top = rows.next()?;
        let mut body: Vec<_> = rows.take(SAMPLE).collect();
        if body.is_empty() {
            body.push(top);
        }
        let mut profile = Self { top, texts: Vec::new(), numbers: Vec::new(), is_binary: false };
        let (mut binary, mut all) = (0, 0);
        for column in 0..widest {
            let filled = body
                .iter()
                .filter(|row| !is_missing(row.cell(column)) && !is_undefined(row.cell(column)));
            let numbers = filled.clone().filter_map(|row| link_number(row, column));
            let count = numbers.clone().count();
            if count * 2 < filled.clone().count() {
                let names = filled.map(|row| row.cell(column));
                // A wide table of words is no list, and looking all of it up would be slow.
                let names = names.take(if profile.texts.len() < 100 { SAMPLE } else { 0 });
                profile.texts.push((column, side_of_all(names, vocabulary)));
            } else {
                profile.numbers.push(column);
                if Field::of(top.cell(column)).is_none() && !top.cell(column).is_empty() {
                    binary += numbers.filter(|&number| number == 0.0 || number == 1.0).count();
                    all += count;
                }
            }
        }
        profile.is_binary = all > 0 && binary * 10 >= all * 9;
        Some(profile)
    }

    pub fn columns_of(&self, side: Side) -> Vec<usize> {
        self.texts.iter().filter(|text| text.1 == Some(side)).map(|text| text.0).collect()
    }
}
