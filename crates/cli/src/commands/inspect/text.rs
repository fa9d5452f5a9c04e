//! The report for reading.

use commensal_data::Dataset;
use commensal_data::import::{Facet, FileReport, Report, Summary, UNKNOWN};

use crate::output;

/// The entries of a list that are shown without `--all`.
const SHOWN: usize = 10;

pub fn of(dataset: &Dataset, report: &Report, lists_all: bool) -> String {
    let most = if lists_all { usize::MAX } else { SHOWN };
    let facts = Summary::of(dataset).facts().map(|(name, value)| [name.to_owned(), value]);
    let filtered = report.filtered.iter().map(|(reason, n)| [n.to_string(), reason.clone()]);
    let facets = report.facets.iter().filter_map(|facet| facet_row(facet, most));
    let merges = report.merges.iter().map(|merge| {
        let spellings = listed(merge.spellings.iter().map(|name| format!("\"{name}\"")), most);
        [merge.side.to_string(), format!("{}: {spellings}", merge.name)]
    });
    let unmatched = report.unmatched.iter().map(|unknown| {
        let name = match unknown.suggestions.join(" or ") {
            near if near.is_empty() => unknown.name.clone(),
            near => format!("{} (perhaps {near})", unknown.name),
        };
        [unknown.side.to_string(), name]
    });
    let sections = [
        report.files.iter().map(file_lines).collect(),
        output::columns(facts),
        section("Reports left out by the filters", filtered, usize::MAX),
        section("Reports before the filters", facets, usize::MAX),
        section("Merged spellings (undo with --keep-apart)", merges, most),
        section("Unmatched names (correct with --rename)", unmatched, most),
    ];
    sections.into_iter().filter(|text| !text.is_empty()).collect::<Vec<_>>().join("\n")
}

fn file_lines(file: &FileReport) -> String {
    let kept = if file.kept == file.rows { String::new() } else { format!(", {} kept", file.kept) };
    let heading = format!("{}: {} ({} rows{kept})", file.name, file.read_as, file.rows);
    let reasons = file.left_out.iter().map(|(reason, n)| format!("  {n} left out: {reason}"));
    [heading].into_iter().chain(reasons).map(|line| output::plain(&line) + "\n").collect()
}

/// Nothing for a property that no report states.
fn facet_row(Facet { property, values }: &Facet, most: usize) -> Option<[String; 2]> {
    let counted = values.iter().map(|(value, count)| format!("{value} {count}"));
    let is_stated = values.iter().any(|(value, _)| value != UNKNOWN);
    is_stated.then(|| [property.to_string(), listed(counted, most)])
}

fn listed(items: impl ExactSizeIterator<Item = String>, most: usize) -> String {
    let rest = items.len().checked_sub(most).filter(|&rest| rest > 0);
    let shown = items.take(most).chain(rest.map(|rest| format!("and {rest} more")));
    shown.collect::<Vec<_>>().join(", ")
}

/// Rows come in runs with one label, such as a side, and each run shows `most` of them.
fn section(heading: &str, rows: impl Iterator<Item = [String; 2]>, most: usize) -> String {
    let rows: Vec<_> = rows.collect();
    if rows.is_empty() {
        return String::new();
    }
    let runs = rows.chunk_by(|a, b| a[0] == b[0]).flat_map(|run| {
        let rest = run.len().saturating_sub(most);
        let more =
            (rest > 0).then(|| [String::new(), format!("and {rest} more; --all lists them")]);
        run.iter().take(most).cloned().chain(more)
    });
    format!("{heading}\n{}", output::indented(runs))
}
