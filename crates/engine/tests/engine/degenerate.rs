//! Data with too little in it, through everything that reads scores. Each gives a result or a reason.

use std::sync::Arc;

use commensal_data::export::Format;
use commensal_data::{Dataset, DiseaseId, Study};
use commensal_engine::evaluation::{Entry, Evaluate, Evaluation, Metric, Plan, Protocol, Split};
use commensal_engine::explore::{BuildNetwork, GraphMl, Layout, Scope};
use commensal_engine::methods::METHODS;
use commensal_engine::ranking::{Focus, Order, Query};
use commensal_engine::report::{Origin, Report};
use commensal_engine::run::{Context, Job, Seed};
use commensal_engine::tables::{Content, Ranking, Tabulate};
use commensal_engine::worth::Worth;
use commensal_engine::{Error, Result, figure};
use futures::executor::block_on;
use strum::VariantArray;

use crate::support::{drawn, job, quick};

const CASES: [(&str, &[&str]); 7] = [
    ("one link", &["1"]),
    ("one link among unknown pairs", &["10", "00"]),
    ("one disease", &["1", "1", "0", "1"]),
    ("one microbe", &["1101"]),
    ("every pair linked", &["11", "11"]),
    ("all profiles equal", &["110", "110", "110"]),
    ("no shared partner", &["10", "01"]),
];

/// Every other link is from a later year.
fn dated(rows: &[&str]) -> Arc<Dataset> {
    let mut dataset = drawn(rows);
    dataset.studies = [2000, 2001].map(|y| Study { year: Some(y), ..Study::default() }).into();
    dataset.evidence.iter_mut().skip(1).step_by(2).for_each(|report| report.study = 1);
    Arc::new(dataset)
}

fn run<J: Job>(job: J) -> Result<J::Output> {
    block_on(job.run(&Context::quiet()))
}

#[track_caller]
fn assert_finite(text: impl AsRef<[u8]>, case: &str) {
    let text = String::from_utf8_lossy(text.as_ref());
    let mut words = text.split(|letter: char| !letter.is_alphabetic());
    assert!(!text.contains("NaN") && !words.any(|word| word == "inf"), "{case}: {text}");
}

fn assert_sound(evaluation: &Evaluation, case: &str) {
    for row in 0..evaluation.rows.len() {
        assert_finite(evaluation.verdict(row), case);
        for &metric in Metric::VARIANTS {
            match evaluation.mean(row, metric) {
                Some(mean) => assert!((0.0..=1.0).contains(&mean), "{case}: {metric} is {mean}"),
                None => assert!(evaluation.omission(row, metric).is_some(), "{case}: {metric}"),
            }
        }
    }
    for table in
        [Evaluation::leaderboard_table, Evaluation::folds_table, Evaluation::hit_rate_table]
    {
        assert_finite(table(evaluation, Format::Tsv), case);
    }
    figure::evaluation::all(evaluation).iter().for_each(|(_, one)| assert_finite(&one.svg, case));
}

#[test]
fn every_method_is_evaluated_on_each_split_unless_the_folds_cannot_be_cut() {
    // Each brings its leak-free twin.
    let entry = |name| Entry::new(quick(name), Protocol::AsPublished);
    let entries: Vec<_> = METHODS.iter().map(|method| entry(method.name)).collect();
    for (name, rows) in CASES {
        let links = drawn(rows).links();
        for &split in Split::VARIANTS {
            let groups = match split {
                Split::Links | Split::Year => links.len(),
                Split::Diseases => {
                    links.diseases().filter(|&d| !links.microbes_of(d).is_empty()).count()
                }
                Split::Microbes => {
                    links.microbes().filter(|&m| !links.diseases_of(m).is_empty()).count()
                }
            };
            let case = format!("{name}, by {split}");
            let plan = Plan { split, folds: 2, ..Plan::default() };
            match run(Evaluate::new(dated(rows), plan, entries.clone())) {
                Ok(evaluation) => assert_sound(&evaluation, &case),
                Err(Error::Refused(_)) if groups < 2 => {}
                Err(error) => panic!("{case}: {error}"),
            }
        }
    }
}

#[test]
fn every_method_gives_a_table_a_graph_and_a_report() {
    for ((name, rows), method) in CASES.iter().flat_map(|c| METHODS.iter().map(move |m| (c, m))) {
        let (dataset, model) = (dated(rows), quick(method.name));
        let case = format!("{name}, with {}", method.name);
        let predicted = Arc::new(run(job(&dataset, model.clone())).expect(&case));

        let scope = Scope::Everything;
        let edges = scope.predictions(&predicted.scores, &dataset, &dataset.links(), 5);
        let network = BuildNetwork {
            dataset: dataset.clone(),
            predicted: edges,
            scope,
            layout: Layout::Force,
        };
        assert_finite(run(GraphMl(Arc::new(run(network).unwrap()))).unwrap(), &case);

        let query = Query { order: Order::Specific, ..Query::new(Focus::Overall, 5) };
        let mut ranking = Ranking { dataset, predicted, query, marks: Vec::new() };
        let content = Content::Candidates(ranking.clone(), None);
        assert_finite(run(Tabulate { content, format: Format::Tsv }).unwrap(), &case);

        ranking.query = Query::new(Focus::Disease(DiseaseId::new(0)), 5);
        let origin = Origin::Arguments(Vec::new());
        let worth = Worth::new(ranking.dataset.clone(), model, Seed(0), false);
        let report = run(Report { ranking, worth, measured: None, origin });
        let report = report.expect(&case);
        assert_eq!(
            report.contains("could not be measured"),
            name.starts_with("one link"),
            "{case}"
        );
        assert_finite(report, &case);
    }
}
