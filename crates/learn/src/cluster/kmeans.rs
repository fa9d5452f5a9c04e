//! Lloyd's algorithm from a greedy k-means++ start, with scikit-learn's stopping rule.

use commensal_compute::Matrix;
use rand::{Rng, RngExt};

use super::points::{Halves, Points, joined, least};

const MOST_ROUNDS: usize = 300;
/// Of the centres' squared movement, as a share of a feature's mean variance.
const TOLERANCE: f64 = 1e-4;

/// Each point's cluster, below `clusters`. With too few distinct points, some clusters are empty.
pub fn kmeans(points: &Points, clusters: usize, generator: &mut dyn Rng) -> Vec<usize> {
    fit(points, clusters, generator).0
}

/// Clusters the columns of a plain matrix. Also returns the sum of squared distances.
pub(super) fn of_columns(
    columns: Matrix,
    clusters: usize,
    generator: &mut dyn Rng,
) -> (Vec<usize>, f64) {
    let members: Vec<_> = (0..columns.ncols() as u32).map(|column| [column, 0]).collect();
    fit(&Points::new(columns, Matrix::zeros(0, 1), &members), clusters, generator)
}

fn fit(points: &Points, clusters: usize, generator: &mut dyn Rng) -> (Vec<usize>, f64) {
    if points.len() == 0 {
        return (Vec::new(), 0.0);
    }
    let space = Space::new(points);
    let tolerance = TOLERANCE * space.mean_variance();
    let mut centres = space.seed(clusters.max(1), generator);
    let (mut labels, mut inertia) = space.assign(&centres);
    for _ in 0..MOST_ROUNDS {
        let moved = space.means(&labels, &centres);
        let movement = f64::from((&moved - &centres).norm_squared());
        centres = moved;
        (labels, inertia) = space.assign(&centres);
        if movement <= tolerance {
            break;
        }
    }
    (labels, inertia)
}

struct Space<'a> {
    points: Points<'a>,
    /// Each vector's squared length.
    norms: [Vec<f32>; 2],
}

impl<'a> Space<'a> {
    fn new(points: &Points<'a>) -> Self {
        let points = points.centred();
        let norms = |half: &Matrix| half.column_iter().map(|v| v.norm_squared()).collect();
        Self { norms: points.halves.each_ref().map(norms), points }
    }

    /// Squared distances, centres x vectors.
    fn distances(&self, centres: &Matrix) -> Halves {
        let mut tables = self.points.inner(centres);
        for ((table, part), norms) in
            tables.iter_mut().zip(self.points.split(centres)).zip(&self.norms)
        {
            let own: Vec<_> = part.column_iter().map(|centre| centre.norm_squared()).collect();
            for (column, norm) in table.as_mut_slice().chunks_exact_mut(own.len()).zip(norms) {
                for (entry, own) in column.iter_mut().zip(&own) {
                    *entry = (norm + own - 2.0 * *entry).max(0.0);
                }
            }
        }
        tables
    }

    fn assign(&self, centres: &Matrix) -> (Vec<usize>, f64) {
        let (distances, mut inertia) = (self.distances(centres), 0.0);
        let labels = self.points.members.iter().map(|&member| {
            let (label, distance) = least(joined(&distances, member));
            inertia += f64::from(distance);
            label
        });
        (labels.collect(), inertia)
    }

    /// An empty cluster keeps its centre.
    fn means(&self, labels: &[usize], old: &Matrix) -> Matrix {
        let (mut weights, mut sizes) = (self.points.zeros(old.ncols()), vec![0usize; old.ncols()]);
        for (member, &label) in self.points.members.iter().zip(labels) {
            weights[0][(label, member[0] as usize)] += 1.0;
            weights[1][(label, member[1] as usize)] += 1.0;
            sizes[label] += 1;
        }
        let mut means = self.points.sums(&weights);
        for ((mut mean, old), size) in means.column_iter_mut().zip(old.column_iter()).zip(sizes) {
            if size == 0 { mean.copy_from(&old) } else { mean /= size as f32 }
        }
        means
    }

    fn mean_variance(&self) -> f64 {
        let (count, width) = (self.points.len(), self.points.width());
        let mean = self.means(&vec![0; count], &Matrix::zeros(width, 1));
        self.assign(&mean).1 / (count * width.max(1)) as f64
    }

    /// Each centre is the best of a few points, drawn by squared distance from the earlier ones.
    fn seed(&self, clusters: usize, generator: &mut dyn Rng) -> Matrix {
        let (points, trials) = (&self.points, 2 + (clusters as f64).ln() as usize);
        let mut centres = Matrix::zeros(points.width(), clusters);
        let mut nearest = vec![f32::INFINITY; points.len()];
        for centre in 0..clusters {
            let drawn = match centre {
                0 => vec![generator.random_range(0..points.len())],
                _ => draw_weighted(&nearest, trials, generator),
            };
            let mut candidates = Matrix::zeros(points.width(), drawn.len());
            for (place, &point) in drawn.iter().enumerate() {
                candidates.columns_mut(place, 1).copy_from(&points.point(point));
            }
            let (distances, mut costs) = (self.distances(&candidates), vec![0.0; drawn.len()]);
            for (&member, nearest) in points.members.iter().zip(&nearest) {
                for (cost, distance) in costs.iter_mut().zip(joined(&distances, member)) {
                    *cost += f64::from(distance.min(*nearest));
                }
            }
            let best = least(costs.iter().map(|&cost| cost as f32)).0;
            centres.set_column(centre, &candidates.column(best));
            for (member, nearest) in points.members.iter().zip(&mut nearest) {
                let half = |side: usize| distances[side][(best, member[side] as usize)];
                *nearest = nearest.min(half(0) + half(1));
            }
        }
        centres
    }
}

fn draw_weighted(weights: &[f32], draws: usize, generator: &mut dyn Rng) -> Vec<usize> {
    let mut total = 0.0;
    let running = weights.iter().map(|&weight| {
        total += f64::from(weight);
        total
    });
    let running: Vec<_> = running.collect();
    let draw = |_| {
        let target = generator.random::<f64>() * total;
        running.partition_point(|&sum| sum <= target).min(weights.len() - 1)
    };
    (0..draws).map(draw).collect()
}
