//! A view's hypergraph: each node forms a hyperedge with its nearest neighbours.

use std::collections::BTreeMap;

use commensal_compute::transposed_product;

use crate::Matrix;
use crate::methods::network::{Entries, largest};

/// Neighbours are chosen by cosines rounded to so many steps. The last digits of a product differ
/// between processors, and would otherwise choose among equally near nodes.
const STEPS: f32 = 16_384.0;

/// The cosines between columns; 0 for a column of zeros.
pub fn cosines(mut features: Matrix) -> Matrix {
    for mut column in features.column_iter_mut() {
        column.try_normalize_mut(0.0);
    }
    transposed_product(&features, &features)
}

/// P = Dv^(−1/2) H De^(−1) Hᵀ Dv^(−1/2) + 2I. Hyperedges overlap so much that P is about as sparse as H and Hᵀ.
pub fn propagation(cosines: &Matrix, size: usize) -> Entries {
    let nodes = cosines.ncols();
    let columns = cosines.as_slice().chunks_exact(nodes).enumerate();
    let edges: Vec<_> = columns.map(|(centre, cosines)| hyperedge(centre, cosines, size)).collect();
    let mut degrees = vec![0.0; nodes];
    edges.iter().flatten().for_each(|&(node, weight)| degrees[node] += weight);

    let mut cells: BTreeMap<_, _> = (0..nodes).map(|node| ((node, node), 2.0)).collect();
    for edge in &edges {
        let total: f32 = edge.iter().map(|member| member.1).sum();
        for &(a, of_a) in edge {
            for &(b, of_b) in edge {
                *cells.entry((a, b)).or_default() +=
                    of_a * of_b / (total * f32::sqrt(degrees[a] * degrees[b]));
            }
        }
    }
    cells.into_iter().map(|((a, b), value)| (a as u32, b as u32, value)).collect()
}

/// Members and their weights. The centre is always one, with weight 1.
fn hyperedge(centre: usize, cosines: &[f32], size: usize) -> Vec<(usize, f32)> {
    let mut closeness = cosines.to_vec();
    closeness[centre] = f32::INFINITY;
    let distance = |node: usize| (1.0 - closeness[node]).max(0.0);
    let mean = (0..cosines.len()).map(distance).sum::<f32>() / cosines.len() as f32;
    // Below this, distances are rounding errors between equal nodes.
    let weight = |node| (-(distance(node) / mean.max(1e-4)).powi(2)).exp();
    let rounded: Vec<_> = closeness.iter().map(|x| (x * STEPS).round_ties_even()).collect();
    largest(&rounded, size).into_iter().map(|node| (node, weight(node))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn propagation_follows_the_dense_formula() {
        // Two equal nodes, one at a cosine of 0.6 from them, and one of zeros.
        let features = Matrix::from_column_slice(2, 4, &[1., 0., 2., 0., 3., 4., 0., 0.]);
        let weight = |distance: f32, mean: f32| (-(distance / mean).powi(2)).exp();
        let (near, far) = (weight(0.4, 0.45), weight(1.0, 0.75));
        let edges = [[1., 1., 0., 0.], [1., 1., 0., 0.], [near, 0., 1., 0.], [far, 0., 0., 1.]];
        let h = Matrix::from_column_slice(4, 4, edges.as_flattened());
        let dv = Matrix::from_diagonal(&h.column_sum().map(|degree| degree.sqrt().recip()));
        let de = Matrix::from_diagonal(&h.row_sum_tr().map(f32::recip));
        let mut error = &dv * &h * de * h.transpose() * &dv + Matrix::identity(4, 4) * 2.0;
        for (row, column, value) in propagation(&cosines(features), 2) {
            error[(row as usize, column as usize)] -= value;
        }
        assert!(error.amax() < 1e-5, "{error}");
    }

    #[test]
    fn of_equally_near_nodes_the_first_is_chosen_whatever_the_last_digit() {
        let second = |other: f32| {
            let edge = hyperedge(0, &[1.0, 0.6, other], 2);
            edge.iter().map(|member| member.0).max().unwrap()
        };
        assert_eq!([0.6f32.next_down(), 0.6f32.next_up(), 0.601].map(second), [1, 1, 2]);
    }
}
