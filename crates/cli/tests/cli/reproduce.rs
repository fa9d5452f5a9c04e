//! `commensal reproduce`

use crate::{Folder, LINKS};

#[test]
fn other_data_than_the_papers_is_refused_with_the_place_to_get_theirs() {
    let folder = Folder::new().with("MD_A.csv", LINKS);
    let place = "Get it from SABMDA/Data/ in https://github.com/IamChenHailin/SABMDA";
    folder.assert_refused("reproduce sabmda --out out", 1, place);
    folder.assert_refused("reproduce daegcndf MD_A.csv --out out", 1, "; MD_A.csv has ");
    assert!(!folder.0.path().join("out").exists());
}

#[test]
fn unknown_papers_experiments_and_settings_are_refused_before_any_data_is_read() {
    let folder = Folder::new();
    folder.assert_refused("reproduce walk --out out", 2, "sabmda, daegcndf");
    folder.assert_refused("reproduce sabmda --only samplers --out out", 1, "from cross-validation");
    folder.assert_refused("reproduce sabmda --set sabmda.tau=0 --out out", 1, "tau must be");
    folder.assert_refused("reproduce sabmda --out links.csv", 1, "it is a file");
}

#[test]
#[ignore = "needs COMMENSAL_DATA"]
fn real_data_is_reported_beside_the_paper_and_a_second_run_computes_nothing() {
    let (folder, data) = (Folder::new(), std::env::var("COMMENSAL_DATA").unwrap());
    let run = || {
        let mut command =
            folder.command("reproduce sabmda --only cross-validation --first-folds 1 --out out");
        command.args(["MD_A", "DS", "folds"].map(|name| format!("{data}/mdaid/{name}.csv")));
        let run = command.assert().success();
        (
            String::from_utf8_lossy(&run.get_output().stderr).into_owned(),
            folder.read("out/report.html"),
        )
    };
    let ((first, report), (second, again)) = (run(), run());
    assert!(first.contains("cross-validation is done") && !second.contains("is done"));
    assert!(report.contains("0.9934") && report.contains("as the authors cut it"));
    assert_eq!(report, again);
}
