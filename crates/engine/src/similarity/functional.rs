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
    (0..microbes).for_each(|a| average_both_ways(similarity.as_mut_slice(), a, &degrees));
    similarity.fill_diagonal(1.0);
    similarity
}

/// For one microbe and those before it. Browsers optimise a function only between its calls, so
/// the hot loops here and in the kernels are functions of their own.
#[inline(never)]
fn average_both_ways(sums: &mut [f32], a: usize, degrees: &[f32]) {
    let (before, own) = sums.split_at_mut(a * degrees.len());
    for ((other, own), degree) in before.chunks_exact_mut(degrees.len()).zip(own).zip(degrees) {
        *own = (*own + other[a]) / (degrees[a] + degree).max(1.0);
        other[a] = *own;
    }
}
