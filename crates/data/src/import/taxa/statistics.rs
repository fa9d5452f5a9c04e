//! The columns of a result table that hold tests and effects, and their numbers.

use crate::error::quoted;
use crate::import::columns::{Field, letters};
use crate::import::values::is_missing;
use crate::{Result, Row, table};

/// Parts of headings, the preferred first: adjusted values come before raw ones.
const SIGNIFICANCE: [&str; 13] = [
    "qval",
    "padj",
    "adjp",
    "fdr",
    "adjustedp",
    "pvaladj",
    "pvalueadj",
    "wiebh",
    "ebh",
    "=q",
    "pval",
    "=p",
    "=wiep",
];
/// Headings of signed effects, beside those of [`Field::Effect`].
const EFFECTS: [&str; 7] =
    ["effect", "effectsize", "estimate", "beta", "coefficient", "logfoldchange", "diffbtw"];

pub fn is_statistic(heading: &str) -> bool {
    significance(&[heading]).or(effect(&[heading])).is_some() || heading.starts_with("lfc_")
}

pub fn significance(headings: &[&str]) -> Option<usize> {
    SIGNIFICANCE.iter().find_map(|part| {
        headings.iter().position(|heading| match part.strip_prefix('=') {
            Some(whole) => letters(heading) == whole,
            None => letters(heading).contains(part),
        })
    })
}

pub fn effect(headings: &[&str]) -> Option<usize> {
    let headed = |&wanted: &&str| headings.iter().position(|heading| letters(heading) == wanted);
    let known = headings.iter().position(|heading| Field::of(heading) == Some(Field::Effect));
    known.or_else(|| EFFECTS.iter().find_map(headed))
}

pub fn probability(row: &Row, column: usize, heading: &str) -> Result<Option<f64>> {
    match statistic(row, column, heading)? {
        Some(value) if !(0.0..=1.0).contains(&value) => {
            Err(row.error(format!("{value} under {} is not from 0 to 1", quoted(heading))))
        }
        value => Ok(value),
    }
}

/// A number as programs and papers print it, if the cell has one.
pub fn statistic(row: &Row, column: usize, heading: &str) -> Result<Option<f64>> {
    let cell = row.cell(column);
    if is_missing(cell) || cell.eq_ignore_ascii_case("nan") {
        return Ok(None);
    }
    let text = cell.trim_end_matches('*').replace('−', "-");
    let value = match text.strip_prefix('<') {
        Some(bound) => table::number(bound.trim()).map(f64::next_down),
        None => {
            table::number(&text).or_else(|| text.parse().ok().filter(|v: &f64| v.is_infinite()))
        }
    };
    let cause = || format!("{} under {} is not a number", quoted(cell), quoted(heading));
    value.map(Some).ok_or_else(|| row.error(cause()))
}
