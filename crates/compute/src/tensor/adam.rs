//! Starting weights, and the optimiser of Kingma and Ba (2015).

use rand::{Rng, RngExt};

use super::{
    Tensor,
    backend::{AdamStep, Kernel},
    device::Array,
    gradient::{COPY, map},
};

const BETA1: f64 = 0.9;
const BETA2: f64 = 0.999;
const EPSILON: f64 = 1e-8;

/// `inputs` by `outputs` weights, uniform within ±`gain` √(6 / (inputs + outputs)).
pub fn glorot(inputs: usize, outputs: usize, gain: f32, rng: &mut impl Rng) -> Vec<f32> {
    let bound = gain * (6.0 / (inputs + outputs) as f32).sqrt();
    (0..inputs * outputs).map(|_| bound * (2.0 * rng.random::<f32>() - 1.0)).collect()
}

/// Adam, with PyTorch's default constants.
pub struct Adam {
    /// May be changed between steps.
    pub rate: f32,
    /// This times each weight is added to its gradient. It starts at 0.
    pub decay: f32,
    states: Vec<State>,
}

struct State {
    parameter: Tensor,
    mean: Array,
    variance: Array,
    steps: i32,
}

impl Adam {
    pub fn new<'a>(parameters: impl IntoIterator<Item = &'a Tensor>, rate: f32) -> Self {
        Self { rate, decay: 0.0, states: parameters.into_iter().map(State::new).collect() }
    }

    /// One step down the loss. Parameters that the loss does not depend on stay as they are.
    pub fn minimise(&mut self, loss: &Tensor) {
        loss.backward();
        self.step();
    }

    /// Spends the gradients that [`Tensor::backward`] has collected.
    pub fn step(&mut self) {
        for state in &mut self.states {
            if self.decay != 0.0 && state.parameter.gradient().borrow().is_some() {
                state.parameter.receive_from(map(COPY, &[state.parameter.value()], self.decay));
            }
            let Some(gradient) = state.parameter.take_gradient() else { continue };
            state.steps += 1;
            let correction = (1.0 - BETA2.powi(state.steps)).sqrt();
            gradient.device().run(Kernel::Adam(AdamStep {
                weights: state.parameter.value().buffer(),
                gradient: gradient.value().buffer(),
                mean: state.mean.buffer(),
                variance: state.variance.buffer(),
                len: state.mean.len(),
                beta1: BETA1 as f32,
                beta2: BETA2 as f32,
                rate: self.rate * (correction / (1.0 - BETA1.powi(state.steps))) as f32,
                epsilon: (EPSILON * correction) as f32,
            }));
        }
    }
}

impl State {
    fn new(parameter: &Tensor) -> Self {
        let zeros = vec![0.0f32; parameter.value().len()];
        let [mean, variance] = [(); 2].map(|()| parameter.device().upload(zeros.len(), 1, &zeros));
        Self { parameter: parameter.clone(), mean, variance, steps: 0 }
    }
}
