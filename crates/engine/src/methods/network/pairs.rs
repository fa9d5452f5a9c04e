//! The pairs that a network learns from.

use commensal_data::{Links, Pair};
use rand::seq::IndexedRandom;

use crate::methods::Examples;
use crate::run::Seed;

pub fn unknown_pairs(links: &Links) -> Vec<Pair> {
    let of_microbe = |microbe| links.diseases().map(move |disease| Pair { microbe, disease });
    links.microbes().flat_map(of_microbe).filter(|&pair| !links.contains(pair)).collect()
}

/// As many unknown pairs as there are links, or all of them if they are fewer.
pub fn random_negatives(links: &Links, seed: Seed) -> Vec<Pair> {
    unknown_pairs(links).sample(&mut seed.generator("negatives"), links.len()).copied().collect()
}

/// A pair's microbe and disease.
pub fn cell(pair: Pair) -> (u32, u32) {
    (pair.microbe.index() as u32, pair.disease.index() as u32)
}

/// The links' cells with the label 1, and then the negatives' with 0.
pub fn labelled(examples: Examples) -> Vec<((u32, u32), f32)> {
    let negatives = examples.negatives.iter().map(|&pair| (cell(pair), 0.0));
    examples.training.links.pairs().map(|pair| (cell(pair), 1.0)).chain(negatives).collect()
}
