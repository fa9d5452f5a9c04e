//! Semantic similarity of diseases, from the ancestors that they share.

use commensal_data::Disease;
use commensal_data::names::Term;
use indexmap::IndexMap;

use crate::Matrix;

/// What an ancestor contributes, for each is-a step up to it.
const DECAY: f32 = 0.5;

pub fn semantic(diseases: &[Disease]) -> Matrix {
    let mut totals = vec![0.0; diseases.len()];
    let mut descendants = IndexMap::<&str, Vec<(usize, f32)>>::new();
    for (index, disease) in diseases.iter().enumerate() {
        for (id, steps) in disease.term.iter().flat_map(|term| &term.ancestors) {
            let contribution = DECAY.powi(i32::from(*steps));
            totals[index] += contribution;
            descendants.entry(id).or_default().push((index, contribution));
        }
    }
    let mut similarity = Matrix::zeros(diseases.len(), diseases.len());
    for sharing in descendants.values() {
        for &(a, from_a) in sharing {
            for &(b, from_b) in sharing {
                similarity[(b, a)] += (from_a + from_b) / (totals[a] + totals[b]);
            }
        }
    }
    similarity.fill_diagonal(1.0);
    similarity
}

/// One entry of [`semantic`], without the matrix.
pub fn between(a: &Term, b: &Term) -> f32 {
    let contribution = |(_, steps): &(String, u8)| DECAY.powi(i32::from(*steps));
    let shared = a.ancestors.iter().filter_map(|own| {
        let other = b.ancestors.iter().find(|other| other.0 == own.0)?;
        Some(contribution(own) + contribution(other))
    });
    shared.sum::<f32>() / a.ancestors.iter().chain(&b.ancestors).map(contribution).sum::<f32>()
}
