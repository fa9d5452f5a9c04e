//! Paired differences, and what is said of them.

use commensal_engine::evaluation::{Comparison, Plan, Protocol};
use serde_json::json;

use super::{assert_near, entry, evaluate};
use crate::support::{dataset, python};

#[test]
fn the_interval_is_widened_for_shared_training_links() {
    // The variance is 2.5, so the error is sqrt(2.5 (1/5 + 1/4)); tables give t(0.975, 4) = 2.7764.
    let comparison = Comparison::new(&[1.0, 2.0, 3.0, 4.0, 5.0], 0.2).unwrap();
    let (low, high) = comparison.significance.unwrap().interval;
    let margin = 2.7764 * 1.125_f64.sqrt();
    assert_near(1e-4, low, 3.0 - margin, "low");
    assert_near(1e-4, high, 3.0 + margin, "high");
}

#[test]
fn one_fold_has_no_interval_and_equal_rows_have_p_of_one() {
    assert_eq!(Comparison::new(&[], 0.1), None);
    assert_eq!(Comparison::new(&[0.3], 0.1).unwrap().significance, None);
    let p =
        |differences: &[f64]| Comparison::new(differences, 0.1).unwrap().significance.unwrap().p;
    assert_eq!(p(&[0.0; 3]), 1.0);
    assert_near(1e-12, p(&[0.5; 3]), 0.0, "a constant gain");
}

#[test]
#[ignore = "needs Python"]
fn intervals_and_p_values_match_the_oracle() {
    let tests = [2, 3, 4, 5, 10, 37, 100].map(|folds| {
        let differences = (0..folds).map(|fold| f64::from(fold * fold).sin() + 0.3);
        (differences.collect::<Vec<_>>(), 1.0 / f64::from(folds))
    });
    let answer = python("oracle_metrics.py", &json!({ "tests": tests }));
    for (index, (differences, hidden)) in tests.iter().enumerate() {
        let test = Comparison::new(differences, *hidden).unwrap().significance.unwrap();
        for (at, actual) in [test.interval.0, test.interval.1, test.p].into_iter().enumerate() {
            assert_near(1e-8, actual, answer["tests"][index][at].as_f64().unwrap(), "SciPy");
        }
    }
}

#[test]
fn a_method_that_finds_blocks_is_said_to_beat_degree() {
    let blocks = dataset(60, 16, |pair| pair.microbe.index() % 4 == pair.disease.index() % 4);
    let evaluation = evaluate(&blocks, Plan::default(), vec![entry("walk", Protocol::AsPublished)]);
    assert!(evaluation.verdict(0).contains("no evidence"), "{}", evaluation.verdict(0));
    assert!(evaluation.verdict(1).starts_with("walk beats"), "{}", evaluation.verdict(1));
    assert_eq!(evaluation.leaderboard(Default::default()), [1, 2, 0]);
}
