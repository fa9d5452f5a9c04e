//! Clustering of factored points.

use commensal_compute::Matrix;
use commensal_learn::cluster::{self, Points};
use rand::{Rng, RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

type Clustering = fn(&Points, usize, &mut dyn Rng) -> Vec<usize>;

const ALL: [(&str, Clustering); 4] = [
    ("k-means", cluster::kmeans),
    ("mixture", cluster::gaussian_mixture),
    ("co-clustering", cluster::spectral_coclusters),
    ("biclustering", cluster::spectral_biclusters),
];

fn every_pair(left: u32, right: u32) -> Vec<[u32; 2]> {
    (0..left * right).map(|cell| [cell / right, cell % right]).collect()
}

/// The share of pairs of points on which two labellings agree: together, or apart.
fn agreement(a: &[usize], b: &[usize]) -> f64 {
    let pairs = (0..a.len()).flat_map(|i| (0..a.len()).map(move |j| (i, j)));
    pairs.filter(|&(i, j)| (a[i] == a[j]) == (b[i] == b[j])).count() as f64 / a.len().pow(2) as f64
}

#[test]
fn every_method_recovers_planted_blocks() {
    let generator = &mut ChaCha8Rng::seed_from_u64(0);
    let block = |row: usize, column: usize| f32::from(row % 3 == column % 3);
    let left = Matrix::from_fn(30, 12, |r, c| block(r, c) + generator.random_range(0.1..0.2));
    let right = Matrix::from_fn(6, 9, |r, c| block(r, c) + generator.random_range(0.1..0.2));
    let mut members = every_pair(12, 9);
    members.retain(|[left, right]| left % 3 == right % 3);
    let planted: Vec<_> = members.iter().map(|member| member[0] as usize % 3).collect();
    let points = Points::new(left, right, &members);
    for (name, clustering) in ALL {
        assert_eq!(agreement(&clustering(&points, 3, generator), &planted), 1.0, "{name}");
    }
}

#[test]
fn k_means_leaves_each_point_nearest_the_mean_of_its_own_cluster() {
    let generator = &mut ChaCha8Rng::seed_from_u64(1);
    let [left, right] = [4, 7].map(|width| Matrix::from_fn(width, 12, |_, _| generator.random()));
    let members = every_pair(12, 12);
    let point = |&[l, r]: &[u32; 2]| {
        let halves = [left.column(l as usize), right.column(r as usize)];
        Matrix::from_iterator(11, 1, halves.iter().flatten().copied())
    };
    let labels = cluster::kmeans(&Points::new(left.clone(), right.clone(), &members), 5, generator);
    let means = [0, 1, 2, 3, 4].map(|cluster| {
        let own = members.iter().zip(&labels).filter(|&(_, &label)| label == cluster);
        own.clone().map(|(member, _)| point(member)).sum::<Matrix>() / own.count() as f32
    });
    for (member, &label) in members.iter().zip(&labels) {
        let distances = means.each_ref().map(|mean| (point(member) - mean).norm());
        assert!(distances.iter().all(|other| distances[label] <= other + 1e-5));
    }
}

#[test]
fn a_mixture_tells_a_tight_cluster_from_a_wide_one_beside_it() {
    let generator = &mut ChaCha8Rng::seed_from_u64(2);
    // The wide one reaches well past the midpoint, where k-means must cut.
    let value = |_, column| match column < 100 {
        true => generator.random_range(-0.01..0.01),
        false => generator.random_range(0.2..4.0),
    };
    let members = every_pair(200, 1);
    let points = Points::new(Matrix::from_fn(1, 200, value), Matrix::zeros(1, 1), &members);
    let planted: Vec<_> = (0..200).map(|point| point / 100).collect();
    assert_eq!(agreement(&cluster::gaussian_mixture(&points, 2, generator), &planted), 1.0);
    assert!(agreement(&cluster::kmeans(&points, 2, generator), &planted) < 0.9);
}

#[test]
fn too_few_or_equal_points_still_get_labels() {
    let generator = &mut ChaCha8Rng::seed_from_u64(3);
    for (value, count) in [(0.0, 4), (1.0, 4), (-1.0, 1), (1.0, 0)] {
        let (half, members) = (Matrix::repeat(2, 4, value), every_pair(count, 1));
        for (name, clustering) in ALL {
            let labels =
                clustering(&Points::new(half.clone(), half.clone(), &members), 9, generator);
            assert_eq!(labels.len(), members.len(), "{name}");
            assert!(labels.iter().all(|&label| label < 9), "{name}");
        }
    }
}
