//! Metrics against a worked example and scikit-learn.

use std::sync::Arc;

use commensal_data::Pair;
use commensal_data::export::Format;
use commensal_engine::evaluation::{
    Entry, Evaluation, Folds, Metric, Omission, Plan, Protocol, Source,
};
use commensal_engine::run::Context;
use commensal_engine::{Matrix, Scores};
use futures::executor::block_on;
use serde_json::json;

use super::{assert_near, entry, evaluate, folds_of, job};
use crate::support::{drawn, made_up, python, rows};

/// In d0, m1 and m2 are held out against m3, m4 and m5. m6 is held out too, but is left cold.
/// The order is m1, then m2 tied with m3 and m4, then m5.
fn worked_example() -> Evaluation {
    let dataset = drawn(&["11", "11", "11", "01", "01", "01", "10"]);
    let plan = folds_of("0,m1,d0,1 0,m2,d0,1 0,m6,d0,1 0,m3,d0,0 0,m4,d0,0 0,m5,d0,0");
    let scores = Scores::from_fn(7, 2, |microbe, _| [9., 3., 2., 2., 2., 1., 0.][microbe]);
    let source = Source::External(Arc::new(vec![scores]));
    evaluate(&dataset, plan, vec![Entry { label: "mine".into(), source }])
}

#[test]
fn tied_scores_share_their_places_and_cold_links_count_only_in_the_sample() {
    let evaluation = worked_example();
    for (metric, expected) in [
        (Metric::Auc, 5.0 / 6.0),
        (Metric::DiseaseAuc, 5.0 / 6.0),
        (Metric::AveragePrecision, (1.0 + 2.0 / 4.0) / 2.0),
        (Metric::RecallAt20, 1.0),
        (Metric::SampledAuc, 5.0 / 9.0),
        (Metric::SampledAupr, (1.0 + 2.0 / 4.0 + 3.0 / 6.0) / 3.0),
        // The top three are m1 and two thirds of the tie.
        (Metric::Recall, (1.0 + 2.0 / 3.0) / 3.0),
        (Metric::Accuracy, (1.0 + 2.0 / 3.0) / 3.0),
    ] {
        assert_near(1e-12, evaluation.mean(0, metric).unwrap(), expected, metric.title());
    }
    assert!(evaluation.notes.iter().any(|note| note.starts_with("1 of the 3 held-out links")));
}

#[test]
fn curves_and_hit_rates_follow_the_worked_example() {
    let evaluation = worked_example();
    for &(false_rate, true_rate) in &evaluation.rows[0].roc().unwrap()[1..] {
        let expected = (0.5 + 0.75 * f64::from(false_rate)).min(1.0);
        assert_near(1e-6, true_rate.into(), expected, "ROC");
    }
    for (recall, precision) in evaluation.rows[0].precision_recall().unwrap() {
        assert_eq!(precision, if recall <= 0.5 { 1.0 } else { 0.5 });
    }
    let top = evaluation.hit_rate(0, 0, None).unwrap();
    assert_eq!((top.candidates, top.rate, top.chance), (5, 0.4, 0.4));
    assert_eq!(evaluation.hit_rate(0, 1, None), None);
    assert_eq!(evaluation.hit_rate(0, 0, Some(1)), None);
}

#[test]
fn a_fold_with_one_class_states_its_omission() {
    for (links, cause) in [
        (["111", "111", "111"], Omission::NoNegative),
        (["100", "010", "001"], Omission::NoPositive),
    ] {
        let plan = Plan { folds: 3, ..Plan::default() };
        let evaluation = evaluate(&drawn(&links), plan, vec![entry("walk", Protocol::LeakFree)]);
        assert_eq!(evaluation.mean(0, Metric::Auc), None);
        assert!(evaluation.rows[0].finished().any(|fold| fold.get(Metric::Auc) == Err(cause)));
        assert!(evaluation.notes.iter().any(|note| note.starts_with("Omitted in")));
        assert!(evaluation.verdict(0).contains("cannot be compared"));
        let tables =
            [Evaluation::leaderboard_table, Evaluation::folds_table, Evaluation::hit_rate_table];
        let text = String::from_utf8(tables.map(|table| table(&evaluation, Format::Tsv)).concat())
            .unwrap();
        assert!(text.contains(&cause.to_string()) && !text.contains("NaN"), "{text}");
    }
}

#[test]
fn a_disease_with_one_class_is_left_out_of_the_disease_auc() {
    let dataset = drawn(&["111", "111", "101"]);
    let evaluation = evaluate(&dataset, folds_of("0,m0,d0,1 0,m1,d1,1"), Vec::new());
    // In d1, m1 and m2 both keep two links.
    assert_eq!(evaluation.mean(0, Metric::DiseaseAuc), Some(0.5));
    assert!(evaluation.notes.iter().any(|note| note.starts_with("disease_auc omits")));
}

#[test]
#[ignore = "needs Python"]
fn metrics_on_tied_scores_match_the_oracle() {
    let (dataset, plan) = (made_up(90, 14, 0.15), Plan { folds: 4, ..Plan::default() });
    let folds = Folds::new(&dataset, &plan).unwrap();
    // Degree is full of ties. As published, its threshold is the one with the best F1.
    let entries = ["degree", "walk"].map(|name| entry(name, Protocol::AsPublished)).to_vec();
    let evaluation = evaluate(&dataset, plan.clone(), entries.clone());
    let job = job(&dataset, plan, entries);

    let cases: Vec<_> = (0..2).flat_map(|row| (0..4).map(move |fold| (row, fold))).collect();
    let marked = |pairs: &[Pair]| {
        rows(&Matrix::from_fn(90, 14, |m, d| pairs.contains(&Pair::new(m, d)).into()))
    };
    let requests = cases.iter().map(|&(row, fold)| {
        let training: Vec<_> = folds.training(&dataset, fold).unwrap().links.pairs().collect();
        json!({
            "scores": rows(&block_on(job.scores(row, fold, &Context::quiet())).unwrap()),
            "training": marked(&training),
            "held_out": marked(&folds.folds[fold].held_out),
            "negatives": marked(&folds.folds[fold].negatives),
        })
    });
    let answer = python("oracle_metrics.py", &json!({ "folds": requests.collect::<Vec<_>>() }));
    for (index, &(row, fold)) in cases.iter().enumerate() {
        let figures = answer["folds"][index].as_object().unwrap();
        assert_eq!(figures.len(), 10);
        for (name, expected) in figures {
            let actual = evaluation.rows[row].value(fold, name.parse().unwrap()).unwrap();
            assert_near(1e-12, actual, expected.as_f64().unwrap(), name);
        }
    }
}
