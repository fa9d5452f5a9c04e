use commensal_learn::forest::{Criterion, Forest, Recipe, Splitter};
use commensal_learn::{Binned, Cuts};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

const BOTH: [Splitter; 2] = [Splitter::Best, Splitter::Random];

pub fn binned(values: &[f32], width: usize) -> Binned {
    Cuts::fit(values, width).bin(values)
}

/// Features from 0 to 59, and labels that follow the first two but for a share of `noise`.
pub fn sample(rows: usize, width: usize, noise: f64, seed: u64) -> (Binned, Vec<bool>) {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let values: Vec<_> = (0..rows * width).map(|_| random.random_range(0..60_u8).into()).collect();
    let label = |row: &[f32]| (row[0] + row[1] > 70.0) != random.random_bool(noise);
    (binned(&values, width), values.chunks(width).map(label).collect())
}

fn one_tree(splitter: Splitter) -> Recipe {
    Recipe { bootstrap: false, ..Recipe::new(splitter, 1) }
}

pub fn accuracy(scores: &[f32], labels: &[bool]) -> f64 {
    let right = scores.iter().zip(labels).filter(|&(&score, &label)| (score > 0.5) == label);
    right.count() as f64 / labels.len() as f64
}

/// Of a tree's leaves, summed over rows, from each row's share of positives.
fn entropy(shares: impl Iterator<Item = f64>, labels: &[bool]) -> f64 {
    shares.zip(labels).map(|(share, &label)| -(if label { share } else { 1.0 - share }).ln()).sum()
}

fn least_entropy_of_any_split(rows: &Binned, labels: &[bool], least_leaf: usize) -> f64 {
    let mut least = f64::INFINITY;
    for (feature, threshold) in (0..rows.width()).flat_map(|at| (0..60).map(move |bin| (at, bin))) {
        let side = |row| usize::from(rows.row(row)[feature] > threshold);
        let (mut sizes, mut positives) = ([0; 2], [0; 2]);
        for (row, &label) in labels.iter().enumerate() {
            sizes[side(row)] += 1;
            positives[side(row)] += usize::from(label);
        }
        if sizes[0].min(sizes[1]) >= least_leaf {
            let share = |row| positives[side(row)] as f64 / sizes[side(row)] as f64;
            least = least.min(entropy((0..rows.len()).map(share), labels));
        }
    }
    least
}

#[test]
fn a_stump_finds_the_split_that_exhaustive_search_finds() {
    for seed in 0..48 {
        let (count, width) = ([12, 40, 90, 700][seed % 4], [3, 40][seed / 4 % 2]);
        let least_leaf = [1, 1, 5][seed % 3];
        let (rows, labels) = sample(count, width, 0.4, seed as u64);
        let features = Some(width);
        let recipe = Recipe { features, most_depth: 1, least_leaf, ..one_tree(Splitter::Best) };
        let scores = Forest::fit(&rows, &labels, &recipe, 1).forest.score(&rows);
        let found = entropy(scores.into_iter().map(f64::from), &labels);
        let least = least_entropy_of_any_split(&rows, &labels, least_leaf);
        assert!((found - least).abs() < 1e-3, "seed {seed}: {found} against {least}");
    }
}

#[test]
fn gini_and_entropy_each_pick_their_own_split() {
    // Rows 0 to 9 are positive. The first feature sets 5 of them apart, and the second sets 8
    // and 2 negatives apart. Summed over rows, Gini gives 6.7 and 6.4, and entropy 9.5 and 10.0.
    let row = |at: usize| [f32::from(at < 5), f32::from((2..12).contains(&at))];
    let rows = binned(&(0..20).flat_map(row).collect::<Vec<_>>(), 2);
    let labels: Vec<_> = (0..20).map(|at| at < 10).collect();
    for (criterion, share) in [(Criterion::Entropy, 1.0), (Criterion::Gini, 0.8)] {
        let recipe =
            Recipe { criterion, features: Some(2), most_depth: 1, ..one_tree(Splitter::Best) };
        assert_eq!(Forest::fit(&rows, &labels, &recipe, 0).forest.score(&rows)[3], share);
    }
}

#[test]
fn a_node_below_the_least_split_stays_a_leaf() {
    let (rows, labels) = (binned(&[0.0, 1.0, 2.0, 3.0], 1), [false, false, true, true]);
    for (least_split, scores) in [(4, [0.0, 0.0, 1.0, 1.0]), (5, [0.5; 4])] {
        let recipe = Recipe { least_split, ..one_tree(Splitter::Best) };
        assert_eq!(Forest::fit(&rows, &labels, &recipe, 0).forest.score(&rows), scores);
    }
}

#[test]
fn a_threshold_lies_midway_between_the_occupied_bins() {
    let cuts = Cuts::fit(&[0.0, 1.0, 2.0, 3.0, 4.0, 5.0], 1);
    let fitted = Forest::fit(&cuts.bin(&[0.0, 5.0]), &[false, true], &one_tree(Splitter::Best), 0);
    assert_eq!(fitted.forest.score(&cuts.bin(&[2.0, 3.0])), [0.0, 1.0]);
}

#[test]
fn full_trees_recall_every_training_label() {
    let (rows, labels) = sample(1100, 9, 0.3, 1);
    let expected: Vec<_> = labels.iter().map(|&label| f32::from(label)).collect();
    for splitter in BOTH {
        let recipe = Recipe { trees: 4, ..one_tree(splitter) };
        assert_eq!(Forest::fit(&rows, &labels, &recipe, 2).forest.score(&rows), expected);
    }
}

#[test]
fn drawing_goes_on_past_constant_features() {
    let mut values = vec![0.0; 200];
    values[177] = 1.0;
    let rows = binned(&values, 100);
    for splitter in BOTH {
        let recipe = Recipe { trees: 20, ..one_tree(splitter) };
        assert_eq!(Forest::fit(&rows, &[true, false], &recipe, 0).forest.score(&rows), [1.0, 0.0]);
    }
}

#[test]
fn rows_that_cannot_be_told_apart_get_their_share_of_positives() {
    let rows = binned(&[7.0; 4], 1);
    for (labels, share) in [([true, false, false, false], 0.25), ([true; 4], 1.0)] {
        let forest = Forest::fit(&rows, &labels, &one_tree(Splitter::Random), 0).forest;
        assert_eq!(forest.score(&rows), [share; 4]);
    }
}

#[test]
fn out_of_bag_rows_get_the_score_of_the_tree_that_left_them_out() {
    let (rows, labels) = sample(2000, 9, 0.2, 3);
    let fitted = Forest::fit(&rows, &labels, &Recipe::new(Splitter::Best, 1), 0);
    let pairs = fitted.out_of_bag.iter().zip(fitted.forest.score(&rows));
    let left_out: Vec<_> = pairs.filter(|&(&share, _)| share != 0.5).collect();
    assert!(left_out.iter().all(|&(&share, score)| share == score));
    // 2000 / e is 736, with a standard deviation of 14.
    assert!((680..792).contains(&left_out.len()), "{}", left_out.len());
}

#[test]
fn forests_learn_a_rule_but_find_none_in_noise() {
    for splitter in BOTH {
        let recipe = Recipe::new(splitter, 40);
        let (rows, labels) = sample(1500, 6, 0.0, 4);
        let (unseen, truth) = sample(1500, 6, 0.0, 5);
        let forest = Forest::fit(&rows, &labels, &recipe, 0).forest;
        assert!(accuracy(&forest.score(&unseen), &truth) > 0.95);
        let (rows, labels) = sample(1500, 6, 0.5, 6);
        assert!(accuracy(&Forest::fit(&rows, &labels, &recipe, 0).out_of_bag, &labels) < 0.56);
    }
}

#[test]
fn the_seed_alone_decides_a_forest() {
    let (rows, labels) = sample(200, 9, 0.2, 7);
    let fit = |seed| Forest::fit(&rows, &labels, &Recipe::new(Splitter::Random, 3), seed);
    assert_eq!(fit(1), fit(1));
    assert_ne!(fit(1), fit(2));
}
