use std::process::Command;

use serde_json::Value;

use crate::Folder;

const RUN: &str = "made.csv --folds 3";

type Grid = Vec<Vec<String>>;

fn grid(text: &str) -> Grid {
    text.lines().map(|line| line.split('\t').map(Into::into).collect()).collect()
}

/// Exports the folds to `f`, and adds there the scores of `degree`, as `change` leaves them.
fn scored(change: impl Fn(&mut Grid)) -> Folder {
    let mut folder = Folder::made_up();
    assert_eq!(folder.evaluate(&format!("{RUN} --export-folds f")), "");
    for fold in 0..3 {
        let links = grid(&folder.read(&format!("f/fold-{fold}-training.tsv")));
        let mut scores = links.clone();
        for (row, cells) in scores.iter_mut().enumerate().skip(1) {
            for (column, cell) in cells.iter_mut().enumerate().skip(1) {
                let microbe = links[row][1..].iter().filter(|&cell| cell == "1").count();
                let disease = links[1..].iter().filter(|cells| cells[column] == "1").count();
                // Far below the least number of single precision.
                *cell =
                    if cell == "1" { "-inf".into() } else { format!("{}e-200", microbe * disease) };
            }
        }
        change(&mut scores);
        let text: String = scores.iter().map(|cells| cells.join("\t") + "\n").collect();
        folder = folder.with(&format!("f/fold-{fold}-scores.tsv"), &text);
    }
    folder
}

fn results(folder: &Folder) -> Value {
    folder.results(&format!("{RUN} --scores mine=f"))
}

#[test]
fn scores_are_aligned_by_name_in_any_layout() {
    let layouts: [fn(&mut Grid); 4] = [
        |_| {},
        |grid| {
            grid[1..].reverse();
            grid.iter_mut().for_each(|cells| cells[1..].rotate_left(3));
        },
        |grid| {
            *grid = (0..grid[0].len())
                .map(|at| grid.iter().map(|row| row[at].clone()).collect())
                .collect();
        },
        |grid| _ = grid[0].remove(0),
    ];
    for layout in layouts {
        let results = results(&scored(layout));
        assert_eq!(results["methods"]["mine"], results["methods"]["degree"]);
        assert_eq!(results["protocols"]["mine"], "external, not checked for leaks");
    }
}

#[test]
fn a_fold_trains_on_every_link_but_those_that_it_tests() {
    let folder = scored(|_| {});
    let (links, pairs) =
        (grid(&folder.read("f/fold-1-training.tsv")), grid(&folder.read("f/fold-1-test.tsv")));
    let trained =
        links[1..].iter().flat_map(|cells| &cells[1..]).filter(|&cell| cell == "1").count();
    let held_out = pairs.iter().filter(|pair| pair[2] == "1").count();
    assert_eq!(trained + held_out, folder.read("made.csv").lines().count() - 1);
    for pair in &pairs[1..] {
        let column = links[0].iter().position(|name| *name == pair[1]).unwrap();
        assert_eq!(links.iter().find(|cells| cells[0] == pair[0]).unwrap()[column], "0");
    }
    assert_eq!(grid(&folder.read("f/fold-1-microbe-similarity.tsv")).len(), 31);
}

#[test]
fn missing_and_ambiguous_scores_are_refused() {
    let refused = |change: fn(&mut Grid), message| {
        scored(change).assert_refused(&format!("evaluate {RUN} --scores mine=f"), 1, message);
    };
    refused(|grid| grid.retain(|cells| cells[0] != "m9"), "no row for \"m9\"");
    refused(|grid| grid[0][1] = "other".into(), "no column for \"d0\"");
    refused(|grid| grid[4][1..].fill("NaN".into()), "row 5: \"NaN\" under");
    refused(|grid| grid[4].truncate(1), "is missing");
    refused(|grid| grid.push(grid[5].clone()), "named twice");
}

#[test]
fn scores_for_other_data_or_folds_are_refused() {
    let folder = scored(|_| {});
    let more = folder.read("made.csv") + "m9,d9,2011\n";
    let folder = folder.with("more.csv", &more);
    folder.assert_refused("evaluate more.csv --folds 3 --scores mine=f", 1, "data hash differs");
    let message = "3 folds of links with seed 0, not 3 folds of links with seed 1";
    folder.assert_refused(&format!("evaluate {RUN} --seed 1 --scores mine=f"), 1, message);
    folder.assert_refused(&format!("evaluate {RUN} --seed 1 --export-folds f"), 1, "other folds");
    folder.assert_refused(&format!("evaluate {RUN} --scores mine=."), 1, "lack stamp.tsv");
    std::fs::remove_file(folder.0.path().join("f/fold-2-scores.tsv")).unwrap();
    folder.assert_refused(&format!("evaluate {RUN} --scores mine=f"), 1, "lack fold-2-scores.tsv");
}

#[test]
#[ignore = "needs Python"]
fn the_python_example_is_an_oracle_for_ease() {
    let folder = Folder::made_up();
    folder.evaluate(&format!("{RUN} --export-folds f"));
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/examples/ease.py");
    let python = Command::new("python3").args([script, "f", "s"]).current_dir(&folder.0).status();
    assert!(python.unwrap().success());
    let results = folder.results(&format!("{RUN} --method ease --scores mine=s"));
    for metric in ["average_precision", "auc", "disease_auc", "recall_at_20", "sampled_auc"] {
        let [own, theirs] =
            ["ease", "mine"].map(|name| results["methods"][name][metric].as_f64().unwrap());
        assert!((own - theirs).abs() < 0.003, "{metric}: {own} against {theirs}");
    }
}
