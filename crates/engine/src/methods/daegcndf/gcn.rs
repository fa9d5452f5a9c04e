//! The bipartite graph convolutional network: the paper's equations 16 to 22.
//!
//! Until dropout tells them apart, a group's microbes have equal values, so they are held once.

use commensal_compute::tensor::{Activation, Adam, Device, Sparse, Tensor};
use commensal_data::{Links, Pair};
use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};

use super::nodes::Nodes;
use crate::methods::network::{Curve, Dense, Start, cell, download, upload};
use crate::run::{Context, Seed};
use crate::{Matrix, Result};

const RATE: f32 = 0.001;
const DROPOUT: f32 = 0.5;

pub struct Gcn {
    pub epochs: usize,
    pub width: usize,
}

/// A column for each node.
#[derive(Serialize, Deserialize)]
pub struct Embeddings {
    pub diseases: Matrix,
    pub groups: Matrix,
}

impl Gcn {
    /// Learns to tell the links from as many unknown pairs, drawn afresh in each epoch.
    pub async fn embed(
        &self,
        device: &Device,
        nodes: &Nodes,
        links: &Links,
        unknown: &[Pair],
        seed: Seed,
        context: &Context,
    ) -> Result<Embeddings> {
        let mut curve = Curve::new(
            context,
            "Training the graph network",
            "Graph network: cross-entropy",
            self.epochs,
        );
        let generator = &mut seed.generator("graph network");
        let network = Network::new(device, nodes, links, self.width, generator);
        let mut adam = Adam::new(network.parameters(), RATE);

        let mut pairs: Vec<_> = links.pairs().map(cell).collect();
        let (known, drawn) = (pairs.len(), if unknown.is_empty() { 0 } else { pairs.len() });
        let labels =
            device.constant(known + drawn, 1, &[vec![1.0; known], vec![0.0; drawn]].concat());
        for epoch in 1..=self.epochs {
            pairs.truncate(known);
            pairs.extend((0..drawn).filter_map(|_| unknown.choose(generator).copied()).map(cell));
            let (microbes, diseases) = network.embed(Some(generator.random()));
            let loss = microbes.pair_dots(&diseases, &pairs).cross_entropy(&labels);
            adam.minimise(&loss);
            curve.record(epoch, &loss).await?;
        }

        let (microbes, diseases) = network.embed(None);
        let firsts: Vec<_> = nodes.members.iter().map(|group| group[0] as u32).collect();
        Ok(Embeddings {
            groups: download(&microbes.gather(&firsts)).await?,
            diseases: download(&diseases).await?,
        })
    }
}

struct Network {
    of_groups: Projection,
    of_diseases: Projection,
    /// Microbes x groups: repeats each group's row for its microbes.
    ungroup: Sparse,
    /// Each with the graph that it reads.
    layers: [(Layer, Graph); 2],
}

impl Network {
    fn new(
        device: &Device,
        nodes: &Nodes,
        links: &Links,
        width: usize,
        generator: &mut ChaCha8Rng,
    ) -> Self {
        let ((microbes, diseases), hidden) = (links.shape(), 2 * width);
        let apart: Vec<_> = (0..microbes as u32).collect();
        Self {
            of_groups: Projection::of_groups(
                device,
                nodes,
                Start::plain(microbes, hidden, generator),
            ),
            of_diseases: Projection {
                similarities: upload(device, &nodes.diseases),
                dense: Start::plain(diseases, hidden, generator).on(device),
            },
            ungroup: device.picker(nodes.members.len(), &nodes.group_of),
            layers: [(hidden, &nodes.group_of), (width, &apart)].map(|(outputs, row_of)| {
                (Layer::new(device, hidden, outputs, generator), Graph::new(device, links, row_of))
            }),
        }
    }

    fn parameters(&self) -> Vec<&Tensor> {
        let [(first, _), (second, _)] = &self.layers;
        let dense = [
            &self.of_groups.dense,
            &self.of_diseases.dense,
            &first.interaction,
            &second.interaction,
        ];
        dense
            .into_iter()
            .flat_map(Dense::parameters)
            .chain([&first.neighbours, &second.neighbours])
            .collect()
    }

    /// Microbes and diseases, a row each. Training gives a dropout key for each side.
    fn embed(&self, keys: Option<[u32; 2]>) -> (Tensor, Tensor) {
        let [(first, grouped), (second, graph)] = &self.layers;
        let (groups, diseases) = (self.of_groups.apply(), self.of_diseases.apply());
        let (groups, mut diseases) = first.apply(grouped, &groups, &diseases, Activation::Relu);
        let mut microbes = self.ungroup.product(&groups);
        if let Some(keys) = keys {
            microbes = microbes.dropout(DROPOUT, keys[0]);
            diseases = diseases.dropout(DROPOUT, keys[1]);
        }
        // Linear, or no inner product could be negative.
        second.apply(graph, &microbes, &diseases, Activation::Linear)
    }
}

struct Projection {
    similarities: Tensor,
    dense: Dense,
}

impl Projection {
    /// Equal columns of SM get equal gradients, so their weights move as one. A single column,
    /// times their number and starting from their mean weight, trains in just the same way.
    fn of_groups(device: &Device, nodes: &Nodes, start: Start) -> Self {
        let (groups, width) = (nodes.members.len(), start.bias.len());
        let mut weights = vec![0.0; groups * width];
        for (own, &group) in start.weights.chunks_exact(width).zip(&nodes.group_of) {
            let count = nodes.members[group as usize].len() as f32;
            let shared = &mut weights[group as usize * width..];
            shared.iter_mut().zip(own).for_each(|(shared, own)| *shared += own / count);
        }
        let merged = Matrix::from_fn(groups, groups, |input, group| {
            nodes.members[input].iter().map(|&microbe| nodes.groups[(microbe, group)]).sum()
        });
        Self { similarities: upload(device, &merged), dense: Start { weights, ..start }.on(device) }
    }

    fn apply(&self) -> Tensor {
        self.dense.apply(&self.similarities, Activation::Linear)
    }
}

/// P and its transpose: each link, over the root of (its nodes' degrees, each plus 1).
struct Graph {
    to_microbes: Sparse,
    to_diseases: Sparse,
}

impl Graph {
    /// Microbes may share a row, numbered in order of first appearance.
    fn new(device: &Device, links: &Links, row_of: &[u32]) -> Self {
        let (mut inward, mut outward) = (Vec::new(), Vec::new());
        let mut counts = vec![0.0; row_of.iter().max().map_or(0, |&last| last as usize + 1)];
        row_of.iter().for_each(|&row| counts[row as usize] += 1.0);
        let mut next = 0;
        for (microbe, &row) in links.microbes().zip(row_of) {
            if row < next {
                continue;
            }
            next += 1;
            let profile = links.diseases_of(microbe);
            for &disease in profile {
                let degrees = (profile.len() + 1) * (links.microbes_of(disease).len() + 1);
                let (weight, disease) = ((degrees as f32).sqrt().recip(), disease.index() as u32);
                inward.push((row, disease, weight));
                outward.push((disease, row, weight * counts[row as usize]));
            }
        }
        let (rows, diseases) = (counts.len(), links.shape().1);
        Self {
            to_microbes: device.sparse(rows, diseases, &inward),
            to_diseases: device.sparse(diseases, rows, &outward),
        }
    }
}

/// g W₁ + (g ⊙ own) W₂ + b, where g gathers a node's partners. Both sides share the weights.
struct Layer {
    neighbours: Tensor,
    interaction: Dense,
}

impl Layer {
    fn new(device: &Device, inputs: usize, outputs: usize, generator: &mut ChaCha8Rng) -> Self {
        let mut dense = || Start::plain(inputs, outputs, generator).on(device);
        Self { neighbours: dense().weights, interaction: dense() }
    }

    fn apply(
        &self,
        graph: &Graph,
        microbes: &Tensor,
        diseases: &Tensor,
        activation: Activation,
    ) -> (Tensor, Tensor) {
        let Self { neighbours, interaction: Dense { weights, bias } } = self;
        // Diseases are the fewer, so P (D W₁) costs far less than (P D) W₁.
        let first_term = graph.to_microbes.product(&diseases.product(neighbours));
        let mixed = graph.to_microbes.product(diseases).mul(microbes);
        let second_term = self.interaction.apply(&mixed, Activation::Linear);

        let gathered = graph.to_diseases.product(microbes);
        let terms = [(&gathered, neighbours), (&gathered.mul(diseases), weights)];
        (first_term.add_activate(&second_term, activation), Tensor::layer(&terms, bias, activation))
    }
}

#[cfg(test)]
mod tests {
    use futures::executor::block_on;

    use super::*;
    use crate::methods::network::unknown_pairs;
    use crate::similarity::{Fused, Kernel, Profiles};

    #[test]
    fn holding_equal_microbes_once_changes_no_embedding() {
        let profiles: [&[usize]; 7] = [&[0, 1], &[2], &[0, 1], &[1, 3], &[2], &[0, 1], &[3]];
        let of_microbe = |m: usize| profiles[m].iter().map(move |&d| Pair::new(m, d));
        let links = Links::new(7, 4, (0..7).flat_map(of_microbe));
        let microbes = Profiles::of_microbes(&links).kernel(Kernel::Gaussian);
        let diseases = Profiles::of_diseases(&links).kernel(Kernel::Gaussian);
        let apart = Nodes {
            diseases: diseases.clone(),
            groups: microbes.clone(),
            group_of: (0..7).collect(),
            members: (0..7).map(|microbe| vec![microbe]).collect(),
        };
        let grouped = Nodes::new(Fused { microbes, diseases, twins: Vec::new() }, &links);
        assert_eq!(grouped.group_of, [0, 1, 0, 2, 1, 0, 3]);

        let (gcn, unknown) = (Gcn { epochs: 50, width: 8 }, unknown_pairs(&links));
        let (device, context) = (Device::cpu(1), Context::quiet());
        let [apart, grouped] = [apart, grouped].map(|nodes| {
            block_on(gcn.embed(&device, &nodes, &links, &unknown, Seed(0), &context)).unwrap()
        });
        assert!((apart.diseases - grouped.diseases).amax() < 1e-4);
        assert!((apart.groups.select_columns(&[0, 1, 3, 6]) - grouped.groups).amax() < 1e-4);
    }
}
