//! Datasets to test on, and comparisons.

use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::Arc;

use commensal_data::import::{Input, Names, Options};
use commensal_data::{
    Dataset, Disease, Evidence, Microbe, Pair, SourceFile, Study, Supplied, assets,
};
use commensal_engine::jobs::{Assets, Import, Predict};
use commensal_engine::methods::Model;
use commensal_engine::run::{Context, Job, Seed};
use commensal_engine::{Matrix, Result, Scores};
use futures::executor::block_on;
use rand::RngExt;
use serde_json::Value;

pub fn dataset(microbes: usize, diseases: usize, linked: impl FnMut(&Pair) -> bool) -> Dataset {
    let microbe = |name: String| Microbe { spellings: vec![name.clone()], name, taxon: None };
    let disease = |name: String| Disease { spellings: vec![name.clone()], name, term: None };
    let pairs = (0..microbes).flat_map(|m| (0..diseases).map(move |d| Pair::new(m, d)));
    let evidence = |pair| Evidence { pair, direction: None, study: 0, spellings: (0, 0) };
    Dataset {
        microbes: (0..microbes).map(|m| microbe(format!("m{m}"))).collect(),
        diseases: (0..diseases).map(|d| disease(format!("d{d}"))).collect(),
        evidence: pairs.filter(linked).map(evidence).collect(),
        studies: vec![Study::default()],
        ..Dataset::default()
    }
}

/// One text of zeros and ones a microbe.
pub fn drawn(rows: &[&str]) -> Dataset {
    let linked = |pair: &Pair| rows[pair.microbe.index()].as_bytes()[pair.disease.index()] == b'1';
    dataset(rows.len(), rows[0].len(), linked)
}

/// Random links, except that the first three microbes and two diseases have none.
pub fn made_up(microbes: usize, diseases: usize, density: f64) -> Dataset {
    let mut generator = Seed(0).generator((microbes, diseases));
    dataset(microbes, diseases, |pair| {
        pair.microbe.index() >= 3 && pair.disease.index() >= 2 && generator.random_bool(density)
    })
}

pub fn supplied(matrix: &Matrix) -> Supplied {
    Supplied { source: "test".into(), order: matrix.nrows(), values: matrix.as_slice().to_vec() }
}

pub fn real_path(name: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("COMMENSAL_DATA").expect("COMMENSAL_DATA is set")).join(name)
}

/// Files of `$COMMENSAL_DATA`, with literal names.
pub fn real(names: &[&str]) -> Dataset {
    let read = |name: &&str| SourceFile::new(*name, std::fs::read(real_path(name)).unwrap()).into();
    imported(names.iter().map(read).collect())
}

/// Lines of `microbe,disease`, with literal names.
pub fn listed(lines: &str) -> Dataset {
    let text = format!("microbe,disease\n{lines}");
    imported(vec![SourceFile::new("links.csv", text.into_bytes()).into()])
}

fn imported(inputs: Vec<Input>) -> Dataset {
    let job = Import {
        example: false,
        inputs,
        options: Options { names: Names::Literal, ..Options::default() },
        assets: Some(Assets {
            ontology: assets::ONTOLOGY.into(),
            taxonomy: assets::TAXONOMY.into(),
        }),
    };
    block_on(job.run(&Context::quiet())).unwrap().dataset
}

/// `settings` is written as `key=value key=value`.
pub fn model(name: &str, settings: &str) -> Model {
    let settings = settings.split_whitespace().map(|setting| setting.split_once('=').unwrap());
    Model::new(name).unwrap().with_all(settings).unwrap()
}

/// A method at the small settings that tests of all methods use.
pub fn quick(name: &str) -> Model {
    let model = Model::new(name).unwrap();
    let settings = model.description().quick;
    model.with_all(settings.iter().copied()).unwrap()
}

pub fn job(dataset: &Dataset, model: Model) -> Predict {
    Predict { dataset: Arc::new(dataset.clone()), model, seed: Seed(0) }
}

pub fn predict(dataset: &Dataset, model: Model) -> Result<Scores> {
    block_on(job(dataset, model).run(&Context::quiet())).map(|predicted| predicted.scores)
}

pub fn rows(matrix: &Matrix) -> Vec<Vec<f32>> {
    matrix.row_iter().map(|row| row.iter().copied().collect()).collect()
}

/// Asks a script in `bench/`, which can import the reference.
pub fn python(script: &str, request: &Value) -> Value {
    let mut python = Command::new("python3")
        .arg(script)
        .current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../bench"))
        .env("PYTHONPATH", "reference")
        .env("OPENBLAS_NUM_THREADS", "1")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    python.stdin.take().unwrap().write_all(request.to_string().as_bytes()).unwrap();
    let output = python.wait_with_output().unwrap();
    assert!(output.status.success(), "the reference failed");
    serde_json::from_slice(&output.stdout).unwrap()
}

#[track_caller]
pub fn assert_within(tolerance: f32, actual: &Matrix, expected: &Matrix, case: &str) {
    let errors = (actual - expected).abs();
    let largest = errors.max();
    println!("{case}: off by {largest:.1e}");
    assert!(errors.iter().all(|&error| error <= tolerance), "{case}: off by {largest:e}");
}
