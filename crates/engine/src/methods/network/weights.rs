//! Starts a network's weights, and keeps the list of them for the optimiser.

use std::f32::consts::TAU;

use commensal_compute::tensor::{Adam, Device, Tensor, glorot};
use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use super::{Dense, Start};
use crate::run::Seed;

pub struct Weights {
    pub device: Device,
    pub generator: ChaCha8Rng,
    all: Vec<Tensor>,
}

impl Weights {
    pub fn new(device: &Device, seed: Seed) -> Self {
        Self { device: device.clone(), generator: seed.generator("weights"), all: Vec::new() }
    }

    /// Trains every weight that was started here.
    pub fn optimiser(self, rate: f32, decay: f32) -> Adam {
        let mut adam = Adam::new(&self.all, rate);
        adam.decay = decay;
        adam
    }

    /// One row.
    pub fn filled(&mut self, columns: usize, value: f32) -> Tensor {
        self.keep(columns, &vec![value; columns])
    }

    /// Uniform within ±1/√`fan`.
    pub fn uniform(&mut self, rows: usize, columns: usize, fan: usize) -> Tensor {
        let bound = (fan as f32).sqrt().recip();
        let draw = |_| self.generator.random_range(-bound..bound);
        let cells: Vec<_> = (0..rows * columns).map(draw).collect();
        self.keep(columns, &cells)
    }

    pub fn normal(&mut self, rows: usize, columns: usize) -> Tensor {
        let cells = normal(rows * columns, &mut self.generator);
        self.keep(columns, &cells)
    }

    pub fn glorot(&mut self, inputs: usize, outputs: usize, gain: f32) -> Tensor {
        let cells = glorot(inputs, outputs, gain, &mut self.generator);
        self.keep(outputs, &cells)
    }

    /// Glorot's weights, and a bias of 0.
    pub fn glorot_layer(&mut self, inputs: usize, outputs: usize, gain: f32) -> Dense {
        Dense { weights: self.glorot(inputs, outputs, gain), bias: self.filled(outputs, 0.0) }
    }

    /// As PyTorch starts a linear layer.
    pub fn layer(&mut self, inputs: usize, outputs: usize) -> Dense {
        let layer = Start::plain(inputs, outputs, &mut self.generator).on(&self.device);
        self.all.extend(layer.parameters().map(Tensor::clone));
        layer
    }

    fn keep(&mut self, columns: usize, cells: &[f32]) -> Tensor {
        self.all.push_mut(self.device.parameter(cells.len() / columns, columns, cells)).clone()
    }
}

/// Standard normal numbers, by the method of Box and Muller.
pub fn normal(count: usize, generator: &mut ChaCha8Rng) -> Vec<f32> {
    let two = || {
        let radius = (-2.0 * (1.0 - generator.random::<f32>()).ln()).sqrt();
        let (sine, cosine) = (TAU * generator.random::<f32>()).sin_cos();
        [radius * sine, radius * cosine]
    };
    std::iter::repeat_with(two).flatten().take(count).collect()
}
