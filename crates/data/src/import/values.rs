//! What single cells say: a link or none, a direction, a publication.

use super::question::{Part, Question, owned};
use crate::error::quoted;
use crate::{Direction, Result, Row, table};

pub const HUMAN: &str = "Homo sapiens";

fn is_any(cell: &str, words: &[&str]) -> bool {
    words.iter().any(|word| word.eq_ignore_ascii_case(cell))
}

pub fn is_missing(cell: &str) -> bool {
    matches!(cell, "" | "NA" | "N/A" | "#N/A" | "n/a" | "null" | "NULL" | "undefined" | "-")
}

/// What a program prints where a number came out undefined or infinite.
pub fn is_undefined(cell: &str) -> bool {
    is_any(cell.trim_start_matches('-'), &["nan", "inf", "infinity"])
}

/// A number, or a word for 1 or 0.
pub fn link_number(row: &Row, column: usize) -> Option<f64> {
    row.number(column).or_else(|| match row.cell(column) {
        cell if is_any(cell, &["yes", "true"]) => Some(1.0),
        cell if is_any(cell, &["no", "false"]) => Some(0.0),
        _ => None,
    })
}

/// The number in a cell; a missing one is 0.
pub fn value(row: &Row, column: usize, heading: &str) -> Result<f64> {
    let cell = || row.cell(column);
    link_number(row, column).or_else(|| is_missing(cell()).then_some(0.0)).ok_or_else(|| {
        row.error(format!("{} under {} is not a number", quoted(cell()), quoted(heading)))
    })
}

/// Tells links from other values.
#[derive(Clone, Copy)]
pub struct Threshold<'a> {
    part: Part<'a>,
    least: Option<f64>,
}

impl<'a> Threshold<'a> {
    pub fn of(part: Part<'a>) -> Self {
        let least = part.answer("threshold").and_then(|answer| match answer {
            "nonzero" => Some(f64::NEG_INFINITY),
            _ => table::number(answer),
        });
        Self { part, least }
    }

    pub fn is_link(&self, row: &Row, column: usize, heading: &str) -> Result<bool> {
        match (value(row, column, heading)?, self.least) {
            (0.0, _) => Ok(false),
            (value, Some(least)) => Ok(value >= least),
            (1.0, None) => Ok(true),
            _ => {
                let text = format!(
                    "{} under {} is neither 1 (a link) nor 0 (none). \
                     What is the least value that counts as a link?",
                    quoted(row.cell(column)),
                    quoted(heading)
                );
                let choices = owned([("nonzero", "Any value but 0"), ("0.5", "0.5 or more")]);
                let question = self.part.question("threshold", &text, choices);
                let error = crate::Error::from(Question { free_text: true, ..question });
                Err(error.at_row(row.number))
            }
        }
    }
}

pub fn direction(cell: &str) -> Option<Direction> {
    const UP: &[&str] =
        &["increased", "elevated", "raised", "increase", "up", "higher", "enriched", "↑"];
    const DOWN: &[&str] =
        &["decreased", "reduced", "lowered", "decrease", "down", "lower", "depleted", "↓"];
    let cell = cell.trim_end_matches('.');
    (is_any(cell, UP).then_some(Direction::Raised))
        .or_else(|| is_any(cell, DOWN).then_some(Direction::Lowered))
}

pub fn sign(effect: f64) -> Option<Direction> {
    (effect != 0.0).then_some(if effect > 0.0 { Direction::Raised } else { Direction::Lowered })
}

pub fn is_absence(cell: &str) -> bool {
    is_any(cell, &["absent", "absence", "not detected"])
}

/// [`HUMAN`] however that is spelt, and any other host as it is.
pub fn host(cell: &str) -> &str {
    let spellings = [HUMAN, "human", "humans", "homo_sapiens", "h. sapiens", "9606"];
    if is_any(cell, &spellings) { HUMAN } else { cell }
}

/// One spelling for a PubMed id or a DOI however it is cited, so that merged files agree.
pub fn publication(cited: &str) -> String {
    let lower = cited.to_lowercase();
    let number = lower.trim_end_matches('/').rsplit(|c: char| !c.is_ascii_digit()).next();
    let is_pubmed = lower.starts_with("pmid") || lower.contains("pubmed");
    match (number, lower.find("10.")) {
        (_, Some(start)) if lower.contains('/') && (start == 0 || lower.contains("doi")) => {
            lower[start..].to_owned()
        }
        (Some(number), _) if is_pubmed && !number.is_empty() => number.to_owned(),
        _ => cited.to_owned(),
    }
}
