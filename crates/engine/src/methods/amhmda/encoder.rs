//! One side's embeddings: two graph convolutions on each of three views, mixed by learnt gates.
//!
//! Nodes that are alike in every view get the same embedding, so each group of them is held once.

use commensal_compute::tensor::{Activation, Axis, Tensor};
use serde::{Deserialize, Serialize};

use crate::Matrix;
use crate::methods::groups::{Groups, column_key};
use crate::methods::network::{Dense, Weights, convolution, normal, sum, upload};

const CHANNELS: usize = 6;

#[derive(Serialize, Deserialize)]
pub struct Views {
    /// Nodes x groups: each view's convolution.
    graphs: [Matrix; 3],
    pub group_of: Vec<u32>,
}

impl Views {
    pub fn new(similarities: &[Matrix; 3]) -> Self {
        let graphs = similarities.each_ref().map(convolution);
        let key = |node| graphs.each_ref().map(|graph| column_key(graph, node));
        let groups = Groups::new((0..graphs[0].ncols()).map(key));
        let firsts = groups.firsts();
        Self { graphs: graphs.map(|graph| graph.select_columns(&firsts)), group_of: groups.rows() }
    }
}

pub struct Encoder {
    views: [View; 3],
    /// A column: each group's share of the nodes.
    shares: Tensor,
    /// For each channel, a row that is 1 in its place.
    places: [Tensor; CHANNELS],
    gate: [Dense; 2],
    mixture: Dense,
}

struct View {
    /// The fixed random features, already convolved.
    features: Tensor,
    /// Groups x groups.
    graph: Tensor,
    layers: [Dense; 2],
}

impl Encoder {
    pub fn new(weights: &mut Weights, Views { graphs, group_of }: &Views, width: usize) -> Self {
        let (device, (nodes, groups)) = (weights.device.clone(), graphs[0].shape());
        let noise = device.constant(nodes, width, &normal(nodes * width, &mut weights.generator));
        let merge = |matrix: &Matrix| {
            let mut merged = Matrix::zeros(groups, matrix.ncols());
            for (mut merged, column) in merged.column_iter_mut().zip(matrix.column_iter()) {
                group_of.iter().zip(&column).for_each(|(&group, x)| merged[group as usize] += x);
            }
            merged
        };
        let views = graphs.each_ref().map(|graph| View {
            features: upload(&device, graph).product(&noise),
            graph: upload(&device, &merge(graph)),
            layers: [(); 2].map(|()| weights.glorot_layer(width, width, 1.0)),
        });
        let shares = merge(&Matrix::repeat(nodes, 1, 1.0 / nodes as f32));
        let places = Matrix::identity(CHANNELS, CHANNELS);
        Self {
            views,
            shares: device.constant(groups, 1, shares.as_slice()),
            places: std::array::from_fn(|place| {
                device.constant(1, CHANNELS, places.column(place).as_slice())
            }),
            gate: [weights.layer(CHANNELS, 5 * CHANNELS), weights.layer(5 * CHANNELS, CHANNELS)],
            mixture: Dense {
                weights: weights.uniform(1, CHANNELS, CHANNELS),
                bias: weights.uniform(1, 1, CHANNELS),
            },
        }
    }

    /// A row for each group.
    pub fn embed(&self) -> Tensor {
        let channels = self.views.each_ref().map(|View { features, graph, layers }| {
            let first = layers[0].apply(features, Activation::Relu);
            let second = layers[1].apply(&graph.product(&first), Activation::Relu);
            [first, second]
        });
        let channels = || channels.as_flattened().iter().zip(&self.places);
        let means: Vec<_> = channels()
            .map(|(channel, place)| {
                channel.mean(Axis::Columns).mul(&self.shares).sum(Axis::Rows).mul(place)
            })
            .collect();
        let hidden = self.gate[0].apply(&sum(&means), Activation::Relu);
        // Neither gates nor channels are negative, so the authors' ReLU of their product does nothing.
        let factors = self.gate[1].apply(&hidden, Activation::Logistic).mul(&self.mixture.weights);
        let terms: Vec<_> = channels()
            .map(|(channel, place)| channel.mul(&factors.product_transposed(place)))
            .collect();
        sum(&terms).add(&self.mixture.bias)
    }
}

#[cfg(test)]
mod tests {
    use commensal_compute::tensor::Device;
    use commensal_data::{Links, Pair};
    use futures::executor::block_on;

    use super::*;
    use crate::methods::network::scores;
    use crate::run::Seed;
    use crate::similarity::{Kernel, Profiles};

    #[test]
    fn holding_equal_nodes_once_changes_no_embedding() {
        let pairs = [(0, 0), (0, 1), (1, 1), (2, 0), (2, 1), (3, 2), (4, 1), (5, 1)];
        let profiles =
            Profiles::of_microbes(&Links::new(6, 3, pairs.map(|(m, d)| Pair::new(m, d))));
        let similarities = Kernel::ALL.map(|kernel| profiles.kernel(kernel));
        let apart =
            Views { graphs: similarities.each_ref().map(convolution), group_of: (0..6).collect() };
        let grouped = Views::new(&similarities);
        assert_eq!(grouped.group_of, [0, 1, 0, 2, 1, 1]);
        let [apart, grouped] = [apart, grouped].map(|views| {
            let encoder = Encoder::new(&mut Weights::new(&Device::cpu(1), Seed(0)), &views, 8);
            block_on(scores(&encoder.embed().gather(&views.group_of))).unwrap()
        });
        assert!((&apart - grouped).amax() < 1e-6 && apart.row(0) != apart.row(1));
    }
}
