//! MHCLMDA's two branches, and its loss.

use commensal_compute::tensor::{Activation, Axis, Device, Sparse, Tensor};
use commensal_data::Links;
use rand_chacha::ChaCha8Rng;

use super::Mhclmda;
use crate::methods::network::{
    Dense, Entries, Pass, Weights, cell, normal, row_dots, sum, unit_rows,
};

const GAIN: f32 = 1.414;
const DIVERGENCE_WEIGHT: f32 = 0.1;

pub struct Network<'a> {
    settings: &'a Mhclmda,
    /// Microbes, then diseases.
    sides: [(Convolution, Variational); 2],
    target: Target,
}

impl<'a> Network<'a> {
    /// Each side's first view is that of the links.
    pub fn new(
        settings: &'a Mhclmda,
        weights: &mut Weights,
        links: &Links,
        views: &[[Entries; 3]; 2],
    ) -> Self {
        let (microbes, diseases) = links.shape();
        let entries: Vec<_> = links.pairs().map(cell).map(|(m, d)| (m, d, 1.0)).collect();
        let profiles = weights.device.sparse(microbes, diseases, &entries);
        let sides = [
            (
                Convolution::new(weights, &views[0], microbes, settings.width),
                Variational::new(settings, weights, profiles.clone(), diseases, 1.0),
            ),
            (
                Convolution::new(weights, &views[1], diseases, settings.width),
                Variational::new(settings, weights, profiles.transposed(), microbes, 2.0),
            ),
        ];
        Self { settings, sides, target: Target::new(&weights.device, links) }
    }

    /// Every pair's logit, and the loss.
    pub fn run(&self, generator: &mut ChaCha8Rng) -> (Tensor, Tensor) {
        let Mhclmda { mixture, variational, contrast, temperature, dropout, .. } = *self.settings;
        let views = self.sides.each_ref().map(|side| side.0.embed());
        let by_view = [0, 1, 2].map(|view| views[0][view].product_transposed(&views[1][view]));
        let [microbes, diseases] =
            self.sides.each_ref().map(|side| side.1.encode(dropout, generator));
        let by_mean = microbes.mean.product_transposed(&diseases.mean);
        let by_sample = microbes.sample.product_transposed(&diseases.sample);
        let logits = by_mean.scale(mixture).add(&sum(&by_view).scale((1.0 - mixture) / 3.0));

        let fit = |logits| self.target.loss(logits);
        let own = [microbes.divergence, diseases.divergence, fit(&by_sample), fit(&by_mean)];
        let disagreement = views.each_ref().map(|views| disagreement(views, temperature));
        let loss = sum(&[
            sum(&by_view.each_ref().map(fit)),
            fit(&logits),
            sum(&own).scale(variational),
            sum(&disagreement).scale(contrast),
        ]);
        (logits, loss)
    }
}

/// Two hypergraph convolutions of one-hot features. The three views share their weights.
struct Convolution {
    views: [Sparse; 3],
    layers: [Dense; 2],
}

impl Convolution {
    fn new(weights: &mut Weights, views: &[Entries; 3], nodes: usize, width: usize) -> Self {
        let views = views.each_ref().map(|view| weights.device.sparse(nodes, nodes, view));
        let layers = [nodes, width].map(|outputs| Dense {
            weights: weights.uniform(nodes, outputs, outputs),
            bias: weights.uniform(1, outputs, outputs),
        });
        Self { views, layers }
    }

    fn embed(&self) -> [Tensor; 3] {
        let [first, second] = &self.layers;
        let features = first.weights.add(&first.bias);
        self.views.each_ref().map(|view| {
            let hidden = view.product(&features).activate(Activation::Tanh);
            view.product(&second.apply(&hidden, Activation::Linear))
        })
    }
}

/// How badly a node's embedding from the links picks out the same node in each other view.
fn disagreement(views: &[Tensor; 3], temperature: f32) -> Tensor {
    let anchors = unit_rows(&views[0]).scale(temperature.recip());
    let by_node = [&views[1], &views[2]].map(unit_rows).map(|view| {
        let all = anchors.product_transposed(&view).activate(Activation::Exp).sum(Axis::Columns);
        all.ln().sub(&row_dots(&anchors, &view))
    });
    sum(&by_node).mean(Axis::Rows)
}

/// Encodes each node's links as a normal distribution.
struct Variational {
    profiles: Sparse,
    hidden: Dense,
    /// The authors' code adds most biases twice, which doubles their steps.
    hidden_biases: f32,
    /// The mean, and the logarithm of the standard deviation.
    outputs: [Dense; 2],
}

struct Encoded {
    mean: Tensor,
    sample: Tensor,
    divergence: Tensor,
}

impl Variational {
    fn new(
        settings: &Mhclmda,
        weights: &mut Weights,
        profiles: Sparse,
        partners: usize,
        hidden_biases: f32,
    ) -> Self {
        let hidden = weights.glorot_layer(partners, settings.hidden, GAIN);
        let outputs = [(); 2].map(|()| weights.glorot_layer(settings.hidden, settings.width, GAIN));
        Self { profiles, hidden, hidden_biases, outputs }
    }

    fn encode(&self, dropout: f32, generator: &mut ChaCha8Rng) -> Encoded {
        let bias = self.hidden.bias.scale(self.hidden_biases);
        let hidden =
            self.profiles.product(&self.hidden.weights).add_activate(&bias, Activation::Tanh);
        let [mean, log_spread] = self.outputs.each_ref().map(|Dense { weights, bias }| {
            Tensor::layer(&[(&hidden, weights)], &bias.scale(2.0), Activation::Linear)
        });
        let (nodes, width) = (mean.rows(), mean.columns());
        let spread = log_spread.activate(Activation::Exp);
        let noise = mean.device().constant(nodes, width, &normal(nodes * width, generator));
        let sample = Pass::Training(generator).dropout(&mean.add(&spread.mul(&noise)), dropout);
        let terms =
            sum(&[mean.mul(&mean), spread.mul(&spread), log_spread.scale(-2.0)]).shift(-1.0);
        let divergence = terms.total().scale(DIVERGENCE_WEIGHT / (nodes as f32).powi(2));
        Encoded { mean, sample, divergence }
    }
}

/// The links, weighted so that together they count as much as all other pairs.
struct Target {
    labels: Tensor,
    /// Picks the links out of a column of all pairs.
    links: Sparse,
    one: Tensor,
    /// What the links' mean loss adds to the unweighted mean over all pairs.
    surplus: f32,
}

impl Target {
    fn new(device: &Device, links: &Links) -> Self {
        let (microbes, diseases) = links.shape();
        let places: Vec<_> =
            links.pairs().map(cell).map(|(m, d)| m * diseases as u32 + d).collect();
        let mut labels = vec![0.0; microbes * diseases];
        places.iter().for_each(|&place| labels[place as usize] = 1.0);
        Self {
            labels: device.constant(microbes, diseases, &labels),
            links: device.picker(labels.len(), &places),
            one: device.constant(1, 1, &[1.0]),
            surplus: 1.0 - 2.0 * links.len() as f32 / labels.len() as f32,
        }
    }

    fn loss(&self, logits: &Tensor) -> Tensor {
        let of_links = self.links.product(&logits.reshape(1)).cross_entropy(&self.one);
        logits.cross_entropy(&self.labels).add(&of_links.scale(self.surplus))
    }
}

#[cfg(test)]
mod tests {
    use commensal_data::Pair;
    use futures::executor::block_on;

    use super::*;

    #[test]
    fn one_link_weighs_as_much_as_three_unknown_pairs() {
        let device = Device::cpu(1);
        let target = Target::new(&device, &Links::new(2, 2, [Pair::new(0, 1)]));
        let loss = target.loss(&device.constant(2, 2, &[0.5, 2.0, -1.0, 0.0]));
        let softplus = |x: f32| x.exp().ln_1p();
        let expected =
            (softplus(0.5) + 3.0 * softplus(-2.0) + softplus(-1.0) + softplus(0.0)) / 4.0;
        assert!((block_on(loss.read()).unwrap()[0] - expected).abs() < 1e-6);
    }
}
