use serde_json::{Value, json};

use crate::Folder;

const REPORTS: &str = "microbe,disease,direction,body site,pmid,host
Firmicutes,asthma,raised,Feces,1,human
Bacillota,asthma,raised,Feces,2,human
Dorea longicatena,gout,lowered,Saliva,3,human
Dorea,gout,lowered,Feces,3,human
Blautai,acne,raised,Feces,4,human
Rothia,acne,raised,Feces,5,mouse
";

const SCORES: &str = ",asthma,gout,acne\nDorea,0.37,0.9,0\nBlautia,0.8,0.1,0.7\n";

fn folder() -> Folder {
    let folder = Folder::new().with("reports.csv", REPORTS);
    folder.with("scores.csv", SCORES).with("more.csv", &SCORES.replace("Dorea", "Rothia"))
}

fn report(arguments: &str) -> Value {
    let run = folder().command(&format!("inspect --json {arguments}")).assert().success();
    serde_json::from_slice(&run.get_output().stdout).unwrap()
}

#[test]
fn each_flag_changes_the_links() {
    for (flags, links) in [
        ("--names resolve", 4),
        ("--keep-all", 5),
        ("--keep-all --host mouse", 1),
        ("--rank phylum,Species", 2),
        ("--body-site saliva", 1),
        ("--direction lowered", 2),
        ("links.csv --source links.csv", 6),
        ("--min-studies 2", 1),
        ("--genus", 3),
        ("--keep-apart Firmicutes", 5),
    ] {
        assert_eq!(report(&format!("reports.csv {flags}"))["links"], links, "{flags}");
    }
}

#[test]
fn the_json_report_has_what_was_left_out_merged_and_unmatched() {
    let report = report("reports.csv --direction raised");
    assert_eq!([&report["files"][0]["rows"], &report["files"][0]["kept"]], [6, 5]);
    assert_eq!(report["filtered"], json!({"another direction": 2}));
    assert_eq!(report["facets"]["direction"], json!({"raised": 3, "lowered": 2}));
    assert_eq!(report["merges"][0]["spellings"], json!(["Firmicutes", "Bacillota"]));
    assert_eq!(report["unmatched"][0]["suggestions"][0], "Blautia");
}

#[test]
fn the_text_report_has_them_too() {
    let text = folder().run("inspect reports.csv");
    for part in
        ["1 left out: ", "Bacillota: \"Firmicutes\", \"Bacillota\"", "Blautai (perhaps Blautia"]
    {
        assert!(text.contains(part), "{part} is not in {text}");
    }
}

#[test]
fn a_rename_corrects_a_name() {
    assert_eq!(report("reports.csv --rename Blautai=Blautia")["unmatched"], json!([]));
    folder().assert_refused("inspect reports.csv --rename Blautai=", 2, "a name on each side");
}

#[test]
fn an_ambiguous_file_names_its_flag() {
    folder().assert_refused("inspect scores.csv", 1, "--threshold nonzero");
    folder().assert_refused("inspect links.csv scores.csv", 1, "--threshold scores.csv=nonzero");
    assert_eq!(report("scores.csv --threshold 0.5")["links"], 3);
}

#[test]
fn an_answer_can_be_for_one_file() {
    let both = report("scores.csv more.csv --threshold more.csv=0.3 --threshold 0.85");
    assert_eq!(both["links"], 1 + 4);
    let mistyped = "inspect scores.csv --threshold score.csv=0.5";
    folder().assert_refused(mistyped, 1, "score.csv is not one of the files");
}

#[test]
fn a_manifest_repeats_answers_filters_and_corrections() {
    let folder = folder();
    let first = folder.command(
        "evaluate links.csv reports.csv scores.csv --threshold scores.csv=0.5 --keep-all --genus \
        --source ./reports.csv --source scores.csv --rename Blautai=Blautia \
        --keep-apart Firmicutes --method ease --folds 2 --json --out run",
    ).assert().success();
    let again = folder.command("evaluate --manifest run/manifest.json --json").assert().success();
    assert_eq!(first.get_output().stdout, again.get_output().stdout);
    let changed = "evaluate --manifest run/manifest.json --rank genus";
    folder.assert_refused(changed, 2, "cannot be used with");
}
