//! Chooses the unknown pairs that stand for absent links.

use commensal_data::Pair;
use commensal_learn::cluster::{self, Points};
use rand::seq::SliceRandom;

use super::nodes::Nodes;
use crate::run::Seed;

#[derive(Clone, Copy, strum::EnumString, strum::VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum Sampler {
    KMeans,
    Random,
    GaussianMixture,
    CoClustering,
    Biclustering,
}

pub struct Negatives {
    pub sampler: Sampler,
    pub clusters: usize,
}

impl Negatives {
    /// `count` of the unknown pairs, or all of them if they are fewer.
    pub fn draw(&self, nodes: &Nodes, unknown: &[Pair], count: usize, seed: Seed) -> Vec<Pair> {
        let generator = &mut seed.generator("negatives");
        let places: Vec<_> = unknown.iter().map(|&pair| nodes.place(pair)).collect();
        let points = Points::new(nodes.diseases.clone(), nodes.groups.clone(), &places);
        let labels = match self.sampler {
            Sampler::Random => vec![0; unknown.len()],
            Sampler::KMeans => cluster::kmeans(&points, self.clusters, generator),
            Sampler::GaussianMixture => {
                cluster::gaussian_mixture(&points, self.clusters, generator)
            }
            Sampler::CoClustering => {
                cluster::spectral_coclusters(&points, self.clusters, generator)
            }
            Sampler::Biclustering => {
                cluster::spectral_biclusters(&points, self.clusters, generator)
            }
        };
        let mut clusters = vec![Vec::new(); self.clusters];
        unknown.iter().zip(labels).for_each(|(&pair, label)| clusters[label].push(pair));
        clusters.iter_mut().for_each(|cluster| cluster.shuffle(generator));
        evenly(&clusters, count)
    }
}

/// Takes from each cluster in turn, so that what a small one lacks is spread over the others.
fn evenly<T: Copy>(clusters: &[Vec<T>], count: usize) -> Vec<T> {
    let longest = clusters.iter().map(Vec::len).max().unwrap_or(0);
    let round = |round| clusters.iter().filter_map(move |cluster| cluster.get(round));
    (0..longest).flat_map(round).take(count).copied().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_a_small_cluster_lacks_is_spread_over_the_others() {
        let clusters = [vec!['a'; 9], vec!['b'], vec![], vec!['c'; 5]];
        assert_eq!(String::from_iter(evenly(&clusters, 7)), "abcacac");
        assert_eq!(evenly(&clusters, 100).len(), 15);
    }
}
