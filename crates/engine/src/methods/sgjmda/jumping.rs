//! Jumping knowledge: a bidirectional LSTM reads a node's three layers, and weighs them.

use commensal_compute::tensor::Activation::{self, Logistic, Tanh};
use commensal_compute::tensor::{Tensor, softmax};

use crate::methods::network::{Weights, sum};

pub struct Jumping {
    forwards: Lstm,
    backwards: Lstm,
}

impl Jumping {
    pub fn new(weights: &mut Weights, width: usize, memory: usize) -> Self {
        Self {
            forwards: Lstm::new(weights, width, memory),
            backwards: Lstm::new(weights, width, memory),
        }
    }

    pub fn apply(&self, layers: &[Tensor; 3]) -> Tensor {
        let [first, second, third] = layers;
        let forwards = self.forwards.votes([first, second, third]);
        let backwards = self.backwards.votes([third, second, first]);
        let shares = softmax(&[0, 1, 2].map(|layer| forwards[layer].add(&backwards[2 - layer])));
        sum(&[0, 1, 2].map(|layer| layers[layer].mul(&shares[layer])))
    }
}

struct Lstm {
    /// Input, forget, candidate and output.
    gates: [Gate; 4],
    /// This direction's half of the layer that gives the logits. Its bias would cancel in the softmax.
    vote: Tensor,
}

struct Gate {
    of_input: Tensor,
    of_state: Tensor,
    biases: [Tensor; 2],
}

impl Lstm {
    fn new(weights: &mut Weights, width: usize, memory: usize) -> Self {
        let gates = [(); 4].map(|()| Gate {
            of_input: weights.uniform(width, memory, memory),
            of_state: weights.uniform(memory, memory, memory),
            biases: [(); 2].map(|()| weights.uniform(1, memory, memory)),
        });
        Self { gates, vote: weights.uniform(1, memory, 2 * memory) }
    }

    /// A column for each step. The state starts at zero, so the first step skips its terms.
    fn votes(&self, steps: [&Tensor; 3]) -> [Tensor; 3] {
        let [input, forget, candidate, output] = &self.gates;
        let (mut state, mut cell) = (None, None::<Tensor>);
        steps.map(|step| {
            let open = |gate: &Gate, activation| gate.apply(step, state.as_ref(), activation);
            let mut kept = open(input, Logistic).mul(&open(candidate, Tanh));
            if let Some(cell) = &cell {
                kept = kept.add(&open(forget, Logistic).mul(cell));
            }
            let shown = open(output, Logistic).mul(&kept.activate(Tanh));
            let vote = shown.product_transposed(&self.vote);
            (state, cell) = (Some(shown), Some(kept));
            vote
        })
    }
}

impl Gate {
    fn apply(&self, input: &Tensor, state: Option<&Tensor>, activation: Activation) -> Tensor {
        let mut terms = vec![(input, &self.of_input)];
        terms.extend(state.map(|state| (state, &self.of_state)));
        Tensor::layer(&terms, &sum(&self.biases), activation)
    }
}
