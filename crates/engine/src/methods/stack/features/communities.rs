//! Groups of microbes that are reported in the same diseases, found by probabilistic latent
//! semantic analysis. A microbe's prior is the mixture of its relatives.

use std::array::from_fn;

use rand::RngExt;

use super::{Graph, Sheet};
use crate::methods::Driver::SimilarMicrobes;
use crate::run::Seed;

const COMMUNITIES: usize = 8;
/// Fits from so many fixed starts are averaged.
const STARTS: usize = 2;
/// The relatives' mixture counts for this many links. The other small numbers only smooth.
const KIN_LINKS: f32 = 3.0;
const ITERATIONS: usize = 16;

type Weights = [f32; COMMUNITIES];

pub struct Communities([Fit; STARTS]);

struct Fit {
    /// Each microbe's mixture, which sums to 1.
    microbes: Vec<Weights>,
    /// Each disease's share of each community's links.
    diseases: Vec<Weights>,
}

impl Communities {
    pub fn new(graph: &Graph) -> Self {
        Self(from_fn(|start| Fit::new(graph, Seed(start as u64))))
    }

    pub fn describe(&self, graph: &Graph, sheet: &mut Sheet) {
        sheet.pair(SimilarMicrobes, |microbe| {
            let mixtures = self.0.each_ref().map(|fit| fit.microbes[microbe]);
            move |disease| {
                let chances =
                    self.0.iter().zip(mixtures).map(|(fit, own)| times(own, fit.diseases[disease]));
                chances.fold([0.0; COMMUNITIES], plus).iter().sum::<f32>() * graph.total
                    / (graph.sizes[disease] + 0.5)
            }
        });
    }
}

impl Fit {
    fn new(graph: &Graph, seed: Seed) -> Self {
        let (tree, mut rng) = (&graph.background.tree, seed.generator("start"));
        let mut microbes = vec![[1.0; COMMUNITIES]; graph.degrees.len()];
        let mut diseases: Vec<Weights> =
            graph.sizes.iter().map(|_| from_fn(|_| 0.05 + rng.random::<f32>())).collect();
        let mut clades = vec![[0.15; COMMUNITIES]; tree.parents.len()];
        for _ in 0..ITERATIONS {
            let mut counts = vec![[0.3; COMMUNITIES]; diseases.len()];
            let mut children = vec![[0.15; COMMUNITIES]; clades.len()];
            for (microbe, mixture) in microbes.iter_mut().enumerate() {
                let [own, parent] = tree.path(microbe);
                let mut sums = [1e-3; COMMUNITIES];
                for disease in graph.profile(microbe) {
                    let shares = summing_to(1.0, times(*mixture, diseases[disease]));
                    sums = plus(sums, shares);
                    counts[disease] = plus(counts[disease], shares);
                }
                children[parent] =
                    plus(children[parent], summing_to(graph.degrees[microbe].sqrt(), sums));
                let kin = summing_to(KIN_LINKS, plus(clades[parent], clades[own]));
                *mixture = summing_to(1.0, plus(plus(sums, kin), [0.06; COMMUNITIES]));
            }
            let scales = counts.iter().copied().fold([0.0; COMMUNITIES], plus).map(f32::recip);
            diseases = counts.into_iter().map(|counts| times(counts, scales)).collect();
            clades = children;
        }
        Self { microbes, diseases }
    }
}

fn plus(first: Weights, second: Weights) -> Weights {
    from_fn(|at| first[at] + second[at])
}

fn times(first: Weights, second: Weights) -> Weights {
    from_fn(|at| first[at] * second[at])
}

fn summing_to(total: f32, weights: Weights) -> Weights {
    times(weights, [total / weights.iter().sum::<f32>(); COMMUNITIES])
}
