//! Trains the network, on tensors.

use commensal_compute::tensor::{Activation, Adam, Device, Tensor, glorot};
use rand::Rng;
use rand::seq::SliceRandom;

#[derive(Clone, Copy, Debug)]
pub struct Settings {
    pub units: usize,
    pub epochs: usize,
    pub batch: usize,
    /// Adam's first rate, which falls in a straight line to 0.
    pub rate: f32,
    /// Times the sum of the squared weights of the hidden layer, is added to the loss.
    pub penalty: f32,
}

#[derive(Clone, Copy)]
pub struct Examples<'a> {
    /// Row-major, each feature with a mean near 0 and a spread near 1.
    pub rows: &'a [f32],
    /// 0 or 1.
    pub labels: &'a [f32],
    /// The part of each example's log-odds that is known already. The network learns the rest.
    pub offsets: &'a [f32],
}

/// Those of [`super::Network`], row-major.
pub(super) struct Weights {
    pub hidden: Tensor,
    pub thresholds: Tensor,
    pub output: Tensor,
    pub linear: Tensor,
    pub bias: Tensor,
}

impl Weights {
    pub fn fit(examples: Examples, width: usize, settings: Settings, rng: &mut impl Rng) -> Self {
        let Settings { units, epochs, batch, rate, penalty } = settings;
        let device = Device::cpu(1);
        let zeros = |rows, columns| device.parameter(rows, columns, &vec![0.0; rows * columns]);
        let network = Self {
            hidden: device.parameter(width, units, &glorot(width, units, 1.0, rng)),
            thresholds: zeros(1, units),
            output: zeros(1, units),
            linear: zeros(1, width),
            bias: zeros(1, 1),
        };
        let Self { hidden, thresholds, output, linear, bias } = &network;
        let mut adam = Adam::new([hidden, thresholds, output, linear, bias], rate);
        let mut order: Vec<_> = (0..examples.labels.len()).collect();
        let (steps, mut step) = (epochs * order.len().div_ceil(batch), 0);
        let mut cells = Vec::new();
        for _ in 0..epochs {
            order.shuffle(rng);
            for chosen in order.chunks(batch) {
                let mut gather = |table: &[f32], width: usize| {
                    cells.clear();
                    chosen.iter().for_each(|at| cells.extend(&table[at * width..][..width]));
                    device.constant(chosen.len(), width, &cells)
                };
                let inputs = gather(examples.rows, width);
                let log_odds = network.forward(&inputs).add(&gather(examples.offsets, 1));
                adam.rate = rate * (1.0 - step as f32 / steps as f32);
                let mut loss = log_odds.cross_entropy(&gather(examples.labels, 1));
                for weights in [hidden, output] {
                    loss = loss.add(&weights.mul(weights).total().scale(penalty));
                }
                adam.minimise(&loss);
                step += 1;
            }
        }
        network
    }

    pub fn forward(&self, inputs: &Tensor) -> Tensor {
        let units = Tensor::layer(&[(inputs, &self.hidden)], &self.thresholds, Activation::Relu);
        units
            .product_transposed(&self.output)
            .add(&inputs.product_transposed(&self.linear))
            .add(&self.bias)
    }
}
