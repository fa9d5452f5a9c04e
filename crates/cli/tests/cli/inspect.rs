use std::collections::BTreeSet;

use serde_json::Value;

use crate::Folder;

fn counts(arguments: &str) -> [u64; 3] {
    let folder = Folder::new().with("more.tsv", "Rothia\tgout\nblautia\tacne\n");
    let report: Value = serde_json::from_str(&folder.run(arguments)).unwrap();
    ["microbes", "diseases", "links"].map(|key| report[key].as_u64().unwrap())
}

#[test]
fn no_file_means_the_example() {
    assert_eq!(counts("inspect --json"), [1132, 88, 4375]);
    assert_eq!(counts("inspect example --json --names literal"), [1179, 88, 4417]);
}

#[test]
fn files_are_merged_by_resolved_or_literal_names() {
    assert_eq!(counts("inspect links.csv more.tsv --json"), [3, 3, 7]);
    assert_eq!(counts("inspect links.csv more.tsv --json --names literal"), [4, 3, 8]);
}

#[test]
fn the_report_says_how_each_file_was_read() {
    let folder = Folder::new().with("s.csv", ",gout,acne\ngout,1,0.5\nacne,0.5,1\n");
    let run = folder.command("inspect s.csv links.csv").assert().success();
    let run =
        run.stderr("note: s.csv lacks 1 of the 3 diseases; each of those resembles only itself.\n");
    let text = String::from_utf8_lossy(&run.get_output().stdout);
    assert!(text.contains("links.csv: a list of links"), "{text}");
    assert!(text.contains("s.csv: a disease similarity"), "{text}");
}

#[test]
fn written_links_read_back_the_same() {
    let folder = Folder::new();
    folder.run("inspect --links all.csv");
    let rows = |command| folder.run(command).lines().map(String::from).collect::<BTreeSet<_>>();
    let (before, after) = (rows("inspect --links -"), rows("inspect all.csv --links -"));
    assert_eq!(before.len(), 1 + 4375);
    assert_eq!(before.symmetric_difference(&after).next(), None);
}
