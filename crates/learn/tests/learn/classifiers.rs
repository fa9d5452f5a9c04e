//! The standard classifiers, on worked examples.

use commensal_learn::classifier::{Classifier, Kind};
use futures::executor::block_on;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use strum::VariantNames;

use crate::forest::accuracy;

fn kinds() -> impl Iterator<Item = Kind> {
    Kind::VARIANTS.iter().map(|name| name.parse().unwrap())
}

fn fit(kind: Kind, rows: &[f32], labels: &[bool]) -> Classifier {
    block_on(Classifier::fit(kind, rows, labels, 0, &mut |_, _| {})).unwrap()
}

/// The margins behind the scores.
fn margins(classifier: &Classifier, rows: &[f32]) -> Vec<f32> {
    let centred = classifier.score(rows).into_iter().map(|score| 2.0 * score - 1.0);
    centred.map(|x| x / (1.0 - x.abs())).collect()
}

#[track_caller]
fn assert_near(actual: &[f32], expected: &[f32]) {
    assert_eq!(actual.len(), expected.len());
    assert!(actual.iter().zip(expected).all(|(a, b)| (a - b).abs() < 2e-3), "{actual:?}");
}

/// Points of the cube from -1 to 1, labelled by their first two features.
fn cube(
    count: usize,
    width: usize,
    rule: fn(f32, f32) -> bool,
    seed: u64,
) -> (Vec<f32>, Vec<bool>) {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let rows: Vec<f32> = (0..count * width).map(|_| random.random_range(-1.0..1.0)).collect();
    let labels = rows.chunks(width).map(|row| rule(row[0], row[1])).collect();
    (rows, labels)
}

fn accuracy_on(rule: fn(f32, f32) -> bool, kind: Kind, count: usize, width: usize) -> f64 {
    let [(rows, labels), (unseen, truth)] = [1, 2].map(|seed| cube(count, width, rule, seed));
    accuracy(&fit(kind, &rows, &labels).score(&unseen), &truth)
}

#[test]
fn every_classifier_learns_a_straight_border_among_idle_features() {
    for kind in kinds() {
        let accuracy = accuracy_on(|x, y| x + y > 0.2, kind, 600, 19);
        let least = if kind == Kind::NearestNeighbours { 0.7 } else { 0.88 };
        assert!(accuracy > least, "{kind:?}: {accuracy}");
    }
}

#[test]
fn only_logistic_regression_misses_a_round_border() {
    for kind in kinds() {
        let accuracy = accuracy_on(|x, y| x * x + y * y < 0.64, kind, 800, 2);
        assert_eq!(accuracy > 0.88, kind != Kind::LogisticRegression, "{kind:?}: {accuracy}");
    }
}

#[test]
fn equal_rows_and_single_classes_get_scores_in_range() {
    for kind in kinds() {
        for labels in [&[true, false, false][..], &[true, false], &[false]] {
            let scores =
                fit(kind, &vec![0.5; 2 * labels.len()], labels).score(&[0.5, 0.5, 9.0, 0.0]);
            assert!(
                scores.len() == 2 && scores.iter().all(|s| (0.0..=1.0).contains(s)),
                "{kind:?}"
            );
        }
        assert_eq!(fit(kind, &[1.0, 2.0], &[true, true]).score(&[0.0]), [1.0]);
    }
}

#[test]
fn features_that_are_not_numbers_do_not_stop_a_fit() {
    for kind in kinds() {
        let classifier = fit(kind, &[f32::NAN, 1.0, f32::INFINITY], &[true, false, true]);
        assert_eq!(classifier.score(&[0.0, f32::NAN]).len(), 2);
    }
}

#[test]
fn logistic_regression_balances_loss_and_penalty() {
    // The weight solves w = 2 / (1 + exp w).
    let classifier = fit(Kind::LogisticRegression, &[2.0, 4.0], &[false, true]);
    assert_near(&margins(&classifier, &[3.0, 4.0]), &[0.0, 0.6748]);
}

#[test]
fn naive_bayes_gives_the_log_ratio_of_two_normal_densities() {
    // Means of 1 and 4, and spreads of 1 and 2.
    let classifier = fit(Kind::NaiveBayes, &[0.0, 2.0, 2.0, 6.0], &[false, false, true, true]);
    assert_near(&margins(&classifier, &[1.0, 4.0]), &[-1.125 - 2f32.ln(), 4.5 - 2f32.ln()]);
}

#[test]
fn two_support_vectors_stop_at_the_bound() {
    // Gamma is 1. The margin asks for coefficients of 1 / (1 - exp -4), and C holds them to 1.
    let classifier = fit(Kind::Svm, &[-1.0, 1.0], &[false, true]);
    assert_near(&margins(&classifier, &[0.0, 1.0]), &[0.0, 1.0 - (-4f32).exp()]);
}

#[test]
fn adaboost_stops_at_a_perfect_stump() {
    let classifier = fit(Kind::Adaboost, &[0.0, 1.0, 2.0], &[false, false, true]);
    assert_near(&margins(&classifier, &[1.4, 1.6]), &[-1.0, 1.0]);
}

#[test]
fn gradient_boosting_reaches_each_groups_log_odds() {
    let labels = [true, false, false, false, true, true, false];
    let classifier = fit(Kind::GradientBoosting, &[0.0, 0.0, 0.0, 0.0, 1.0, 1.0, 1.0], &labels);
    assert_near(&margins(&classifier, &[0.0, 1.0]), &[-(3f32.ln()), 2f32.ln()]);
}

#[test]
fn the_five_nearest_vote_even_far_from_the_origin() {
    let rows: Vec<_> = (0..100_u8).map(|at| 1e5 + f32::from(at)).collect();
    let labels: Vec<_> = (0..100).map(|at| at >= 64).collect();
    let scores = fit(Kind::NearestNeighbours, &rows, &labels).score(&rows[61..67]);
    assert_eq!(scores, [0.0, 0.2, 0.4, 0.6, 0.8, 1.0]);
}
