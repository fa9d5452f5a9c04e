use commensal_data::{SourceFile, Table};

use super::writers::{Mat, workbook};
use super::{assert_refused, tables};

#[test]
fn each_filled_sheet_is_a_table_as_it_was_typed() {
    let first = r#"<sheetData><row r="2"><c r="A2" t="s"><v>0</v></c><c r="C2"><v>1591.0</v></c>
        <c r="D2"><v>0.30000000000000004</v></c><c r="E2" t="b"><v>1</v></c></row></sheetData>"#;
    let third = r#"<sheetData><row r="1"><c r="A1"><v>7</v></c></row></sheetData>"#;
    let bytes = workbook(&[first, "<sheetData/>", third]);
    assert_eq!(tables(&bytes), ["S0: gout||1591|0.3|1", "S2: 7"]);
    let error = Table::read(&SourceFile::new("a", bytes)).unwrap_err();
    assert_eq!(error.to_string(), "a: it holds 2 tables, where one is expected");
}

#[test]
fn a_cell_merged_down_counts_in_each_of_its_rows() {
    let sheet = r#"<sheetData><row r="1"><c r="A1" t="s"><v>0</v></c><c r="B1"><v>1</v></c></row>
        <row r="2"><c r="A2"/><c r="B2"><v>2</v></c></row><row r="3"><c r="B3"><v>3</v></c></row>
        </sheetData><mergeCells><mergeCell ref="A1:A2"/></mergeCells>"#;
    assert_eq!(tables(workbook(&[sheet])), ["S0: gout|1 / gout|2 / |3"]);
}

#[test]
fn a_workbook_that_declares_a_huge_entry_is_refused() {
    let mut bytes = workbook(&["<sheetData/>"]);
    let entry = bytes.windows(4).position(|start| start == b"PK\x01\x02").unwrap();
    bytes[entry + 24..entry + 28].copy_from_slice(&(1_u32 << 30).to_le_bytes());
    assert_refused(bytes, "larger than the limit of 256 MB");
}

#[test]
fn mat_variables_are_read_in_either_byte_order_packed_or_not() {
    let expected = [
        "dense: 1|0.5|0 / 0|-2|3",
        "logical: 1|0",
        "sparse: 0|0 / 4|0 / 0|5",
        "padded: gout / flu",
        "names: é / Dorea",
        "data.links: 1|0",
    ];
    for mat in [Mat::LITTLE, Mat::BIG] {
        let plain = mat.one_of_each();
        let packed: Vec<_> = plain.iter().map(|variable| mat.packed(variable)).collect();
        assert_eq!(tables(mat.file(&plain)), expected);
        assert_eq!(tables(mat.file(&packed)), expected);
    }
}

#[test]
fn a_mat_file_that_is_cut_short_is_refused() {
    let bytes = Mat::LITTLE.file(&Mat::LITTLE.one_of_each());
    assert_refused(&bytes[..bytes.len() - 9], "the MAT file is damaged or cut short");
}

#[test]
fn a_mat_variable_that_unpacks_beyond_the_limit_is_refused() {
    let mat = Mat::LITTLE;
    assert_refused(mat.file(&[mat.packed(&vec![0; 257 << 20])]), "larger than the limit of 256 MB");
}
