use commensal_data::import::Names;

use crate::{file, load};

#[track_caller]
fn assert_refused(bytes: impl AsRef<[u8]>, start: &str) {
    let error = load(&[file("a.csv", bytes)], Names::Resolve).unwrap_err().to_string();
    assert!(error.starts_with(start), "{error}");
}

#[test]
fn a_bad_cell_is_named_with_its_row_and_column() {
    for (cell, cause) in
        [("1O", "is not a number"), ("NaN", "is not a number"), ("2", "is neither")]
    {
        assert_refused(
            format!(",gout,Asthma\nDorea,1,0\nBlautia,0,{cell}"),
            &format!("a.csv, row 3: \"{cell}\" under \"Asthma\" {cause}"),
        );
    }
}

#[test]
fn rows_are_numbered_as_an_editor_shows_them() {
    for end in ["\n", "\r\n"] {
        let text = "\n,gout,acne\n\n\nDorea,1,0\n\nBlautia,x\n".replace('\n', end);
        assert_refused(text, "a.csv, row 7: \"x\" under \"gout\"");
    }
}

#[test]
fn a_misshapen_matrix_is_refused() {
    assert_refused(",a,b\nx,1,0\ny,1,0,1", "a.csv, row 3: it has 3 values under 2 names");
    assert_refused(",a,b\nx,1,0\n,1,0", "a.csv, row 3: the name in the first column is missing");
    assert_refused("m,,b\nx,1,0", "a.csv, row 1: column 2 has no name");
    assert_refused("1,0,1\n0,1,0", "a.csv: It has 2 rows and 3 columns. What is in");
}

#[test]
fn a_file_without_links_is_refused() {
    assert_refused(" \n,,\n", "a.csv: it is empty");
    assert_refused("microbe,disease\n", "a.csv: it holds no links");
    assert_refused(",a,b\nx,0,0", "a.csv: it holds no links");
}

#[test]
fn a_similarity_with_a_stray_row_is_not_taken_for_links() {
    assert_refused(",a,b\na,1,0.5\nb,0.5,1\nTotal,1.5,1.5", "a.csv: a similarity matrix must be");
}

#[test]
fn odd_rows_are_noted() {
    let notes = |text| load(&[file("a.csv", text)], Names::Resolve).unwrap().report.notes;
    assert_eq!(
        notes("microbe,disease\nDorea,gout\n,acne\nRothia,"),
        ["a.csv, row 3 and 1 more: skipped, as the microbe or the disease is missing."]
    );
    assert_eq!(
        notes(",gout,acne\nDorea,1,0\nSource: our lab"),
        ["a.csv, row 3: a name with no values, kept as having no links."]
    );
}

#[test]
fn a_binary_file_is_refused() {
    assert_refused(b"PK\x03\x04\0\0", "a.csv: it is not a text table");
    assert_refused(b"\x1f\x8b\x08", "a.csv: its gzip data is damaged");
}

#[test]
fn an_unclosed_quote_does_not_swallow_the_rest() {
    assert_refused(
        "microbe,disease\nDorea,\"gout\nBlautia,asthma\nRothia,acne\n",
        "a.csv, row 2: a quotation mark is never closed",
    );
}

#[test]
fn a_small_file_cannot_ask_for_a_huge_matrix() {
    let names: Vec<_> = (0..10_001).map(|index| format!("n{index}")).collect();
    let text = format!(",{}\n{}", names.join(","), names.join("\n"));
    assert_refused(text, "a.csv: 10001 rows by 10001 columns is more than the limit");
}

#[test]
fn a_file_that_gives_no_links_is_refused_with_the_way_out() {
    let refusal = |text| load(&[file("a.csv", text)], Names::Resolve).unwrap_err().to_string();
    assert!(refusal("microbe,disease,link\nDorea,gout,0").contains("it holds no links"));
    assert!(refusal("disease\ngout\nasthma").contains("together with a file of links"));
    assert!(refusal("disease,body site\ngout,feces").contains("holds the microbes?"));
}

#[test]
fn a_file_whose_rows_are_all_left_out_is_asked_about_and_the_answer_holds_for_it_alone() {
    let mice = file("mice.csv", "microbe,disease,host\nDorea,gout,mouse");
    let mixed = file("mixed.csv", "microbe,disease,host\nRothia,acne,human\nBlautia,acne,rat");
    let mut inputs = [mixed, mice];
    let error = load(&inputs, Names::Resolve).unwrap_err();
    let question = error.question().unwrap();
    assert_eq!(question.file, "mice.csv");
    assert!(question.text.contains("another host than humans: 1"));
    for (answer, links) in [("yes", 2), ("no", 1)] {
        inputs[1].answers.insert(question.key.clone(), answer.into());
        assert_eq!(load(&inputs, Names::Resolve).unwrap().dataset.links().len(), links);
    }
}
