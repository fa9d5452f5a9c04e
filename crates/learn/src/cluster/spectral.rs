//! Clusters of the rows of the points x features table, from its leading singular vectors.

use commensal_compute::{Matrix, scale_columns, scale_rows};
use rand::{Rng, RngExt};

use super::kmeans::of_columns;
use super::points::{Points, joined, spread};

const POWER_ROUNDS: usize = 60;
const MOST_BALANCING_ROUNDS: usize = 200;
/// Biclustering keeps the most step-like few of its singular vectors.
const CANDIDATES: usize = 6;
const KEPT: usize = 3;

/// Dhillon (2001): points and features share one embedding, and are clustered together.
pub fn spectral_coclusters(
    points: &Points,
    clusters: usize,
    generator: &mut dyn Rng,
) -> Vec<usize> {
    if points.len() == 0 {
        return Vec::new();
    }
    let mut table = Scaled::new(points);
    table.balance();
    let count = clusters.max(2).next_power_of_two().ilog2() as usize;
    let of_features = table.scale_features(table.singular_vectors(count, generator));

    let mut of_points = table.project(&of_features);
    scale_columns(&mut of_points, &table.of_points);
    // Left singular vectors have unit length. The sum is in f64, since there are many points.
    for mut row in of_points.row_iter_mut() {
        let length = row.iter().map(|&x| f64::from(x * x)).sum::<f64>().sqrt();
        row *= inverse(length as f32);
    }
    // The factors came from means, where the method has sums.
    let share = (points.len() as f32 / points.width() as f32).sqrt();
    scale_columns(&mut of_points, &Vec::from_iter(table.of_points.iter().map(|x| x * share)));
    let mut embedding = of_points.resize_horizontally(points.len() + points.width(), 0.0);
    embedding.columns_mut(points.len(), points.width()).tr_copy_from(&of_features);
    let mut labels = of_columns(embedding, clusters, generator).0;
    labels.truncate(points.len());
    labels
}

/// Kluger et al. (2003), with the bistochastic scaling: the row clusters of a checkerboard.
pub fn spectral_biclusters(
    points: &Points,
    clusters: usize,
    generator: &mut dyn Rng,
) -> Vec<usize> {
    if points.len() == 0 {
        return Vec::new();
    }
    let mut table = Scaled::new(points);
    for _ in 0..MOST_BALANCING_ROUNDS {
        if table.balance() < 1e-4 {
            break;
        }
    }
    let vectors = table.singular_vectors(CANDIDATES, generator);
    // A vector beyond the table's rank is zero, which any steps fit perfectly.
    let real = (0..CANDIDATES).filter(|&index| vectors.column(index).norm() > 0.5);
    let step_error =
        |index| (of_columns(vectors.columns(index, 1).transpose(), clusters, generator).1, index);
    let mut ranked: Vec<_> = real.map(step_error).collect();
    ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
    let best: Vec<_> = ranked.iter().take(KEPT).map(|&(_, index)| index).collect();
    of_columns(table.project(&vectors.select_columns(&best)), clusters, generator).0
}

/// The table, with a factor on each point and on each feature.
struct Scaled<'a> {
    points: Points<'a>,
    of_points: Vec<f32>,
    of_features: Vec<f32>,
}

impl<'a> Scaled<'a> {
    /// Both methods read the table as a graph's weights, so it is raised to be non-negative.
    fn new(points: &Points<'a>) -> Self {
        let lowest = points.halves.iter().flatten().fold(0.0, |lowest, &x| x.min(lowest));
        Self {
            points: points.map(|half| half.add_scalar(-lowest)),
            of_points: vec![1.0; points.len()],
            of_features: vec![1.0; points.width()],
        }
    }

    /// Divides each entry by the root of its row's and its column's mean.
    /// Returns the largest relative change in a factor.
    fn balance(&mut self) -> f32 {
        let (count, width) = (self.points.len(), self.points.width());
        let features = Matrix::from_column_slice(width, 1, &self.of_features);
        let mut weights = self.points.zeros(1);
        for (&member, &scale) in self.points.members.iter().zip(&self.of_points) {
            spread(&mut weights, member, &[scale]);
        }
        // Means, unlike sums, can all reach 1 on an oblong table. The singular vectors are the same.
        let by_point = self.project(&features) / width as f32;
        let by_feature = self.points.sums(&weights) / count as f32;
        let points = self.of_points.iter_mut().zip(&by_point);
        let mut change = 0.0f32;
        for (scale, mean) in points.chain(self.of_features.iter_mut().zip(&by_feature)) {
            let factor = inverse((*scale * mean).sqrt());
            *scale *= factor;
            if factor > 0.0 {
                change = change.max((factor - 1.0).abs());
            }
        }
        change
    }

    fn scale_features(&self, mut columns: Matrix) -> Matrix {
        scale_rows(&mut columns, &self.of_features);
        columns
    }

    /// The unscaled points' inner products with `columns`, a column for each point.
    fn project(&self, columns: &Matrix) -> Matrix {
        let tables = self.points.inner(columns);
        let values = self.points.members.iter().flat_map(|&member| joined(&tables, member));
        Matrix::from_vec(columns.ncols(), self.points.len(), values.collect())
    }

    /// The leading right singular vectors, by orthogonal iteration. The very first only repeats
    /// the scaling, and is left out.
    fn singular_vectors(&self, count: usize, generator: &mut dyn Rng) -> Matrix {
        let noise = |_, _| generator.random::<f32>() - 0.5;
        let mut vectors = Matrix::from_fn(self.points.width(), count + 1, noise);
        let mut shares = vec![0.0; count + 1];
        for _ in 0..POWER_ROUNDS {
            let tables = self.points.inner(&self.scale_features(vectors));
            let mut weights = self.points.zeros(count + 1);
            for (&member, scale) in self.points.members.iter().zip(&self.of_points) {
                for (share, value) in shares.iter_mut().zip(joined(&tables, member)) {
                    *share = value * scale * scale;
                }
                spread(&mut weights, member, &shares);
            }
            vectors = self.scale_features(self.points.sums(&weights));
            orthonormalise(&mut vectors);
        }
        vectors.columns(1, count).into()
    }
}

/// Gram-Schmidt. A column that is only rounding error beside the first becomes zero.
fn orthonormalise(vectors: &mut Matrix) {
    let floor = vectors.column(0).norm() * 1e-6;
    for index in 0..vectors.ncols() {
        let (done, mut vector) = vectors.columns_range_pair_mut(..index, index);
        for earlier in done.column_iter().chain(done.column_iter()) {
            let overlap = earlier.dot(&vector);
            vector.axpy(-overlap, &earlier, 1.0);
        }
        let length = vector.norm();
        vector *= if length > floor { inverse(length) } else { 0.0 };
    }
}

fn inverse(value: f32) -> f32 {
    if value.is_normal() { value.recip() } else { 0.0 }
}
