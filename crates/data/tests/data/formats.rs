//! From bytes to tables, for each format.

mod binary;
mod text;
mod writers;

use commensal_data::{SourceFile, Table};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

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
fn any_format_may_be_gzipped() {
    for sample in samples() {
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

const SHEET: &str = r#"<sheetData><row r="1"><c r="A1" t="inlineStr"><is><t>é</t></is></c>
    <c r="B1"><v>0.5</v></c><c r="C1" t="s"><v>0</v></c></row></sheetData>
    <mergeCells><mergeCell ref="A1:A2"/></mergeCells>"#;

fn samples() -> Vec<Vec<u8>> {
    vec![
        "# note\n#id,é\r\n\"a \"\"b\"\"\",\"c\nd\"\r1,2\n".into(),
        "sep=;\né;b\n0,5;1".into(),
        "\"é a\" 1 0\nb  0 1".into(),
        r#"{"data": [{"a": {"b": 1.0}, "c": ["é", null]}, [1]]}"#.into(),
        workbook(&[SHEET]),
        Mat::LITTLE.file(&Mat::LITTLE.one_of_each()),
        Mat::BIG.file(&Mat::BIG.one_of_each()),
    ]
}

/// Overwrites some bytes, often with ones that mean something to a reader.
fn edits() -> impl Strategy<Value = Vec<(Index, u8)>> {
    let byte = prop_oneof![any::<u8>(), select(&b"\0\x01\x02\x05\x0e\xff\"\n\r#, 19Zs"[..])];
    vec((any::<Index>(), byte), 1..5)
}

fn edited(mut bytes: Vec<u8>, edits: &[(Index, u8)]) -> Vec<u8> {
    for (index, byte) in edits {
        *index.get_mut(&mut bytes) = *byte;
    }
    bytes
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_damaged_file_gives_tables_or_an_error_that_names_it(
        sample in select(samples()),
        edits in edits(),
        cut in any::<Index>(),
    ) {
        let whole = edited(sample, &edits);
        // An archive's checksums would keep edits from reaching the reader of its sheets.
        let sheet = workbook(&[&String::from_utf8_lossy(&edited(SHEET.into(), &edits))]);
        for bytes in [&whole[..], &whole[..cut.index(whole.len())], &sheet] {
            match Table::read_all(&SourceFile::new("a", bytes)) {
                Ok(tables) => for row in tables.iter().flat_map(Table::rows) {
                    prop_assert!(row.cells().last().is_some_and(|cell| !cell.is_empty()));
                },
                Err(error) => prop_assert!(error.to_string().starts_with('a')),
            }
        }
    }
}
