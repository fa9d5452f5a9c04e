//! Semantic similarity of diseases, from the ancestors that they share.

use commensal_data::Disease;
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
