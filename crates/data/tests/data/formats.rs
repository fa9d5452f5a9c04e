//! From bytes to tables, for each format.

mod binary;
mod text;
pub mod writers;

use commensal_data::{SourceFile, Table};

use self::writers::{Mat, gzip, workbook};

/// Each table as `part: a|b / c|d`.
fn tables(bytes: impl AsRef<[u8]>) -> Vec<String> {
    let shown = |table: &Table| {
        let rows = table.rows().map(|row| row.cells().collect::<Vec<_>>().join("|"));
        let part = table.part.as_ref().map(|part| format!("{part}: ")).unwrap_or_default();
        part + &rows.collect::<Vec<_>>().join(" / ")
    };
    Table::read_all(&SourceFile::new("a", bytes.as_ref())).unwrap().iter().map(shown).collect()
}

#[track_caller]
fn assert_refused(bytes: impl AsRef<[u8]>, cause: &str) {
    let error = Table::read_all(&SourceFile::new("a", bytes.as_ref())).unwrap_err().to_string();
    assert!(error.starts_with('a') && error.contains(cause), "{error}");
}

#[test]
fn formats_that_are_not_read_say_what_to_do() {
    assert_refused("%PDF-1.7", "it is a PDF");
    assert_refused(b"\xd0\xcf\x11\xe0\xa1\xb1", "save it as xlsx");
    assert_refused("MATLAB 7.3 MAT-file, Platform", "-v7");
    assert_refused("\n<!DOCTYPE html><html>404", "a download may have failed");
    assert_refused(b"\x89PNG\r\n\x1a\n\0\0", "it is not a text table");
}

#[test]
fn a_markdown_fence_is_no_row() {
    assert_eq!(tables("```csv\r\na,b\r\n1,2\r\n```\r\n"), ["a|b / 1|2"]);
}

#[test]
fn any_format_may_be_gzipped() {
    let sheet = "<sheetData><row><c><v>1</v></c></row></sheetData>";
    let mat = Mat::LITTLE.file(&Mat::LITTLE.one_of_each());
    for sample in ["é;b".into(), "[[1]]".into(), workbook(&[sheet]), mat] {
        assert_eq!(tables(gzip(&sample)), tables(&sample));
    }
}

#[test]
fn sizes_beyond_the_limits_are_refused() {
    assert_refused(gzip(&vec![b'a'; 1 << 20]).repeat(257), "larger than the limit of 256 MB");
    assert_refused("a,".repeat(50_001), "row 1: it has more than the limit of 50000 columns");
    assert_refused("a\n".repeat(2_000_001), "limit of 2000000 rows");
    assert_refused(format!("[[{}", "0,".repeat(5_000_000)), "limit of 5000000 JSON values");
    let mat = Mat::LITTLE;
    assert_refused(mat.file(&[mat.array(5, [1_000_000, 1000], "x", &[])]), "100000000 cells");
}
