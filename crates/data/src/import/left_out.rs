//! Reads a list, and asks about one of which the default rules would keep nothing.

use super::entries::Entries;
use super::question::owned;
use super::records::Records;
use super::{FileReport, Options};
use crate::Result;

/// This question's key. It has no flag of its own, as [`Options::keep_all`] answers it too.
pub const KEEP_ALL: &str = "keep-all";

pub(super) fn read(entries: &Entries, records: &mut Records) -> Result<FileReport> {
    let (part, options) =
        (entries.list.part, Options { keep_all: true, ..entries.options.clone() });
    let keeping_all = Entries { options: &options, ..*entries };
    let answer = part.answer(KEEP_ALL);
    if answer == Some("yes") {
        return keeping_all.read(records);
    }
    let report = entries.read(records)?;
    // Among all of a workbook's sheets, one that gives nothing is no surprise.
    let is_settled = answer.is_some() || part.answer("sheet") == Some("all");
    if report.kept > 0
        || is_settled
        || !keeping_all.read(&mut Records::default()).is_ok_and(|all| all.kept > 0)
    {
        return Ok(report);
    }
    let text = format!("All rows were left out ({}). Keep them anyway?", report.reasons());
    let choices = owned([("yes", "Keep them"), ("no", "Leave them out")]);
    Err(part.question(KEEP_ALL, &text, choices).into())
}
