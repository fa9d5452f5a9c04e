use std::fs;

use serde_json::Value;

use crate::Folder;

impl Folder {
    /// Holds `made.csv`, of 30 microbes and 8 diseases, with names that tables find awkward.
    pub fn made_up() -> Self {
        let mut text = String::from("microbe,disease,year\n");
        for (microbe, disease) in (0..30).flat_map(|m| (0..8).map(move |d| (m, d))) {
            if (microbe * microbe * 7 + disease * (microbe + 3)) % 11 < 3 || microbe % 8 == disease
            {
                let name = ["=sum", "\"a, b\"", "007"].get(microbe).map(|&name| name.to_owned());
                let name = name.unwrap_or_else(|| format!("m{microbe}"));
                text += &format!("{name},d{disease},{}\n", 2010 + (microbe + 3 * disease) % 10);
            }
        }
        Self::new().with("made.csv", &text)
    }

    /// The standard output of `evaluate`, which may write notes.
    #[track_caller]
    pub fn evaluate(&self, arguments: &str) -> String {
        let run = self.command(&format!("evaluate {arguments}")).assert().success();
        String::from_utf8(run.get_output().stdout.clone()).unwrap()
    }

    #[track_caller]
    pub fn results(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.evaluate(&format!("{arguments} --json"))).unwrap()
    }
}

fn names(results: &Value) -> Vec<&str> {
    let mut names: Vec<_> =
        results["methods"].as_object().unwrap().keys().map(|k| &k[..]).collect();
    names.sort_unstable();
    names
}

#[test]
fn a_worked_fold_gives_its_figures() {
    // Without Blautia-gout, degree scores it 2 x 1. The unknown pairs score 1, 1 and 2.
    let folder = Folder::new().with("one.csv", "fold,microbe,disease,label\n0,Blautia,gout,1\n");
    let results = folder.results("links.csv --method degree --folds one.csv");
    let degree = &results["methods"]["degree"];
    assert!((degree["auc"].as_f64().unwrap() - 2.5 / 3.0).abs() < 1e-9, "{degree}");
    assert_eq!(degree["average_precision"], 0.5);
}

#[test]
fn the_table_has_degree_and_a_verdict() {
    let text = Folder::made_up().evaluate("made.csv --method ease,walk");
    for expected in ["\ndegree ", "\nease ", "recall_at_20", "f1", "95% interval", "counting links"]
    {
        assert!(text.contains(expected), "{expected} is not in {text}");
    }
}

#[test]
fn as_published_figures_take_the_bare_name_and_the_leak_free_ones_follow() {
    let folder = Folder::made_up();
    let run = "made.csv --method sabmda --folds 2";
    let both = folder.results(&format!("{run} --protocol as-published"));
    assert_eq!(names(&both), ["degree", "sabmda", "sabmda (leak-free)"]);
    assert_eq!(both["protocols"]["sabmda"], "as published");
    assert_eq!(both["methods"]["sabmda (leak-free)"], folder.results(run)["methods"]["sabmda"]);
}

#[test]
fn a_year_chooses_the_year_split() {
    let folder = Folder::made_up();
    let results = folder.results("made.csv --method walk --year 2017");
    let later =
        folder.read("made.csv").lines().filter(|l| l.ends_with("18") || l.ends_with("19")).count();
    assert_eq!(results["folds"][0]["held_out"], later);
    folder.assert_refused("evaluate made.csv --year 2017 --split links", 1, "--split year");
    folder.assert_refused("evaluate links.csv --split year", 1, "needs years");
}

#[test]
fn a_setting_reaches_the_methods_that_have_it() {
    let folder = Folder::made_up();
    let run = |flags: &str| folder.results(&format!("made.csv --method ease,walk{flags}"));
    let (plain, changed) = (run(""), run(" --set ridge=1"));
    assert_ne!(plain["methods"]["ease"], changed["methods"]["ease"]);
    assert_eq!(plain["methods"]["walk"], changed["methods"]["walk"]);
    assert_eq!(changed, run(" --set ease.ridge=1"));
    folder.assert_refused("evaluate --method ease,walk --set tau=1", 1, "no setting \"tau\"");
    folder.assert_refused("evaluate --method walk --set ease.ridge=1", 1, "with --method");
}

#[test]
fn a_sweep_gives_what_each_setting_gives_alone() {
    let folder = Folder::made_up();
    let swept = folder.results("made.csv --method ease --sweep ridge=1,50 --out run");
    let alone = folder.results("made.csv --method ease --set ridge=50");
    assert_eq!(names(&swept), ["degree", "ease ridge=1", "ease ridge=50"]);
    assert_eq!(swept["methods"]["ease ridge=50"], alone["methods"]["ease"]);
    assert_eq!(folder.read("run/sweep.tsv").lines().count(), 3);
    assert!(folder.read("run/sweep.svg").contains("<svg"));
    folder.assert_refused("evaluate --method ease,walk --sweep ridge=1,2", 1, "one method");
    folder.assert_refused("evaluate --study absent", 1, "no study \"absent\"");
}

#[test]
fn a_manifest_repeats_every_file_from_any_folder_on_any_threads() {
    let folder = Folder::made_up();
    folder.evaluate("made.csv --names literal --method ease --set ridge=3 --split diseases --folds 4 --seed 7 --threads 1 --out a");
    let mut again = folder.command("evaluate --manifest manifest.json --threads 3 --out ../b");
    again.current_dir(folder.0.path().join("a")).assert().success();
    for name in [
        "manifest.json",
        "results.json",
        "per-fold.tsv",
        "folds.csv",
        "roc.svg",
        "precision-recall.svg",
    ] {
        assert_eq!(folder.read(&format!("a/{name}")), folder.read(&format!("b/{name}")), "{name}");
    }
}

#[test]
fn written_folds_can_be_supplied_and_their_manifest_outlives_them() {
    let folder = Folder::made_up();
    let first = folder.results("made.csv --method walk --out a");
    let second = folder.results("made.csv --method walk --folds a/folds.csv --out b");
    assert_eq!(first["methods"], second["methods"]);
    fs::remove_dir_all(folder.0.path().join("a")).unwrap();
    assert_eq!(folder.results("--manifest b/manifest.json"), second);
    folder.assert_refused("evaluate made.csv --folds b/folds.csv --out b", 1, "already reads");
}

#[test]
fn a_manifest_accepts_moved_data_but_not_other_data_or_settings() {
    let folder = Folder::made_up();
    let (first, text) = (folder.results("made.csv --method walk --out a"), folder.read("made.csv"));
    let folder = folder.with("moved.csv", &text).with("made.csv", &(text + "m9,d9,2011\n"));
    assert_eq!(folder.results("moved.csv --manifest a/manifest.json"), first);
    folder.assert_refused("evaluate --manifest a/manifest.json", 1, "other data");
    folder.assert_refused("evaluate --manifest a/manifest.json --seed 1", 2, "cannot be used with");
    folder.assert_refused("evaluate --manifest links.csv", 1, "not a manifest");
}
