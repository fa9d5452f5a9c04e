//! `commensal match`

use serde_json::{Value, json};

use crate::Folder;

const RESULTS: &str = "feature,metadata,value,coef,qval\n\
    Dorea,group,ill,-1.5,0.01\nRothia,group,ill,1,0.9\nBlautia,age,age,1,0.01\n";

#[test]
fn json_names_each_taxon_with_nulls_where_nothing_matched() {
    let folder = Folder::new().with("taxa.txt", "g__Dorea\nNosuchia\n");
    let text = folder.run("match taxa.txt links.csv --disease gout --json --figure out.svg");
    let found: Value = serde_json::from_str(&text).unwrap();
    let row =
        |place: usize| ["input", "name", "taxid", "status"].map(|key| &found["taxa"][place][key]);
    assert_eq!(json!(row(0)), json!(["g__Dorea", "Dorea", 189330, "known"]));
    assert_eq!(json!(row(1)), json!(["Nosuchia", null, null, "name not recognised"]));
    assert!(folder.read("out.svg").contains("Your taxa and the studies of gout"));
}

#[test]
fn a_result_table_needs_its_contrast_and_states_its_background() {
    let folder = Folder::new().with("results.csv", RESULTS);
    folder.assert_refused("match results.csv links.csv", 1, "--contrast group");
    let text = folder.run("match results.csv links.csv --contrast group");
    for expected in ["\"qval\" below 0.05", "lowered (-1.50)", "the 2 taxa of your table"] {
        assert!(text.contains(expected), "{expected} is not in {text}");
    }
}

#[test]
fn flags_that_would_do_nothing_or_do_harm_are_refused() {
    let folder = Folder::new().with("taxa.txt", "Dorea\n");
    folder.assert_refused("match taxa.txt --max-q 0.1", 1, "--max-q does not apply");
    folder.assert_refused("match taxa.txt --figure taxa.txt", 1, "already reads");
    folder.assert_refused("match - -", 1, "only one file");
}
