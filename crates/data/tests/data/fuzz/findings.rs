//! Faults that damaged files have shown, each in its smallest form.

use commensal_data::export::{self, Format};
use commensal_data::import::{Input, Names, taxa};

use crate::formats::writers::workbook;
use crate::shapes::answered;
use crate::{VOCABULARY, file, links, load, read};

fn found(input: Input) -> Vec<String> {
    Vec::from_iter(links(&load(&[input], Names::Resolve).unwrap().dataset))
}

#[track_caller]
fn assert_refused(inputs: &[Input], cause: &str) {
    let error = load(inputs, Names::Resolve).unwrap_err();
    assert!(error.question().is_none() && error.to_string().contains(cause), "{error}");
}

#[test]
fn the_column_given_for_microbes_outranks_a_guess_that_it_holds_diseases() {
    let list = file("a", "asthma,qa\ngout,qb");
    assert_eq!(found(answered(list, &[("microbe-column", "1")])), ["asthma > qa", "gout > qb"]);
}

#[test]
fn no_question_offers_one_column_for_both_sides() {
    let list =
        answered(file("a", "qa,qb,qc\nxa,xb,xc"), &[("header", "no"), ("disease-column", "2")]);
    let error = load(std::slice::from_ref(&list), Names::Resolve).unwrap_err();
    let choices = error.question().unwrap().choices.iter().map(|choice| &choice.0);
    assert!(choices.eq(["1", "3"]));
    assert_refused(&[answered(list, &[("microbe-column", "2")])], "cannot hold both");
    assert_refused(&[file("a", "=")], "needs a column of microbes and a column of diseases");
}

#[test]
fn a_columns_number_makes_no_header_of_a_row_that_holds_that_number() {
    let list = file("a", "Dorea,qa,1\nRothia,qb,1");
    assert_eq!(found(answered(list, &[("microbe-column", "1")])), ["Dorea > qa", "Rothia > qb"]);
}

#[test]
fn every_sheet_can_be_chosen_whatever_its_name() {
    let sheets =
        r#"{"x ": [["Dorea", "gout"]], "X": [["Dorea", "acne"]], "": [["Dorea", "asthma"]]}"#;
    let error = load(&[file("a", sheets)], Names::Resolve).unwrap_err();
    let choices = &error.question().unwrap().choices[..3];
    let chosen =
        choices.iter().flat_map(|c| found(answered(file("a", sheets), &[("sheet", &c.0)])));
    assert!(chosen.eq(["Dorea > gout", "Dorea > acne", "Dorea > asthma"]));
}

#[test]
fn a_contrast_without_a_name_can_be_chosen() {
    let table = file("a", "taxon,contrast,padj\nDorea,,0.01\nRothia,age,0.01");
    let reading = taxa::read(&answered(table, &[("contrast", "unnamed")]), &VOCABULARY.taxonomy);
    assert_eq!(reading.unwrap().list.unwrap().hits[0].0.input, "Dorea");
}

#[test]
fn a_missing_value_is_no_name_in_a_matrix() {
    assert_refused(&[file("a", ",gout,#N/A\nDorea,1,1")], "row 1: column 3 has no name");
    assert_refused(&[file("a", ",gout\nDorea,1\nNA,1")], "row 3: the name in the first column");
    let listed = [file("a", "1,0\n0,1\n1,1"), file("b", "Dorea\nNA\nRothia")];
    assert_refused(&listed, "b: the name of a microbe is missing");
}

#[test]
fn a_nul_is_dropped_from_a_name() {
    assert_eq!(found(file("a", r#"[["Dorea", "go\u0000ut"]]"#)), ["Dorea > gout"]);
}

#[test]
fn a_name_that_starts_like_a_comment_is_exported_as_a_name() {
    let dataset = read("disease,microbe\ngout,# 1\nacne,Dorea");
    assert_eq!(links(&read(export::links(&dataset, Format::Tsv))), links(&dataset));
}

#[test]
fn a_blank_among_bugsigdbs_conditions_or_taxa_is_no_name() {
    let text = "Condition\tEFO ID\tMetaPhlAn taxon names\ngout,\tEFO:1,MONDO:2\tg__Dorea,g__NA";
    assert_eq!(found(file("a", text)), ["Dorea > gout"]);
}

#[test]
fn a_damaged_cell_of_a_workbook_is_not_quoted_whole() {
    let sheet =
        format!(r#"<sheetData><row><c t="b"><v>{}</v></c></row></sheetData>"#, "7".repeat(5000));
    let error = load(&[file("a", workbook(&[&sheet]))], Names::Resolve).unwrap_err().to_string();
    assert!(error.contains("is damaged") && error.len() < 300, "{error}");
}

#[test]
fn one_row_cannot_ask_for_countless_reports() {
    let [diseases, ids, taxa] = ["gout", "EFO:1", "g__Dorea"].map(|cell| [cell; 4000].join(","));
    let text = format!("Condition\tEFO ID\tMetaPhlAn taxon names\n{diseases}\t{ids}\t{taxa}");
    assert_refused(&[file("a", text)], "row 2: it makes more than the limit of 10000000 reports");
}

#[test]
fn a_long_blank_that_is_merged_down_counts_towards_the_limit() {
    let blank = " ".repeat(1 << 20);
    let rows = "<row><c><v>1</v></c></row>".repeat(300);
    let sheet = format!(
        r#"<sheetData><row><c r="B1" t="str"><v>{blank}</v></c></row>{rows}</sheetData>
        <mergeCells><mergeCell ref="B1:B999"/></mergeCells>"#
    );
    assert_refused(&[file("a", workbook(&[&sheet]))], "bytes of text");
}

#[test]
fn a_paragraph_gets_no_suggestions() {
    let paragraph = "severe ".repeat(100_000) + "asthma";
    assert_eq!(VOCABULARY.ontology.suggest(&paragraph), [""; 0]);
    assert_eq!(VOCABULARY.ontology.suggest("severe asthma in children asthma"), ["asthma"]);
}
