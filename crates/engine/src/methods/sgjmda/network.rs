//! SGJMDA's network. Its nodes are the microbes, and then the diseases.

use commensal_compute::tensor::{Activation, Axis, Sparse, Tensor};
use commensal_data::Links;

use super::Sgjmda;
use super::attention::{Attention, Edges};
use super::jumping::Jumping;
use crate::Matrix;
use crate::methods::network::{
    BatchNorm, Dense, Pass, Weights, cell, convolution, row_dots, sum, upload,
};

/// A logit is this times a correlation.
const SHARPNESS: f32 = 10.0;

pub struct Network<'a> {
    settings: &'a Sgjmda,
    sides: [Side; 2],
    /// Each link, both ways, over the root of its nodes' degrees.
    adjacency: Sparse,
    convolutions: [(Tensor, BatchNorm); 2],
    edges: Edges,
    attention: [Attention; 2],
    jumping: Jumping,
}

struct Side {
    /// Picks this side out of all nodes.
    nodes: Sparse,
    /// The similarities, convolved over themselves. Training does not change that.
    features: Tensor,
    convolution: Dense,
    projection: Dense,
}

impl<'a> Network<'a> {
    pub fn new(
        settings: &'a Sgjmda,
        weights: &mut Weights,
        links: &Links,
        similarities: &[Matrix; 2],
    ) -> Self {
        let Sgjmda { width, heads, memory, .. } = *settings;
        let (device, (microbes, diseases)) = (weights.device.clone(), links.shape());
        let nodes = microbes + diseases;
        let sides = [(&similarities[0], 0), (&similarities[1], microbes as u32)].map(
            |(similarity, first)| Side {
                nodes: device
                    .picker(nodes, &Vec::from_iter(first..first + similarity.ncols() as u32)),
                features: upload(&device, &convolution(similarity))
                    .product(&upload(&device, similarity)),
                convolution: weights.glorot_layer(similarity.nrows(), width, 1.0),
                projection: weights.layer(width, width),
            },
        );
        let ends: Vec<_> = links.pairs().map(cell).map(|(m, d)| (m, microbes as u32 + d)).collect();
        let both_ways = links.pairs().zip(&ends).flat_map(|(pair, &(m, d))| {
            let degrees =
                links.diseases_of(pair.microbe).len() * links.microbes_of(pair.disease).len();
            let weight = (degrees as f32).sqrt().recip();
            [(m, d, weight), (d, m, weight)]
        });
        Self {
            settings,
            sides,
            adjacency: device.sparse(nodes, nodes, &both_ways.collect::<Vec<_>>()),
            convolutions: [(); 2]
                .map(|()| (weights.glorot(width, width, 1.0), BatchNorm::new(weights, width))),
            edges: Edges::new(&device, nodes, &ends, heads),
            attention: [(); 2].map(|()| Attention::new(weights, width, heads)),
            jumping: Jumping::new(weights, width, memory),
        }
    }

    /// `dots` multiplies rows of microbes with rows of diseases, for the pairs that are wanted.
    pub fn logits(&mut self, pass: &mut Pass, dots: &dyn Fn(&Tensor, &Tensor) -> Tensor) -> Tensor {
        let Sgjmda { hops, dropout, .. } = *self.settings;
        let own = self
            .sides
            .each_ref()
            .map(|side| side.convolution.apply(&side.features, Activation::Relu));
        let mut convolved = sum(&[0, 1].map(|side| {
            let Side { nodes, projection, .. } = &self.sides[side];
            nodes.transposed().product(&projection.apply(&own[side], Activation::Linear))
        }));
        for (weights, norm) in &mut self.convolutions {
            let near = convolved.product(weights);
            let all_hops =
                (0..hops).fold(near.clone(), |far, _| near.add(&self.adjacency.product(&far)));
            convolved = norm.apply(&all_hops, Activation::Relu, pass);
        }
        let once = self.attention[0].apply(&self.edges, &convolved, dropout, pass);
        let twice = self.attention[1].apply(&self.edges, &once, dropout, pass);
        let mixed = pass.dropout(&self.jumping.apply(&[convolved, once, twice]), dropout);

        let [microbes, diseases] =
            [0, 1].map(|side| standardised([&own[side], &self.sides[side].nodes.product(&mixed)]));
        dots(&microbes[0], &diseases[0]).add(&dots(&microbes[1], &diseases[1])).scale(SHARPNESS)
    }
}

/// Centres rows and scales them to length 1, so that their dot products are Pearson's correlations.
/// A row is given in two halves.
fn standardised(halves: [&Tensor; 2]) -> [Tensor; 2] {
    let mean = sum(&halves.map(|half| half.mean(Axis::Columns))).scale(0.5);
    let centred = halves.map(|half| half.sub(&mean));
    let length = sum(&centred.each_ref().map(|half| row_dots(half, half))).shift(1e-8).sqrt();
    centred.map(|half| half.div(&length))
}
