//! A Gaussian mixture with diagonal covariances, fitted by EM from a k-means start.

use commensal_compute::Matrix;
use rand::Rng;

use super::kmeans;
use super::points::{Halves, Points, joined, least, spread};
use crate::lanes;

// These three are scikit-learn's defaults.
const MOST_ROUNDS: usize = 100;
/// Of the change in a point's mean log-likelihood.
const TOLERANCE: f64 = 1e-3;
const ADDED_VARIANCE: f32 = 1e-6;

/// A component this many nats behind the best takes less of a point than an `f32` can hold.
const NEGLIGIBLE: f32 = 17.0;

/// Each point's most likely component, below `clusters`.
pub fn gaussian_mixture(points: &Points, clusters: usize, generator: &mut dyn Rng) -> Vec<usize> {
    let (mut labels, clusters) = (kmeans(points, clusters, generator), clusters.max(1));
    if labels.is_empty() {
        return labels;
    }
    let points = points.centred();
    let squares = points.map(|half| half.component_mul(half));
    let (mut weights, mut shares) = (points.zeros(clusters), vec![0.0; clusters]);
    for (&member, &label) in points.members.iter().zip(&labels) {
        shares.fill(0.0);
        shares[label] = 1.0;
        spread(&mut weights, member, &shares);
    }
    let mut before = f64::NEG_INFINITY;
    for _ in 0..MOST_ROUNDS {
        let costs = costs(&points, &squares, &weights);
        weights = points.zeros(clusters);
        let mut likelihood = 0.0;
        for (&member, label) in points.members.iter().zip(&mut labels) {
            let (best, lowest) = least(joined(&costs, member));
            for (share, cost) in shares.iter_mut().zip(joined(&costs, member)) {
                *share = if cost - lowest < NEGLIGIBLE { (lowest - cost).exp() } else { 0.0 };
            }
            let total: f32 = shares.iter().sum();
            shares.iter_mut().for_each(|share| *share /= total);
            spread(&mut weights, member, &shares);
            likelihood += f64::from(total.ln() - lowest) / points.len() as f64;
            *label = best;
        }
        if (likelihood - before).abs() < TOLERANCE {
            break;
        }
        before = likelihood;
    }
    labels
}

/// Fits the components to the weights, and returns -ln(share x density), less a constant.
fn costs(points: &Points, squares: &Points, weights: &Halves) -> Halves {
    let sizes = weights[0].column_sum().add_scalar(10.0 * f32::EPSILON);
    let mean = |of: &Points| {
        let mut sums = of.sums(weights);
        sums.column_iter_mut().zip(&sizes).for_each(|(mut sum, &size)| sum /= size);
        sums
    };
    let means = mean(points);
    let precisions = mean(squares)
        .zip_map(&means, |square, mean| ((square - mean * mean).max(0.0) + ADDED_VARIANCE).recip());
    let (means, precisions) = (points.split(&means), points.split(&precisions));
    [0, 1].map(|side| {
        let (half, means, precisions) = (&points.halves[side], &means[side], &precisions[side]);
        // Each half carries half of the component's share.
        let constant = |(precisions, size): (&[f32], &f32)| {
            size.ln() + precisions.iter().map(|precision| precision.ln()).sum::<f32>()
        };
        let constants: Vec<_> =
            (0..sizes.len()).map(|k| constant((column(precisions, k), &sizes[k]))).collect();
        Matrix::from_fn(sizes.len(), half.ncols(), |k, vector| {
            let distance = distance(column(half, vector), column(means, k), column(precisions, k));
            0.5 * (distance - constants[k])
        })
    })
}

fn column(matrix: &Matrix, index: usize) -> &[f32] {
    &matrix.as_slice()[index * matrix.nrows()..][..matrix.nrows()]
}

/// Not expanded into products: with variances near 1e-6, those would cancel to noise.
fn distance(vector: &[f32], mean: &[f32], precision: &[f32]) -> f32 {
    lanes::total([vector, mean, precision], |[x, mean, precision]| {
        (x - mean) * (x - mean) * precision
    })
}
