//! Data with too little in it. The engine's tests run it through every method and split.

use serde_json::Value;

use crate::Folder;

const ONE_LINK: &str = "Dorea,gout\n";
const ONE_DISEASE: &str = "Dorea,gout\nRothia,gout\n";
const ONE_MICROBE: &str = "Dorea,gout\nDorea,acne\n";
const EVERY_PAIR: &str = "Dorea,gout\nDorea,acne\nRothia,gout\nRothia,acne\n";

fn folder(links: &str) -> Folder {
    Folder::new().with("d.csv", &format!("microbe,disease\n{links}")).with("taxa.txt", "Dorea\n")
}

#[test]
fn a_ranking_with_no_candidate_says_why() {
    for links in [ONE_LINK, ONE_DISEASE, ONE_MICROBE, EVERY_PAIR] {
        let run = folder(links).command("predict d.csv").output().unwrap();
        assert!(run.status.success(), "{run:?}");
        assert_eq!(String::from_utf8_lossy(&run.stdout).lines().count(), 1);
        assert!(String::from_utf8_lossy(&run.stderr).contains("There is no candidate"));
    }
}

#[test]
fn a_match_has_a_number_for_each_disease() {
    for links in [ONE_LINK, ONE_DISEASE, ONE_MICROBE, EVERY_PAIR] {
        let folder = folder(links);
        let text = folder.run("match taxa.txt d.csv --json --figure f.svg");
        let found: Value = serde_json::from_str(&text).unwrap();
        let diseases = found["diseases"].as_array().unwrap();
        // JSON would have null for NaN.
        let is_sound = |test: &Value| ["expected", "p", "fdr"].iter().all(|k| test[k].is_number());
        assert!(!diseases.is_empty() && diseases.iter().all(is_sound), "{text}");
        assert!(!folder.read("f.svg").contains("NaN"));
    }
}

#[test]
fn an_evaluation_that_cannot_be_made_says_why() {
    folder(EVERY_PAIR).assert_refused("evaluate d.csv", 1, "at least 10 links, but the data has 4");
    folder(ONE_LINK).assert_refused("predict d.csv --hit-rates", 1, "at least two links");
    folder(ONE_LINK).assert_refused("predict d.csv --new-disease gout", 1, "no link is left");
    let results = folder(EVERY_PAIR).results("d.csv --folds 4");
    assert!(results["methods"]["stack"]["auc"].is_null());
    assert!(results["omissions"]["stack"]["auc"].as_str().unwrap().contains("no unknown pair"));
}
