//! Graph attention along the links, in both directions.

use commensal_compute::tensor::{Activation, Device, Groups, Pattern, Sparse, Tensor};

use crate::methods::network::{Dense, Pass, Weights};

const LEAK: f32 = 0.2;

/// Link i is the edges 2i and 2i + 1. Where rows are by head, those of a node or a link are adjacent.
pub struct Edges {
    /// Links x nodes: adds up a link's two ends.
    ends: Sparse,
    /// Pairs each head of each link with that head's own vector.
    heads: Pattern,
    /// Edges x links.
    both_ways: Sparse,
    by_target: Groups,
    /// Targets x sources, by head.
    messages: Pattern,
    mean_of_heads: Sparse,
}

impl Edges {
    pub fn new(device: &Device, nodes: usize, links: &[(u32, u32)], heads: usize) -> Self {
        let edges: Vec<_> = links.iter().flat_map(|&(a, b)| [(a, b), (b, a)]).collect();
        let ends: Vec<_> = (0..).zip(&edges).map(|(edge, ends)| (edge / 2, ends.0, 1.0)).collect();
        let (link_of, targets): (Vec<_>, Vec<_>) = ends.iter().map(|end| (end.0, end.1)).unzip();
        let count = heads as u32;
        let by_head = |&(target, source): &(u32, u32)| {
            (0..count).map(move |head| (target * count + head, source * count + head))
        };
        let messages: Vec<_> = edges.iter().flat_map(by_head).collect();
        let head_of: Vec<_> =
            (0..links.len() as u32 * count).map(|row| (row, row % count)).collect();
        let shares: Vec<_> =
            (0..nodes as u32 * count).map(|row| (row / count, row, 1.0 / heads as f32)).collect();
        Self {
            ends: device.sparse(links.len(), nodes, &ends),
            heads: device.pattern(head_of.len(), heads, &head_of),
            both_ways: device.picker(links.len(), &link_of),
            by_target: device.groups(nodes, &targets),
            messages: device.pattern(nodes * heads, nodes * heads, &messages),
            mean_of_heads: device.sparse(nodes, nodes * heads, &shares),
        }
    }
}

pub struct Attention {
    projection: Dense,
    /// A row for each head.
    vectors: Tensor,
}

impl Attention {
    pub fn new(weights: &mut Weights, width: usize, heads: usize) -> Self {
        let projection = Dense {
            weights: weights.glorot(width, heads * width, 1.0),
            bias: weights.uniform(1, heads * width, width),
        };
        Self { projection, vectors: weights.glorot(heads, width, 1.0) }
    }

    pub fn apply(&self, edges: &Edges, nodes: &Tensor, dropout: f32, pass: &mut Pass) -> Tensor {
        let (heads, width) = (self.vectors.rows(), self.vectors.columns());
        let projected = self.projection.apply(&pass.dropout(nodes, dropout), Activation::Linear);
        // A logit depends on the sum of the two ends, so a link's two edges share it.
        let joined = edges.ends.product(&projected).activate(Activation::LeakyRelu(LEAK));
        let logits = edges.heads.dots(&joined.reshape(width), &self.vectors).reshape(heads);
        let shares = edges.by_target.softmax(&edges.both_ways.product(&logits));
        let heard =
            edges.messages.product(&pass.dropout(&shares, dropout), &projected.reshape(width));
        edges.mean_of_heads.product(&heard.activate(Activation::Elu))
    }
}

#[cfg(test)]
mod tests {
    use futures::executor::block_on;

    use super::*;
    use crate::Matrix;
    use crate::methods::network::scores;
    use crate::run::Seed;

    #[test]
    fn attention_follows_the_formula_written_edge_by_edge() {
        let (device, links) = (Device::cpu(1), [(0, 3), (0, 4), (1, 3)]);
        let partners: [&[usize]; 5] = [&[3, 4], &[3], &[], &[0, 1], &[0]];
        let weights = &mut Weights::new(&device, Seed(0));
        let (layer, nodes) = (Attention::new(weights, 3, 2), weights.normal(5, 3));
        let read = |tensor: &Tensor| block_on(scores(tensor)).unwrap();
        let (u, a) =
            (read(&layer.projection.apply(&nodes, Activation::Linear)), read(&layer.vectors));
        let expected = Matrix::from_fn(5, 3, |target, feature| {
            let of_head = |head: usize| {
                let row = |node: usize| u.view((node, 3 * head), (1, 3));
                let weight = |source| {
                    (row(source) + row(target)).map(|x| x.max(0.2 * x)).dot(&a.row(head)).exp()
                };
                let total: f32 = partners[target].iter().map(|&source| weight(source)).sum();
                let heard: f32 = partners[target]
                    .iter()
                    .map(|&s| weight(s) / total * row(s)[(0, feature)])
                    .sum();
                if heard > 0.0 { heard } else { heard.exp_m1() }
            };
            (of_head(0) + of_head(1)) / 2.0
        });
        let found =
            layer.apply(&Edges::new(&device, 5, &links, 2), &nodes, 0.6, &mut Pass::Predicting);
        assert!((read(&found) - expected).amax() < 1e-5);
    }
}
