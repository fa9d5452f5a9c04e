//! The papers' experiments, on made-up data that has their diseases.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::sync::Arc;

use commensal_data::names::Vocabulary;
use commensal_data::{Dataset, SourceFile, assets};
use commensal_engine::evaluation::{Evaluate, Folds, Metric, Plan, Protocol, Sweep};
use commensal_engine::methods::Model;
use commensal_engine::ranking::{self, Focus, Query};
use commensal_engine::reproduce::{Inputs, PAPERS, Paper, Reproduction, Request, Store};
use commensal_engine::run::{Context, Executor, Job};
use commensal_engine::{Digest, Error, Result};
use futures::executor::block_on;

use crate::support::{made_up, predict, quick, real_path};

#[derive(Default)]
struct Memory {
    kept: RefCell<HashMap<Digest, Vec<u8>>>,
    saves: Cell<usize>,
    /// How many files it can hold.
    room: Cell<Option<usize>>,
}

impl Store for Memory {
    fn load(&self, key: Digest) -> Option<Vec<u8>> {
        self.kept.borrow().get(&key).cloned()
    }

    fn save(&self, key: Digest, bytes: Vec<u8>) -> Result<()> {
        self.saves.update(|saves| saves + 1);
        if self.room.get().is_some_and(|room| self.kept.borrow().len() >= room) {
            return Err(Error::Refused("the disk is full".into()));
        }
        self.kept.borrow_mut().insert(key, bytes);
        Ok(())
    }
}

fn benchmark() -> Dataset {
    let mut dataset = made_up(30, 12, 0.3);
    let names =
        ["obesity", "asthma", "crohn's disease", "colorectal cancer", "autoimmune hepatitis"];
    dataset.diseases[2..].iter_mut().zip(names).for_each(|(own, name)| own.name = name.into());
    dataset
}

fn inputs() -> Inputs {
    Inputs { benchmark: Arc::new(benchmark()), folds: None, second: None, others: Vec::new() }
}

/// SABMDA has no quick settings, and its sweeps would take seconds.
fn shortened(model: Model) -> Model {
    if model.description().name == "sabmda" { model.with("steps", "20").unwrap() } else { model }
}

/// At quick settings. `only` is separated by spaces.
fn plan<'a>(
    paper: &str,
    only: &str,
    folds: usize,
    inputs: Inputs,
    store: &'a Memory,
) -> Reproduction<'a> {
    let (paper, only) = (Paper::named(paper).unwrap(), only.split_whitespace().map(Into::into));
    let (models, first_folds) =
        (paper.models(true).unwrap().into_iter().map(shortened).collect(), Some(folds));
    let request = Request { only: only.collect(), first_folds, models, ..Request::default() };
    Reproduction::new(paper, inputs, request, store).unwrap()
}

fn finish(mut reproduction: Reproduction) -> String {
    let context = Context::new(Executor::Threads(2), |_| {});
    for place in 0..reproduction.estimates().len() {
        block_on(reproduction.run(place, &context)).unwrap();
    }
    reproduction.report("commensal")
}

fn left(reproduction: &Reproduction) -> Vec<usize> {
    reproduction.estimates().iter().map(|estimate| estimate.units).collect()
}

/// The cells of each row of a report's tables, with a space between the parts of a cell.
fn rows(report: &str) -> Vec<Vec<String>> {
    let page = roxmltree::Document::parse(report.trim_start_matches("<!doctype html>")).unwrap();
    let text = |cell: roxmltree::Node| {
        let parts = cell.descendants().filter(|node| node.is_text()).filter_map(|node| node.text());
        parts.collect::<Vec<_>>().join(" ")
    };
    let rows = page.descendants().filter(|node| node.has_tag_name("tr"));
    rows.map(|row| row.children().map(text).collect()).collect()
}

#[track_caller]
fn row(report: &str, start: &str) -> Vec<String> {
    rows(report).into_iter().find(|row| row[0].starts_with(start)).expect(start)
}

#[test]
fn every_experiment_of_both_papers_runs() {
    for paper in PAPERS {
        let inputs = Inputs { second: Some(Arc::new(made_up(25, 8, 0.3))), ..inputs() };
        let report = finish(plan(paper.name, "", 1, inputs, &Memory::default()));
        let states: Vec<_> = rows(&report).into_iter().map(|row| row[2].clone()).collect();
        assert!(
            states[1..=paper.experiments.len()].iter().all(|state| state == "done"),
            "{report}"
        );
        assert!(report.contains("This is a trial run") && report.contains("stops after 1 of its"));
    }
}

#[test]
fn rows_that_share_a_first_stage_have_the_figures_of_evaluate() {
    for (paper, study) in [("sabmda", "ablations"), ("daegcndf", "classifiers")] {
        let store = Memory::default();
        let rows = rows(&finish(plan(paper, study, 2, inputs(), &store)));
        let entries =
            Sweep::study(shortened(quick(paper)), study).unwrap().entries(Protocol::AsPublished);
        // Each row twice and `degree`, on two folds; one stage from all links, and one a fold.
        assert_eq!(store.saves.get(), 2 * (2 * entries.len() + 1) + 3);

        let plan = Plan { first_folds: Some(2), ..Plan::default() };
        let job = Evaluate::new(Arc::new(benchmark()), plan, entries.clone());
        let evaluation = block_on(job.run(&Context::quiet())).unwrap();
        let mean = |row, metric| format!("{:.4}", evaluation.mean(row, metric).unwrap());
        for (place, entry) in entries.iter().enumerate() {
            let setting = entry.label.split(' ').nth(1);
            let cells = rows.iter().find(|row| row[0].split(' ').nth(1) == setting).unwrap();
            let twin = evaluation.twin(place).unwrap();
            assert_eq!(cells[3], mean(place, Metric::SampledAuc), "{}", entry.label);
            assert_eq!(cells[7], mean(twin, Metric::AveragePrecision), "{}", entry.label);
        }
    }
}

#[test]
fn a_run_resumes_with_only_what_is_missing_or_damaged() {
    let (only, store) = ("cross-validation ablations", Memory::default());
    let whole = finish(plan("sabmda", only, 2, inputs(), &Memory::default()));

    let first = plan("sabmda", only, 1, inputs(), &store);
    assert!(first.report("commensal").contains("The run has not finished"));
    assert_eq!(left(&first), [3, 6], "the default row and the baseline are computed once");
    finish(first);
    let second = plan("sabmda", only, 2, inputs(), &store);
    assert_eq!(left(&second), [3, 6]);
    assert_eq!(finish(second), whole);

    store.saves.set(0);
    assert_eq!(finish(plan("sabmda", only, 2, inputs(), &store)), whole);
    assert_eq!(store.saves.get(), 0);

    let other = Inputs { benchmark: Arc::new(made_up(31, 12, 0.3)), ..inputs() };
    assert_eq!(left(&plan("sabmda", only, 2, other, &store)), [6, 12]);
    store.kept.borrow_mut().values_mut().for_each(|bytes| bytes[40] ^= 1);
    assert_eq!(left(&plan("sabmda", only, 2, inputs(), &store)), [6, 12]);
}

#[test]
fn a_full_store_ends_the_run_at_once_and_it_resumes_from_what_was_kept() {
    let store = Memory { room: Some(3).into(), ..Memory::default() };
    let run = || plan("sabmda", "cross-validation", 3, inputs(), &store);
    let failure = block_on(run().run(0, &Context::quiet())).unwrap_err();
    assert_eq!((failure.to_string().as_str(), store.saves.get()), ("the disk is full", 4));

    store.room.set(None);
    assert_eq!(left(&run()), [7], "one shared stage and two of the nine fits were kept");
    assert!(!finish(run()).contains("has not finished"));
}

#[test]
fn case_studies_are_the_rankings_of_predict_checked_against_other_sources() {
    let dataset = benchmark();
    let (links, crohn) = (dataset.links(), dataset.find_disease("crohn's disease").unwrap());
    let scores = predict(&dataset, shortened(quick("sabmda"))).unwrap();
    let best =
        ranking::candidates(&scores, &dataset, &links, &Query::new(Focus::Disease(crohn), 1));
    let mut other = dataset.clone();
    other.evidence.truncate(1);
    other.evidence[0].pair = best[0].pair;

    let inputs = Inputs { others: vec![("<mine>.csv".into(), other)], ..inputs() };
    let report = finish(plan("sabmda", "case-studies", 1, inputs, &Memory::default()));
    assert_eq!(row(&report, "The top 20 for crohn")[2], "1 in other sources");
    assert!(rows(&report).contains(
        &["1", &dataset[best[0].pair.microbe].name, "<mine>.csv"].map(Into::into).into()
    ));
    let ranked = rows(&report).into_iter().filter(|row| row.len() == 6).skip(1).take(20);
    let removed = ranked.filter(|row| row[5] == "a removed link").count();
    assert_eq!(
        row(&report, "The top 20 for obesity")[3],
        format!("{removed} removed links 0 in other sources")
    );
}

#[test]
fn an_experiment_that_lacks_its_data_says_where_to_get_it() {
    let report = finish(plan("sabmda", "second-dataset", 1, inputs(), &Memory::default()));
    assert!(report.contains("cannot be reproduced: HMDD v3.2 was not given. Add m_d.csv"));
    assert_eq!(row(&report, "Ablations")[2], "not asked for");
}

fn recognise(paper: &str, files: Vec<SourceFile>) -> Result<(Inputs, Vec<String>)> {
    let vocabulary = Vocabulary::read(assets::ONTOLOGY, assets::TAXONOMY).unwrap();
    Inputs::recognise(Paper::named(paper).unwrap(), files, &vocabulary)
}

/// MDAID, and these files too.
fn with_mdaid(names: &[&str]) -> Vec<SourceFile> {
    let read = |name: &&str| SourceFile::new(*name, std::fs::read(real_path(name)).unwrap());
    names.iter().chain(&["mdaid/DS.csv", "mdaid/MD_A.csv"]).map(read).collect()
}

#[test]
#[ignore = "needs COMMENSAL_DATA"]
fn real_data_of_the_second_datasets_is_recognised() {
    for (paper, names, links) in [
        ("sabmda", &["hmdd32/d_ss.csv", "hmdd32/m_d.csv"][..], (853, 12_446)),
        ("daegcndf", &["hmdad/interaction.mat"], (292, 450)),
        ("daegcndf", &["hmdad/links.tsv"], (292, 450)),
    ] {
        let second = recognise(paper, with_mdaid(names)).unwrap().0.second.unwrap();
        assert_eq!((second.microbes.len(), second.links().len()), links);
    }
}

#[test]
#[ignore = "needs COMMENSAL_DATA"]
fn real_data_folds_are_read_as_their_authors_wrote_them_and_no_others_pass() {
    let (inputs, _) = recognise("sabmda", with_mdaid(&["mdaid/folds.csv"])).unwrap();
    let folds = Folds::new(&inputs.benchmark, &Plan { supplied: inputs.folds, ..Plan::default() });
    let mut files = with_mdaid(&[]);
    for (index, fold) in folds.unwrap().folds.iter().enumerate() {
        for (kind, pairs) in [("pos", &fold.held_out), ("neg", &fold.negatives)] {
            let (microbes, diseases): (Vec<_>, Vec<_>) = (pairs.iter().map(|pair| pair.cell()))
                .map(|(m, d)| (format!("{:.18e}", m as f64), format!("{:.18e}", d as f64)))
                .unzip();
            let text = format!("{}\n{}\n", diseases.join(" "), microbes.join(" "));
            files.push(SourceFile::new(format!("code/test{kind}{index}.txt"), text));
        }
    }
    assert!(recognise("sabmda", files.clone()).unwrap().0.folds.is_some());

    let refusal = |files| recognise("sabmda", files).err().unwrap().to_string();
    files.pop();
    assert_eq!(refusal(files.clone()), "the authors' folds lack testneg9.txt");
    files.push(SourceFile::new("testneg9.txt", "1 2\n3 1177\n"));
    assert!(refusal(files).starts_with("testneg9.txt: it is not a line"));
    let own = Folds::new(&inputs.benchmark, &Plan::default()).unwrap().table(&inputs.benchmark);
    let files = [with_mdaid(&[]), vec![SourceFile::new("own.csv", own)]].concat();
    assert!(refusal(files).starts_with("own.csv: these are not the authors' folds"));
}
