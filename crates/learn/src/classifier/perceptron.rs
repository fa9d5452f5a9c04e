//! A perceptron of three layers: the inputs, 100 rectified units, and one output.

use commensal_compute::tensor::{Activation, Adam, Device, Tensor};
use commensal_compute::{Matrix, Result, product};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use serde::{Deserialize, Serialize};

use super::Table;
use crate::lanes::total;

pub const MOST_EPOCHS: usize = 200;
const UNITS: usize = 100;
const BATCH: usize = 200;
const RATE: f32 = 0.001;
/// Times half the squared weights, is added to a batch's summed loss.
const PENALTY: f32 = 1e-4;
/// Training ends after more than `PATIENCE` epochs in a row that gain less than this.
const TOLERANCE: f32 = 1e-4;
const PATIENCE: usize = 10;
/// Rows that are scored together, so that they stay in the cache.
const BLOCK: usize = 512;

#[derive(Serialize, Deserialize)]
pub(super) struct Perceptron {
    /// Units x features.
    hidden: Matrix,
    thresholds: Vec<f32>,
    output: Vec<f32>,
    bias: f32,
}

impl Perceptron {
    pub async fn fit(
        table: Table<'_>,
        seed: u64,
        on_epoch: &mut dyn FnMut(usize, f32),
    ) -> Result<Self> {
        let (device, mut random) = (Device::cpu(1), Xoshiro256PlusPlus::seed_from_u64(seed));
        // Glorot's bounds, for the biases too.
        let mut start = |rows: usize, columns: usize, fans: usize| {
            let bound = (6.0 / fans as f32).sqrt();
            let cells = (0..rows * columns).map(|_| random.random_range(-bound..bound));
            device.parameter(rows, columns, &cells.collect::<Vec<_>>())
        };
        let [hidden, thresholds] =
            [table.width, 1].map(|rows| start(rows, UNITS, table.width + UNITS));
        let [output, bias] = [UNITS, 1].map(|columns| start(1, columns, UNITS + 1));
        let mut adam = Adam::new([&hidden, &thresholds, &output, &bias], RATE);

        let mut order: Vec<_> = (0..table.labels.len()).collect();
        let (mut best, mut failures) = (f32::INFINITY, 0);
        for epoch in 1..=MOST_EPOCHS {
            order.shuffle(&mut random);
            let mut mean_loss = 0.0;
            for batch in order.chunks(BATCH) {
                let inputs = device.constant(batch.len(), table.width, &table.gather(batch));
                let labels: Vec<_> = batch.iter().map(|&at| f32::from(table.labels[at])).collect();
                let units = Tensor::layer(&[(&inputs, &hidden)], &thresholds, Activation::Relu);
                let log_odds = units.product_transposed(&output).add(&bias);
                let mut loss = log_odds.cross_entropy(&device.constant(batch.len(), 1, &labels));
                for weights in [&hidden, &output] {
                    let squares = weights.mul(weights).total();
                    loss = loss.add(&squares.scale(0.5 * PENALTY / batch.len() as f32));
                }
                mean_loss += loss.read().await?[0] * batch.len() as f32 / order.len() as f32;
                adam.minimise(&loss);
            }
            on_epoch(epoch, mean_loss);
            failures = if mean_loss <= best - TOLERANCE { 0 } else { failures + 1 };
            best = best.min(mean_loss);
            if failures > PATIENCE {
                break;
            }
        }
        Ok(Self {
            hidden: Matrix::from_vec(UNITS, table.width, hidden.read().await?),
            thresholds: thresholds.read().await?,
            output: output.read().await?,
            bias: bias.read().await?[0],
        })
    }

    /// Log-odds.
    pub fn margins(&self, rows: &[f32]) -> Vec<f32> {
        let (width, mut margins) = (self.hidden.ncols(), Vec::new());
        let unit = |[sum, threshold, weight]: [f32; 3]| (sum + threshold).max(0.0) * weight;
        for rows in rows.chunks(BLOCK * width) {
            let inputs = Matrix::from_vec(width, rows.len() / width, rows.to_vec());
            for sums in product(&self.hidden, &inputs).as_slice().chunks(UNITS) {
                margins.push(total([sums, &self.thresholds, &self.output], unit) + self.bias);
            }
        }
        margins
    }
}
