use commensal_learn::cascade::Growth;
use commensal_learn::forest::{Fitted, Forest, Recipe, Splitter};

use crate::forest::{accuracy, binned, sample};

/// The layers grown and kept, when each gets this many of ten rows right out of bag.
fn grown_and_kept(right: &[usize], most_layers: usize) -> (usize, usize) {
    let labels = [true; 10];
    let mut growth = Growth::new(binned(&[0.0; 10], 1), &labels, most_layers);
    let mut grown = 0;
    while let Some(rows) = growth.next_input() {
        let forest = Forest::fit(&rows, &labels, &Recipe::new(Splitter::Best, 1), 0).forest;
        let out_of_bag = (0..10).map(|row| f32::from(row < right[grown])).collect();
        growth.add(vec![Fitted { forest, out_of_bag }]);
        grown += 1;
    }
    (grown, growth.finish().layers())
}

#[test]
fn two_failures_in_a_row_end_growth_and_are_dropped() {
    assert_eq!(grown_and_kept(&[6, 6, 5, 9], 20), (3, 1));
}

#[test]
fn a_failure_before_an_improvement_stays() {
    assert_eq!(grown_and_kept(&[6, 5, 7, 7, 7, 9], 20), (5, 3));
}

#[test]
fn the_cap_on_layers_drops_none() {
    assert_eq!(grown_and_kept(&[6, 5, 9], 2), (2, 2));
}

#[test]
fn a_later_layer_scores_unseen_rows_by_the_class_vectors_of_the_one_before() {
    let (rows, labels) = sample(1500, 6, 0.0, 1);
    let (unseen, truth) = sample(1300, 6, 0.0, 2);
    let mut growth = Growth::new(rows, &labels, 2);
    // No single feature gets nine rows in ten right, so these stumps need the class vectors.
    let stumps = Recipe { most_depth: 1, features: Some(10), ..Recipe::new(Splitter::Best, 5) };
    for (recipe, width) in [(Recipe::new(Splitter::Random, 40), 6), (stumps, 10)] {
        let rows = growth.next_input().unwrap();
        assert_eq!(rows.width(), width);
        growth.add((0..2).map(|seed| Forest::fit(&rows, &labels, &recipe, seed)).collect());
    }
    let cascade = growth.finish();
    let scores = cascade.score(&unseen);
    assert!(accuracy(&scores, &truth) > 0.95);
    assert_eq!(cascade.score(&sample(700, 6, 0.0, 2).0), scores[..700]);
}
