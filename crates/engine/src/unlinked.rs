//! A ranking for a disease with no links, where the method has none to give.

use crate::{Scores, Training, similarity};

/// What a disease with no likeness to the new one weighs, against 1 for an identical one.
const UNRELATED: f32 = 0.02;

/// Where such a disease's microbes all score alike, each gets the share of the other diseases in
/// which it is known, weighted by the square of their prior similarity.
pub(crate) fn fill(scores: &mut Scores, training: &Training) {
    let Training { links, dataset } = training;
    let is_linked = |disease| !links.microbes_of(disease).is_empty();
    let columns = scores.as_mut_slice().chunks_exact_mut(links.shape().0);
    for (target, column) in links.diseases().zip(columns) {
        if is_linked(target) || column.iter().any(|&score| score != column[0]) {
            continue;
        }
        column.fill(0.0);
        let mut total = 0.0;
        for source in links.diseases().filter(|&source| is_linked(source)) {
            let weight = similarity::prior_between(dataset, target, source).powi(2) + UNRELATED;
            links.microbes_of(source).iter().for_each(|microbe| column[microbe.index()] += weight);
            total += weight;
        }
        column.iter_mut().for_each(|score| *score /= total);
    }
}
