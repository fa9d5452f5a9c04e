//! Project files: `--save`, and a project as FILE.

use crate::Folder;

/// The standard output of a command that takes a result from its project.
fn reused(folder: &Folder, arguments: &str) -> String {
    let run = folder.command(arguments).assert().success();
    let notes = String::from_utf8_lossy(&run.get_output().stderr);
    assert!(notes.contains("The project already holds"), "{notes}");
    String::from_utf8(run.get_output().stdout.clone()).unwrap()
}

#[test]
fn a_project_gathers_results_and_needs_its_files_no_more() {
    let folder = Folder::new();
    let ranking = folder.run("predict links.csv --method ease --save p.commensal");
    let folder = folder.with("links.csv", "");
    let new = "predict p.commensal --method ease --new-disease gout";
    let hidden = folder.run(&format!("{new} --save p.commensal"));
    let evaluate = "evaluate p.commensal --method ease --folds 2 --json";
    let run = folder.command(&format!("{evaluate} --save p.commensal")).assert().success();

    assert_eq!(reused(&folder, "predict p.commensal --method ease"), ranking);
    assert_eq!(reused(&folder, new), hidden);
    assert_eq!(reused(&folder, evaluate).as_bytes(), run.get_output().stdout);
    // No note, as these scores are new.
    folder.run("predict p.commensal --method ease --seed 1");
}

#[test]
fn saving_replaces_no_input_but_a_project() {
    let folder = Folder::new();
    folder.assert_refused("predict links.csv --save links.csv", 1, "already reads or writes");
    folder.assert_refused("predict links.csv --save a --out a", 1, "already reads or writes");
    folder.run("predict links.csv --method degree --save p.commensal");
    let other = "predict links.csv --check-against p.commensal --save p.commensal";
    folder.assert_refused(other, 1, "already reads or writes");
}

#[test]
fn a_report_and_hit_rates_take_the_evaluation_that_the_project_holds() {
    let folder = Folder::made_up();
    folder.evaluate("made.csv --method ease --save p.commensal");
    let flags = "--method ease --disease d0 --hit-rates --report r.html";
    let figures = || folder.read("r.html").split("To repeat").next().unwrap().to_owned();
    let fresh = (folder.run(&format!("predict made.csv {flags}")), figures());
    assert_eq!((reused(&folder, &format!("predict p.commensal {flags}")), figures()), fresh);
}

#[test]
fn a_project_is_read_alone_and_as_it_is() {
    let folder = Folder::new().with("bad.commensal", "microbe,disease");
    folder.run("predict links.csv --method degree --save p.commensal");
    folder.assert_refused("inspect p.commensal links.csv", 1, "takes no other file");
    folder.assert_refused("inspect p.commensal --names literal", 1, "takes no other file");
    folder.assert_refused(
        "inspect bad.commensal",
        1,
        "bad.commensal: this project file is damaged",
    );
}
