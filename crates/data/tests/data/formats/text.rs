use commensal_data::{SourceFile, Table};

use super::{assert_refused, tables};

#[track_caller]
fn assert_table(bytes: impl AsRef<[u8]>, expected: &str) {
    assert_eq!(tables(&bytes), [expected], "{}", bytes.as_ref().escape_ascii());
}

#[test]
fn delimiters_and_line_ends_give_the_same_table() {
    for delimiter in [",", ";", "\t", "|", "   "] {
        for end in ["\n", "\r\n", "\r", "\n\n"] {
            let text = "bug,illness\nE. coli,gout\n".replace(',', delimiter).replace('\n', end);
            assert_table(text, "bug|illness / E. coli|gout");
        }
    }
    assert_table("sep=;\r\na,b,c;d\r\ne,f,g", "a,b,c|d / e,f,g");
}

#[test]
fn encodings_give_the_same_table() {
    let text = "Dorea,Sjögren’s syndrome";
    let units = |text: &str| text.encode_utf16().collect::<Vec<_>>().into_iter();
    for bytes in [
        format!("\u{feff}{text}").into_bytes(),
        units(&format!("\u{feff}{text}")).flat_map(u16::to_be_bytes).collect(),
        units(text).flat_map(u16::to_le_bytes).collect(),
        b"Dorea,Sj\xf6gren\x92s syndrome".to_vec(),
    ] {
        assert_table(bytes, "Dorea|Sjögren’s syndrome");
    }
}

#[test]
fn single_spaces_separate_numbers_and_quoted_names() {
    assert_table(" 1 169 1\n 2 9 1", "1|169|1 / 2|9|1");
    assert_table("1,0 0,5\n0,5 1,0", "1,0|0,5 / 0,5|1,0");
    assert_table(
        "\"gout\" \"acne\"\n\"E. coli\" 1 0\n\"Dorea\" 0 1",
        "gout|acne / E. coli|1|0 / Dorea|0|1",
    );
}

#[test]
fn a_list_of_names_stays_one_column() {
    for text in [
        "Escherichia coli\nDorea longicatena",
        "gout\nDiabetes mellitus, type 2\nacne",
        "[Eubacterium] rectale\nDorea",
        "k__Bacteria; p__Bacillota\nk__Bacteria; p__Bacteroidota",
    ] {
        assert_table(text, &text.replace('\n', " / "));
    }
}

#[test]
fn comments_are_skipped_but_a_marked_header_is_kept() {
    assert_table("# Export, 2025\na,b\n# note, too\n#N/A,c", "a|b / #N/A|c");
    assert_table("# From a biom file\n#OTU ID\ts1\nx\t1", "OTU ID|s1 / x|1");
    assert_table("#,name\n1,gout", "#|name / 1|gout");
}

#[test]
fn rows_keep_the_numbers_of_their_lines() {
    for end in ["\n", "\r\n", "\r"] {
        let text = "# note\na,b\n\n\"c\nd\",e\n,\nf,g".replace('\n', end);
        let table = Table::read(&SourceFile::new("a", text)).unwrap();
        assert_eq!(table.rows().map(|row| row.number).collect::<Vec<_>>(), [2, 4, 7]);
    }
}

#[test]
fn json_records_are_flattened_under_all_their_keys() {
    let records =
        [r#"{"m": {"name": "Dorea", "id": 7.0}, "d": null}"#, r#"{"x": [1, 2], "d": "gout"}"#];
    let expected = "m.name|m.id|d|x / Dorea|7 / ||gout|1;2";
    assert_table(format!("[\n {}]", records.join(",")), expected);
    assert_table(records.join("\n"), expected);
    let wrapped = format!(r#"{{"n": 2, "reply": {{"rows": [{}]}}}}"#, records.join(","));
    assert_table(wrapped, &format!("reply.rows: {expected}"));
    assert_refused(r#"[{"m": "Dor"#, "its JSON is damaged or cut short");
}
