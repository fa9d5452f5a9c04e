//! Scores of the form Y W, where W holds each disease's weight for each other disease.

use commensal_data::{DiseaseId, Links};

use super::Size;
use super::size::{FLOAT, NANOSECOND};
use crate::Scores;
use crate::run::{Context, Cost};

pub fn cost(size: Size) -> Cost {
    Cost::new(FLOAT * size.pairs(), NANOSECOND * size.diseases * (size.links + 3.0 * size.diseases))
}

/// `weigh` fills one column of W, which starts at zero. W is never held whole.
pub fn propagate(
    links: &Links,
    context: &Context,
    weigh: &dyn Fn(DiseaseId, &mut [f32]),
) -> Scores {
    let (microbes, diseases) = links.shape();
    let mut scores = Scores::zeros(microbes, diseases);
    let mut weights = vec![0.0; diseases];
    let columns = scores.as_mut_slice().chunks_exact_mut(microbes);
    for (target, column) in links.diseases().zip(columns) {
        context.stage("Scoring", target.index(), diseases);
        weights.fill(0.0);
        weigh(target, &mut weights);
        for (source, &weight) in links.diseases().zip(&weights).filter(|(_, w)| **w != 0.0) {
            links.microbes_of(source).iter().for_each(|microbe| column[microbe.index()] += weight);
        }
    }
    scores
}
