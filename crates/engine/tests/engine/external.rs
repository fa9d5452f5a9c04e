use std::io::{Cursor, Read};
use std::sync::Arc;

use commensal_data::SourceFile;
use commensal_engine::Error;
use commensal_engine::evaluation::external::{ExportFolds, ReadScores, export_folds, is_score_set};
use commensal_engine::evaluation::{Folds, Plan};
use commensal_engine::run::{Context, Job};
use futures::executor::block_on;

use crate::support::made_up;

fn job() -> ExportFolds {
    ExportFolds {
        dataset: Arc::new(made_up(20, 6, 0.3)),
        plan: Plan { folds: 2, ..Plan::default() },
    }
}

fn exported(most_cells: u64) -> Vec<SourceFile> {
    let (ExportFolds { dataset, plan }, mut files) = (job(), Vec::new());
    let keep = |file| {
        files.push(file);
        Ok::<_, Error>(())
    };
    export_folds(&dataset, &plan, most_cells, &Context::quiet(), keep).unwrap();
    files
}

#[test]
fn the_archive_holds_the_exported_files() {
    let zip = block_on(job().run(&Context::quiet())).unwrap();
    let mut archive = zip::ZipArchive::new(Cursor::new(zip.bytes)).unwrap();
    let stored = (0..archive.len()).map(|place| {
        let (mut entry, mut bytes) = (archive.by_index(place).unwrap(), Vec::new());
        entry.read_to_end(&mut bytes).unwrap();
        SourceFile::new(String::from_utf8_lossy(entry.name_raw()), bytes)
    });
    assert_eq!(stored.collect::<Vec<_>>(), exported(u64::MAX));
}

#[test]
fn similarities_past_the_limit_are_left_out() {
    let count = |most| exported(most).iter().filter(|f| f.name.contains("similarity")).count();
    assert_eq!((count(2 * 20 * 20), count(2 * 20 * 20 - 1)), (4, 0));
}

#[test]
fn a_column_without_a_heading_shifts_no_scores() {
    let rows = (0..20).map(|microbe| format!("m{microbe},1,2,3,4,5,6,21\n"));
    let scores = format!("microbe,d0,d1,d2,d3,d4,d5\n{}", rows.collect::<String>());
    let mut files = exported(0);
    files.extend([0, 1].map(|fold| SourceFile::new(format!("fold-{fold}-scores.csv"), &*scores)));
    let ExportFolds { dataset, plan } = job();
    let read = ReadScores { dataset, plan, name: "mine".into(), files };
    let refusal = block_on(read.run(&Context::quiet())).unwrap_err().to_string();
    assert_eq!(refusal, "fold-0-scores.csv, row 2: it has 7 values under 6 names");
}

#[test]
fn exported_folds_are_read_back_under_a_title() {
    let ExportFolds { dataset, plan } = job();
    let titled = [b"Our folds\n\n", &exported(0)[1].bytes[..]].concat();
    let supplied = Plan { supplied: Some(SourceFile::new("folds.csv", titled)), ..plan.clone() };
    assert_eq!(Folds::new(&dataset, &supplied), Folds::new(&dataset, &plan));
}

#[test]
fn score_files_are_told_from_data_by_name() {
    assert!(is_score_set(["notes.txt", "mine/fold-3-scores.csv.gz"]));
    assert!(!is_score_set(["scores.tsv", "folds.csv", "fold-0-training.tsv"]));
}
