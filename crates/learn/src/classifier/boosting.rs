//! AdaBoost and gradient boosting. Both add up shallow trees, split by weighted least squares:
//! for two classes, that is also the split that Gini impurity picks.

use serde::{Deserialize, Serialize};

use super::{logistic, sign};
use crate::Binned;

const STUMPS: usize = 50;
const TREES: usize = 100;
const DEPTH: usize = 3;
const RATE: f64 = 0.1;
/// A smaller sum of weights is rounding error.
const LEAST_WEIGHT: f64 = 1e-12;

/// A weighted target and its weight, or their sums.
type Weighted = [f64; 2];

#[derive(Serialize, Deserialize)]
pub(super) struct Boosted {
    start: f32,
    trees: Vec<Tree>,
}

/// A full tree, level by level: node n has the children 2n + 1 and 2n + 2.
#[derive(Serialize, Deserialize)]
struct Tree {
    /// A feature, and the last bin that goes left.
    tests: Vec<(usize, u8)>,
    leaves: Vec<f32>,
}

impl Boosted {
    /// AdaBoost in its discrete form (SAMME).
    pub fn adaptive(rows: &Binned, labels: &[bool]) -> Self {
        let (columns, mut trees) = (columns(rows), Vec::new());
        let mut weights = vec![1.0 / labels.len() as f64; labels.len()];
        for _ in 0..STUMPS {
            let targets: Vec<_> =
                weights.iter().zip(labels).map(|(&w, &label)| [w * sign(label), w]).collect();
            let (tests, leaf_of) = grow(&columns, &targets, 1);
            let verdicts: Vec<_> = sums(&targets, &leaf_of, 2).iter().map(|s| s[0] > 0.0).collect();
            let is_wrong = |row: usize| verdicts[usize::from(leaf_of[row])] != labels[row];
            let error: f64 = (0..labels.len()).filter(|&r| is_wrong(r)).map(|r| weights[r]).sum();
            if error >= 0.5 {
                break;
            }
            let say = if error > 0.0 { ((1.0 - error) / error).ln() } else { 1.0 };
            let leaves = verdicts.iter().map(|&verdict| (say * sign(verdict)) as f32).collect();
            trees.push(Tree { tests, leaves });
            if error == 0.0 {
                break;
            }
            // The wrong and the right then weigh a half each.
            for (row, weight) in weights.iter_mut().enumerate() {
                *weight *= 0.5 / if is_wrong(row) { error } else { 1.0 - error };
            }
        }
        Self { start: 0.0, trees }
    }

    /// Friedman's: each tree is fitted to the residuals, and its leaves take a Newton step.
    pub fn gradient(rows: &Binned, labels: &[bool]) -> Self {
        let positives = labels.iter().filter(|&&label| label).count();
        let start = (positives as f64 / (labels.len() - positives) as f64).ln();
        let (columns, mut log_odds) = (columns(rows), vec![start; labels.len()]);
        let next_tree = |_| {
            let slopes = log_odds.iter().zip(labels).map(|(&log_odds, &label)| {
                let chance = logistic(log_odds);
                [f64::from(label) - chance, chance * (1.0 - chance)]
            });
            let slopes: Vec<_> = slopes.collect();
            let targets: Vec<_> = slopes.iter().map(|&[residual, _]| [residual, 1.0]).collect();
            let (tests, leaf_of) = grow(&columns, &targets, DEPTH);
            let step =
                |[residual, bend]: Weighted| (RATE * residual / bend.max(LEAST_WEIGHT)) as f32;
            let leaves: Vec<_> =
                sums(&slopes, &leaf_of, 1 << DEPTH).into_iter().map(step).collect();
            for (log_odds, leaf) in log_odds.iter_mut().zip(leaf_of) {
                *log_odds += f64::from(leaves[usize::from(leaf)]);
            }
            Tree { tests, leaves }
        };
        Self { start: start as f32, trees: (0..TREES).map(next_tree).collect() }
    }

    pub fn margins(&self, rows: &Binned) -> Vec<f32> {
        let margin = |row| self.trees.iter().map(|tree| tree.value(row)).sum::<f32>();
        (0..rows.len()).map(|row| self.start + margin(rows.row(row))).collect()
    }
}

impl Tree {
    fn value(&self, row: &[u8]) -> f32 {
        let mut node = 0;
        while let Some(&(feature, threshold)) = self.tests.get(node) {
            node = 2 * node + 1 + usize::from(row[feature] > threshold);
        }
        self.leaves[node - self.tests.len()]
    }
}

fn columns(rows: &Binned) -> Vec<Vec<u8>> {
    let column = |feature| (0..rows.len()).map(|row| rows.row(row)[feature]).collect();
    (0..rows.width()).map(column).collect()
}

fn add(sum: &mut Weighted, term: Weighted) {
    *sum = [sum[0] + term[0], sum[1] + term[1]];
}

fn sums(targets: &[Weighted], node_of: &[u8], nodes: usize) -> Vec<Weighted> {
    let mut sums = vec![[0.0; 2]; nodes];
    targets.iter().zip(node_of).for_each(|(&term, &node)| add(&mut sums[usize::from(node)], term));
    sums
}

/// A tree's tests, and each row's leaf. A node that cannot be split sends every row left.
fn grow(columns: &[Vec<u8>], targets: &[Weighted], depth: usize) -> (Vec<(usize, u8)>, Vec<u8>) {
    let (mut tests, mut node_of) = (Vec::new(), vec![0_u8; targets.len()]);
    for nodes in (0..depth).map(|level| 1 << level) {
        let totals = sums(targets, &node_of, nodes);
        let mut best = vec![(f64::NEG_INFINITY, (0, u8::MAX)); nodes];
        let mut histograms = vec![[[0.0; 2]; 256]; nodes];
        for (feature, column) in columns.iter().enumerate() {
            for ((&bin, &node), &target) in column.iter().zip(&node_of).zip(targets) {
                add(&mut histograms[usize::from(node)][usize::from(bin)], target);
            }
            for ((best, histogram), &total) in best.iter_mut().zip(&mut histograms).zip(&totals) {
                let (merit, threshold) = drain(histogram, total);
                if merit > best.0 {
                    *best = (merit, (feature, threshold));
                }
            }
        }
        for (row, node) in node_of.iter_mut().enumerate() {
            let (feature, threshold) = best[usize::from(*node)].1;
            *node = 2 * *node + u8::from(columns[feature][row] > threshold);
        }
        tests.extend(best.into_iter().map(|best| best.1));
    }
    (tests, node_of)
}

/// Empties a histogram, and gives its best cut: the squares that it explains, and its threshold.
fn drain(histogram: &mut [Weighted; 256], total: Weighted) -> (f64, u8) {
    let explained = |[sum, weight]: Weighted| sum * sum / weight.max(LEAST_WEIGHT);
    let (mut best, mut left, mut before) = ((f64::NEG_INFINITY, u8::MAX), [0.0; 2], 0_u8);
    for (bin, cell) in (0..=u8::MAX).zip(histogram).filter(|(_, cell)| cell[1] > 0.0) {
        let merit = explained(left) + explained([total[0] - left[0], total[1] - left[1]]);
        if left[1] > 0.0 && merit > best.0 {
            best = (merit, before.midpoint(bin));
        }
        add(&mut left, std::mem::take(cell));
        before = bin;
    }
    best
}
