//! A small network that turns a table of features into log-odds.

use commensal_compute::Result;
use commensal_compute::tensor::{Activation, Adam, Device, Tensor, glorot};
use rand::Rng;
use rand::seq::SliceRandom;

/// Rows that pass through the layers together when predicting, so that they stay in the cache.
const CHUNK: usize = 512;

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

/// One layer of rectified units, beside a linear term.
pub struct Network {
    hidden: Tensor,
    thresholds: Tensor,
    output: Tensor,
    linear: Tensor,
    bias: Tensor,
}

impl Network {
    /// Minimises cross-entropy. With no example, every output is 0.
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

    /// Row-major: the units' weights and thresholds, then the output's weights on the units and on
    /// the features, and its bias.
    pub fn parameters(&self) -> [&Tensor; 5] {
        [&self.hidden, &self.thresholds, &self.output, &self.linear, &self.bias]
    }

    /// The output for each of these row-major rows.
    pub async fn predict(&self, rows: &[f32]) -> Result<Vec<f32>> {
        let (width, mut outputs) = (self.hidden.rows(), Vec::new());
        for rows in rows.chunks(CHUNK * width) {
            let inputs = self.bias.device().constant(rows.len() / width, width, rows);
            outputs.extend(self.forward(&inputs).read().await?);
        }
        Ok(outputs)
    }

    /// How fast each row's output rises with each of its features; laid out like `rows`.
    pub async fn slopes(&self, rows: &[f32]) -> Result<Vec<f32>> {
        let (width, mut slopes) = (self.hidden.rows(), Vec::with_capacity(rows.len()));
        for rows in rows.chunks(CHUNK * width) {
            let inputs = self.bias.device().parameter(rows.len() / width, width, rows);
            self.forward(&inputs).backward();
            let gradient = inputs.take_gradient().expect("the output depends on the inputs");
            slopes.extend(gradient.read().await?);
        }
        Ok(slopes)
    }

    fn forward(&self, inputs: &Tensor) -> Tensor {
        let units = Tensor::layer(&[(inputs, &self.hidden)], &self.thresholds, Activation::Relu);
        units
            .product_transposed(&self.output)
            .add(&inputs.product_transposed(&self.linear))
            .add(&self.bias)
    }
}
