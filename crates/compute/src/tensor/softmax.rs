//! Softmax, composed of the other operations. Logits are first lowered by a constant, so that none overflows.

use super::{Activation, Device, Sparse, Tensor};

/// A group's constant is this times the log-sum-exp of its logits over this. That stands in for their
/// maximum, which no kernel finds, and holds for logits up to 350 above their group's mean.
const SMOOTHING: f32 = 4.0;

/// Across tensors of one shape, cell by cell.
pub fn softmax(logits: &[Tensor]) -> Vec<Tensor> {
    let larger = |most: Tensor, next: Tensor| {
        most.add(&next.add_activate(&most.scale(-1.0), Activation::Relu))
    };
    let Some(most) = logits.iter().map(Tensor::detach).reduce(larger) else { return Vec::new() };
    let lowering = most.scale(-1.0);
    let weights: Vec<_> =
        logits.iter().map(|x| x.add_activate(&lowering, Activation::Exp)).collect();
    let total = weights[1..].iter().fold(weights[0].clone(), |total, weight| total.add(weight));
    weights.iter().map(|weight| weight.div(&total)).collect()
}

/// A partition of a tensor's rows, such as a graph's edges by their targets.
pub struct Groups {
    /// Rows x groups.
    members: Sparse,
    /// Of each row's group.
    sizes: Tensor,
}

impl Device {
    pub fn groups(&self, count: usize, group_of: &[u32]) -> Groups {
        let ones = self.constant(group_of.len(), 1, &vec![1.0; group_of.len()]);
        let groups = Groups { members: self.picker(count, group_of), sizes: ones };
        Groups { sizes: groups.totals(&groups.sizes), ..groups }
    }
}

impl Groups {
    /// Within each group and column.
    pub fn softmax(&self, logits: &Tensor) -> Tensor {
        let centred = logits.sub(&self.totals(&logits.detach()).div(&self.sizes));
        let flattened = centred.detach().scale(SMOOTHING.recip()).activate(Activation::Exp);
        let lowering = self.totals(&flattened).ln().scale(-SMOOTHING);
        let weights = centred.add_activate(&lowering, Activation::Exp);
        weights.div(&self.totals(&weights))
    }

    /// For each row, the sum over its group.
    fn totals(&self, rows: &Tensor) -> Tensor {
        self.members.product(&self.members.transposed().product(rows))
    }
}
