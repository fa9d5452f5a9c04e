//! Functional similarity of microbes, from the likeness of their diseases.

use commensal_data::Links;

use crate::Matrix;

/// FS: each disease of one microbe is matched with its most similar disease of the other, both
/// ways, and the matches are averaged.
pub fn functional(links: &Links, diseases: &Matrix) -> Matrix {
    let (microbes, _) = links.shape();
    let mut best_match = Matrix::zeros(diseases.nrows(), microbes);
    for pair in links.pairs() {
        let (microbe, disease) = pair.cell();
        let mut best = best_match.column_mut(microbe);
        best.zip_apply(&diseases.column(disease), |best, other| *best = best.max(other));
    }
    let best_match = best_match.transpose();

    let mut similarity = Matrix::zeros(microbes, microbes);
    for pair in links.pairs() {
        let (microbe, disease) = pair.cell();
        similarity.column_mut(microbe).axpy(1.0, &best_match.column(disease), 1.0);
    }
    let degrees: Vec<_> = links.microbes().map(|m| links.diseases_of(m).len() as f32).collect();
    for a in 0..microbes {
        for b in 0..a {
            let both_ways = similarity[(b, a)] + similarity[(a, b)];
            let mean = both_ways / (degrees[a] + degrees[b]).max(1.0);
            similarity[(b, a)] = mean;
            similarity[(a, b)] = mean;
        }
    }
    similarity.fill_diagonal(1.0);
    similarity
}
