//! Damaged folds, scores and projects give a sound result or a refusal, in little memory.

#[path = "../../../data/tests/data/fuzz/damage.rs"]
#[allow(dead_code, reason = "the data crate's tests use the rest")]
mod damage;

use std::io::{Cursor, Read, Write};
use std::sync::{Arc, LazyLock};

use commensal_data::export::Format;
use commensal_data::{Dataset, SourceFile};
use commensal_engine::evaluation::external::{ReadScores, export_folds};
use commensal_engine::evaluation::{Entry, Evaluate, Evaluation, Folds, Metric, Plan, Split};
use commensal_engine::jobs::{Import, Predict};
use commensal_engine::methods::Model;
use commensal_engine::project::{Finished, Project};
use commensal_engine::ranking::{Focus, Query};
use commensal_engine::run::{Context, Job, Seed};
use commensal_engine::tables::{Content, Ranking, Tabulate};
use commensal_engine::{Error, Result, figure};
use futures::executor::block_on;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use serde_json::{Value, json};
use strum::VariantArray;

use self::damage::{Edit, Files, TABLE, campaign, damaged, in_little_memory};

const LINKS: &str = "microbe,disease,year\nDorea,gout,2010\nDorea,acne,2011\nRothia,gout,2012\n\
    Rothia,asthma,2013\nBlautia,acne,2014\nBlautia,asthma,2015\nBacteria,gout,2016\n\
    Bacteria,acne,2017\nDorea,asthma,2018\né,gout,2019";
const SCORES: &str = "\tgout\tacne\tasthma\nDorea\t1\t0.5\t-2\nRothia\t0\t3\t1e9\n\
    Blautia\t0.1\t0.2\t0.3\nBacteria\t1\t1\t1\né\t7\t8\t9";

static DATASET: LazyLock<Arc<Dataset>> = LazyLock::new(|| {
    let inputs = vec![SourceFile::new("links.csv", LINKS).into()];
    let job = Import { example: false, inputs, options: Default::default(), assets: None };
    Arc::new(run(job).unwrap().dataset)
});

/// The fixture's index, and its other entries.
static PROJECT: LazyLock<(Value, Vec<SourceFile>)> = LazyLock::new(|| {
    let bytes = include_bytes!("../fixtures/version-1.commensal");
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).unwrap();
    let mut entries = (0..archive.len()).map(|place| {
        let (mut entry, mut bytes) = (archive.by_index(place).unwrap(), Vec::new());
        entry.read_to_end(&mut bytes).unwrap();
        SourceFile::new(String::from_utf8_lossy(entry.name_raw()), bytes)
    });
    (serde_json::from_slice(&entries.next().unwrap().bytes).unwrap(), entries.collect())
});

fn run<J: Job>(job: J) -> Result<J::Output> {
    block_on(job.run(&Context::quiet()))
}

fn plan(split: Split) -> Plan {
    Plan { split, folds: 2, ..Plan::default() }
}

fn folds() -> impl Strategy<Value = Files> {
    let table = |&split| Folds::new(&DATASET, &plan(split)).unwrap().table(&DATASET);
    damaged(Vec::from_iter(Split::VARIANTS.iter().map(|split| Files::of([table(split)]))), TABLE)
}

/// The stamp, and then each fold's scores.
fn scores() -> impl Strategy<Value = Files> {
    let mut exported = Vec::new();
    let keep = |file: SourceFile| {
        exported.push(file.bytes);
        Ok::<_, Error>(())
    };
    export_folds(&DATASET, &plan(Split::Links), 0, &Context::quiet(), keep).unwrap();
    let as_r_writes = &SCORES[1..];
    damaged([Files::of([&exported[0][..], SCORES.as_bytes(), as_r_writes.as_bytes()])], TABLE)
}

fn evaluate(plan: Plan, entries: Vec<Entry>) {
    match run(Evaluate::new(DATASET.clone(), plan, entries)) {
        Ok(evaluation) => {
            for row in &evaluation.rows {
                let values =
                    |fold| Metric::VARIANTS.iter().filter_map(move |&m| row.value(fold, m));
                assert!((0..row.folds.len()).flat_map(values).all(f64::is_finite));
            }
            show(&evaluation);
        }
        Err(error) => check(&error),
    }
}

fn check(error: &Error) {
    let is_refusal = matches!(error, Error::Data(_) | Error::Refused(_));
    assert!(is_refusal && error.to_string().len() < 1000, "{error}");
}

fn show(evaluation: &Evaluation) {
    let tables =
        [Evaluation::leaderboard_table, Evaluation::folds_table, Evaluation::hit_rate_table];
    let tables = tables.map(|table| String::from_utf8(table(evaluation, Format::Tsv)).unwrap());
    let figures = figure::evaluation::all(evaluation).into_iter().map(|(_, figure)| figure.svg);
    let verdicts = (0..evaluation.rows.len()).map(|row| evaluation.verdict(row));
    for text in tables.into_iter().chain(figures).chain(verdicts) {
        assert!(!text.contains("NaN"), "{text}");
    }
}

/// Follows `path` down to a value or a list, and changes that for another of its kind.
fn damage_json(value: &mut Value, path: &[Index], edit: &Edit) {
    let [step, rest @ ..] = path else { return };
    let numbers = [0, 1, 2, 5, 255, 65_535, u32::MAX.into(), u64::MAX];
    match value {
        Value::Object(fields) if !fields.is_empty() => {
            let place = step.index(fields.len());
            damage_json(fields.values_mut().nth(place).unwrap(), rest, edit);
        }
        Value::Array(items) if !items.is_empty() && step.index(1000) % 6 > 0 => {
            damage_json(step.get_mut(items), rest, edit);
        }
        Value::Array(items) => edit.change(items, Value::Null, |_| 3),
        Value::Number(number) if number.is_f64() => {
            *value = json!(step.get(&[-1.0, 0.0, 1e-320, 1.0, 2.0, 1e30, 1e39, 1e308]));
        }
        Value::Number(_) | Value::Null => *value = json!(step.get(&numbers)),
        Value::Bool(flag) => *flag = !*flag,
        _ => {
            let words =
                ["", "é", "degree", "stack", "gout", "blocks/1.f32", "as-published", "year"];
            *value = json!(step.get(&words));
        }
    }
}

fn project(edits: &[([Index; 16], Edit)], noise: Option<(Index, u8)>) -> SourceFile {
    let (mut index, mut blocks) = PROJECT.clone();
    for (path, edit) in edits {
        let part = path[0].get(&["/data", "/data/dataset", "/results", "/results", ""]);
        if let Some(part) = index.pointer_mut(part) {
            damage_json(part, &path[1..], edit);
        }
    }
    if let Some((block, byte)) = noise {
        block.get_mut(&mut blocks).bytes.fill(byte);
    }
    let index = SourceFile::new("commensal-project.json", index.to_string());
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let stored = zip::write::SimpleFileOptions::default();
    for SourceFile { name, bytes } in [index].into_iter().chain(blocks) {
        archive
            .start_file(name, stored.compression_method(zip::CompressionMethod::Stored))
            .unwrap();
        archive.write_all(&bytes).unwrap();
    }
    SourceFile::new("p.commensal", archive.finish().unwrap().into_inner())
}

/// Does with a project what the page and the command line do.
fn open(project: &Project) {
    let dataset = &project.data.dataset;
    let write = |content| run(Tabulate { content, format: Format::Tsv }).unwrap();
    write(Content::Known(dataset.clone(), Focus::Overall));
    write(Content::Names(dataset.clone()));
    let job =
        Predict { dataset: dataset.clone(), model: Model::new("walk").unwrap(), seed: Seed(0) };
    assert!(run(job).unwrap().scores.iter().all(|score| score.is_finite()));
    for result in project.results.all() {
        assert!(!result.title().is_empty() && result.settings().contains_key("seed"));
        match result {
            Finished::Ranked(ranked) if ranked.new_disease.is_none() => {
                let (dataset, predicted) = (dataset.clone(), ranked.predicted.clone());
                let query = Query::new(Focus::Overall, 20);
                write(Content::Candidates(
                    Ranking { dataset, predicted, query, marks: vec![] },
                    None,
                ));
            }
            Finished::Measured(measured) => {
                show(&measured.evaluation);
                if let Some(sweep) = measured.sweep() {
                    sweep.table(&measured.evaluation, Format::Tsv);
                    sweep.figure(&measured.evaluation, Metric::default());
                }
            }
            _ => {}
        }
    }
}

proptest! {
    #![proptest_config(campaign(300))]

    #[test]
    fn fuzz_folds(files in folds(), split in select(Split::VARIANTS)) {
        let supplied = Some(SourceFile::new("folds.csv", &*files.0[0]));
        in_little_memory(|| evaluate(Plan { supplied, ..plan(split) }, Vec::new()));
    }

    #[test]
    fn fuzz_scores(files in scores()) {
        let names = ["stamp.tsv", "fold-0-scores.tsv", "fold-1-scores.tsv"];
        let files = names.into_iter().zip(files.0).map(|(name, bytes)| SourceFile::new(name, bytes));
        let (dataset, plan, files) = (DATASET.clone(), plan(Split::Links), files.collect());
        let job = ReadScores { dataset, plan: plan.clone(), name: "mine".into(), files };
        in_little_memory(|| match run(job) {
            Ok(entry) => evaluate(plan, vec![entry]),
            Err(error) => check(&error),
        });
    }

    #[test]
    fn fuzz_projects(edits in vec((any::<[Index; 16]>(), Edit::any()), 1..4), noise: Option<(Index, u8)>) {
        let file = project(&edits, noise);
        in_little_memory(|| match Project::read(&file) {
            Ok((project, _)) => open(&project),
            Err(error) => check(&error),
        });
    }
}
