use crate::{Folder, LINKS};

#[test]
fn a_dash_reads_standard_input() {
    let folder = Folder::new();
    let expected = folder.run("predict links.csv");
    folder.command("predict -").write_stdin(LINKS).assert().success().stdout(expected);
    folder.assert_refused("predict - --check-against -", 1, "only one file");
}

#[test]
fn a_missing_file_is_named() {
    Folder::new().assert_refused("inspect absent.csv", 1, "absent.csv: cannot open it");
}

#[test]
#[cfg(unix)]
fn no_control_character_reaches_the_terminal() {
    let folder = Folder::new().with("a\x1b[2J.csv", LINKS);
    assert!(folder.run("inspect a\x1b[2J.csv").starts_with("a [2J.csv: "));
    folder.assert_refused("inspect b\x1b[2J.csv", 1, "b [2J.csv: cannot open it");
}

#[test]
fn a_bad_file_is_explained_and_leaves_the_output_in_place() {
    let folder = Folder::new().with("bad.csv", ",Asthma,gout\nDorea,1O,0\n").with("r.tsv", "old");
    let message = "error: bad.csv, row 2: \"1O\" under \"Asthma\" is not a number\n";
    folder.assert_refused("predict bad.csv --out r.tsv", 1, message);
    assert_eq!(folder.read("r.tsv"), "old");
}

#[test]
fn an_output_cannot_replace_an_input_or_another_output() {
    let folder = Folder::new();
    folder.assert_refused("predict links.csv --out ./links.csv", 1, "already reads or writes");
    folder.assert_refused("predict links.csv --out a --matrix a", 1, "already reads or writes");
    assert_eq!(folder.read("links.csv"), LINKS);
}

#[test]
fn an_output_needs_its_folder() {
    Folder::new().assert_refused("predict links.csv --out no/r.tsv", 1, "folder does not exist");
}

#[test]
fn a_read_only_file_is_not_replaced() {
    let folder = Folder::new().with("results.json", "old");
    let path = folder.0.path().join("results.json");
    let mut permissions = path.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(path, permissions).unwrap();
    folder.assert_refused("predict absent.csv --out results.json", 1, "it is read-only");
    folder.assert_refused("evaluate absent.csv --out .", 1, "results.json: it is read-only");
}

#[test]
fn only_one_output_goes_to_standard_output() {
    Folder::new().assert_refused("predict links.csv --out - --matrix -", 1, "only one output");
    Folder::new().assert_refused("inspect links.csv --json --links -", 1, "only one output");
}

#[test]
fn an_output_of_the_wrong_kind_is_refused_before_the_data_is_read() {
    let folder = Folder::new();
    folder.assert_refused("predict absent.csv --out .", 1, "it is a folder");
    folder.assert_refused("evaluate absent.csv --out links.csv/run", 1, "links.csv: it is a file");
}
