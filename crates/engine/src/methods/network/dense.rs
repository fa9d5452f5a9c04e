//! A layer of weights and a bias, and how it starts.

use commensal_compute::tensor::{Activation, Device, Tensor};
use rand::RngExt;
use rand_chacha::ChaCha8Rng;

/// A layer's starting values: weights of inputs x outputs, row after row, and a bias.
pub struct Start {
    pub weights: Vec<f32>,
    pub bias: Vec<f32>,
}

impl Start {
    /// PyTorch's default for a linear layer: uniform within 1/√inputs.
    pub fn plain(inputs: usize, outputs: usize, generator: &mut ChaCha8Rng) -> Self {
        let bound = (inputs as f32).sqrt().recip();
        let mut draw = |count| (0..count).map(|_| generator.random_range(-bound..bound)).collect();
        Self { weights: draw(inputs * outputs), bias: draw(outputs) }
    }

    pub fn on(self, device: &Device) -> Dense {
        let outputs = self.bias.len();
        Dense {
            weights: device.parameter(self.weights.len() / outputs, outputs, &self.weights),
            bias: device.parameter(1, outputs, &self.bias),
        }
    }
}

pub struct Dense {
    pub weights: Tensor,
    pub bias: Tensor,
}

impl Dense {
    pub fn apply(&self, inputs: &Tensor, activation: Activation) -> Tensor {
        Tensor::layer(&[(inputs, &self.weights)], &self.bias, activation)
    }

    pub fn parameters(&self) -> [&Tensor; 2] {
        [&self.weights, &self.bias]
    }
}
