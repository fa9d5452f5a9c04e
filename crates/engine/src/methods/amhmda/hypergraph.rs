//! Two convolutions on each pair's own graph: its microbe, its disease, and the hypernodes.
//!
//! The graph is never built whole. All pairs share the block between hypernodes up to their degrees,
//! weights are applied before mixing, and the second convolution is needed only for the pair's two ends.

use commensal_compute::tensor::{Activation, Axis, Device, Pattern, Sparse, Tensor};

use super::Amhmda;
use crate::Matrix;
use crate::methods::network::{Dense, Pass, Weights, row_dots, sum, unit_rows, upload};

const LEAKY: Activation = Activation::LeakyRelu(0.01);

pub struct Hypergraph {
    hypernodes: Tensor,
    layer: Dense,
    identity: Tensor,
    dropout: f32,
    hypernode_dropout: f32,
    /// For the latest number of pairs.
    layout: Layout,
}

/// Pair p's ends are the rows 2p and 2p + 1. Its copies of the hypernodes are adjacent rows too.
struct Layout {
    pairs: usize,
    /// Pairs x ends: the microbes, and the diseases.
    sides: [Sparse; 2],
    /// Ends x pairs.
    pair_of_end: Sparse,
    /// Ends x ends.
    other_end: Sparse,
    /// Copies x pairs.
    pair_of_copy: Sparse,
    to_copies: Pattern,
    to_ends: Pattern,
}

impl Layout {
    fn new(device: &Device, pairs: usize, hypernodes: usize) -> Self {
        let (ends, copies, each) = (2 * pairs, pairs * hypernodes, hypernodes as u32);
        let picker = |rows: usize, of, row: &dyn Fn(u32) -> u32| {
            device.picker(of, &Vec::from_iter((0..rows as u32).map(row)))
        };
        let of_end = |end| (0..each).map(move |hypernode| (end, end / 2 * each + hypernode));
        let inward: Vec<_> = (0..ends as u32).flat_map(of_end).collect();
        let outward: Vec<_> = inward.iter().map(|&(end, copy)| (copy, end)).collect();
        Self {
            pairs,
            sides: [0, 1].map(|side| picker(pairs, ends, &|pair| 2 * pair + side)),
            pair_of_end: picker(ends, pairs, &|end| end / 2),
            other_end: picker(ends, ends, &|end| end ^ 1),
            pair_of_copy: picker(copies, pairs, &|copy| copy / each),
            to_copies: device.pattern(copies, ends, &outward),
            to_ends: device.pattern(ends, copies, &inward),
        }
    }
}

/// The blocks of D^(−1/2) A D^(−1/2), for every pair.
struct Blocks {
    /// Columns: an end's weight for itself, and for the other end.
    own: Tensor,
    other: Tensor,
    /// Ends x hypernodes.
    across: Tensor,
    /// Copies x hypernodes.
    among: Tensor,
}

impl Hypergraph {
    pub fn new(settings: &Amhmda, weights: &mut Weights) -> Self {
        let Amhmda { hypernodes, width, batch, dropout, hypernode_dropout, .. } = *settings;
        Self {
            hypernodes: weights.normal(hypernodes, width),
            layer: weights.layer(width, width),
            identity: upload(&weights.device, &Matrix::identity(hypernodes, hypernodes)),
            dropout,
            hypernode_dropout,
            layout: Layout::new(&weights.device, batch, hypernodes),
        }
    }

    /// From the pairs' microbes and diseases to the same before, between and after the convolutions.
    pub fn apply(&mut self, sides: &[Tensor; 2], pass: &mut Pass) -> [[Tensor; 3]; 2] {
        if sides[0].rows() != self.layout.pairs {
            self.layout = Layout::new(sides[0].device(), sides[0].rows(), self.hypernodes.rows());
        }
        let Self { layout, layer, dropout, .. } = &*self;
        let ends = sum(&[0, 1].map(|side| layout.sides[side].transposed().product(&sides[side])));
        let hypernodes = (0..2)
            .fold(self.hypernodes.clone(), |kept, _| pass.dropout(&kept, self.hypernode_dropout));
        let Blocks { own, other, across, among } = self.blocks(&ends, &hypernodes);

        let from_ends = layout.to_copies.product(&across, &ends.product(&layer.weights));
        let from_hypernodes = among.product(&hypernodes.product(&layer.weights)).add(&layer.bias);
        let gains =
            pass.dropout(&from_ends.add_activate(&from_hypernodes, Activation::Relu), *dropout);

        let mut convolve = |ends: &Tensor, heard: &Tensor| {
            let mixed =
                sum(&[ends.mul(&own), layout.other_end.product(ends).mul(&other), heard.clone()]);
            ends.add(&pass.dropout(&layer.apply(&mixed, Activation::Relu), *dropout))
        };
        let heard = across.product(&hypernodes);
        let once = convolve(&ends, &heard);
        let twice = convolve(&once, &heard.add(&layout.to_ends.product(&across, &gains)));
        [0, 1].map(|side| {
            let pick = &layout.sides[side];
            [sides[side].clone(), pick.product(&once), pick.product(&twice)]
        })
    }

    fn blocks(&self, ends: &Tensor, hypernodes: &Tensor) -> Blocks {
        let (layout, count) = (&self.layout, hypernodes.rows());
        let (ends, hypernodes) = (unit_rows(ends), unit_rows(hypernodes));
        let other = row_dots(&ends, &layout.other_end.product(&ends)).activate(LEAKY);
        let across = ends.product_transposed(&hypernodes).activate(LEAKY);
        let among = hypernodes.product_transposed(&hypernodes).activate(LEAKY);
        let among = among.sub(&among.shift(-1.0).mul(&self.identity));

        let one = ends.device().constant(1, 1, &[1.0]);
        let of_ends = one.div(&across.sum(Axis::Columns).add(&other).shift(1.0).sqrt());
        let degrees = layout.pair_of_end.transposed().product(&across).add(&among.sum(Axis::Rows));
        let of_copies = one.div(&degrees.sqrt());
        let by_column = layout.pair_of_copy.product(&of_copies).reshape(count * count);
        Blocks {
            own: of_ends.mul(&of_ends),
            other: other.mul(&of_ends).mul(&layout.other_end.product(&of_ends)),
            across: across.mul(&of_ends).mul(&layout.pair_of_end.product(&of_copies)),
            among: by_column
                .mul(&among.reshape(count * count))
                .reshape(count)
                .mul(&of_copies.reshape(1)),
        }
    }
}

#[cfg(test)]
mod tests {
    use futures::executor::block_on;

    use super::*;
    use crate::methods::network::scores;
    use crate::methods::{Method, Model};
    use crate::run::Seed;

    #[test]
    fn the_blocks_give_what_each_whole_graph_does() {
        let settings =
            Amhmda { hypernodes: 4, width: 5, ..Amhmda::new(&Model::new("amhmda").unwrap()) };
        let weights = &mut Weights::new(&Device::cpu(1), Seed(0));
        let mut graph = Hypergraph::new(&settings, weights);
        let sides = [(); 2].map(|()| weights.normal(3, 5));
        let found = graph.apply(&sides, &mut Pass::Predicting);

        let read = |tensor: &Tensor| block_on(scores(tensor)).unwrap();
        let (w, b) = (read(&graph.layer.weights), read(&graph.layer.bias));
        for pair in 0..3 {
            let mut z = read(&graph.hypernodes).insert_rows(0, 2, 0.0);
            (0..2).for_each(|side| z.set_row(side, &read(&sides[side]).row(pair)));
            let cosine = |i, j| z.row(i).normalize().dot(&z.row(j).normalize());
            let a = Matrix::from_fn(6, 6, cosine).map(|x| x.max(0.01 * x));
            let l = a.map_with_location(|i, j, x| x / (a.row(i).sum() * a.row(j).sum()).sqrt());
            for layer in [1, 2] {
                z += (&l * &z * &w).map_with_location(|_, j, x| (x + b[j]).max(0.0));
                for (side, layers) in found.iter().enumerate() {
                    assert!((read(&layers[layer]).row(pair) - z.row(side)).amax() < 1e-5);
                }
            }
        }
    }
}
