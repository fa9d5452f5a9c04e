//! Dense operations, each beside its derivative. Element-wise ones repeat a single row or column to fit.

use super::{
    Activation, Axis, Tensor,
    backend::{Formula, Kernel, Output, Product, View, mix},
    device::Array,
    gradient::{COPY, map, sum},
};

impl Tensor {
    pub fn product(&self, right: &Self) -> Self {
        let value =
            self.value().compute((self.rows(), right.columns()), plain_product(self, right));
        Self::derived(value, &[self, right], |inputs, _, gradient| {
            product_rule(&inputs[0], &inputs[1], gradient);
        })
    }

    /// This tensor times the transpose of `right`.
    pub fn product_transposed(&self, right: &Self) -> Self {
        assert_eq!(self.columns(), right.columns(), "inner lengths of a product");
        let kernel = product(self.value().view(), right.value().transposed(), self.columns());
        let value = self.value().compute((self.rows(), right.rows()), kernel);
        Self::derived(value, &[self, right], |inputs, _, gradient| {
            let (left, right) = (&inputs[0], &inputs[1]);
            left.receive_from(product(gradient.view(), right.value().view(), right.rows()));
            right.receive_from(product(gradient.transposed(), left.value().view(), left.rows()));
        })
    }

    /// `activation(Σ input × weights + bias)`, over one or more terms.
    pub fn layer(terms: &[(&Self, &Self)], bias: &Self, activation: Activation) -> Self {
        let total = bias.device().array(terms[0].0.rows(), bias.columns());
        let mut inputs = Vec::with_capacity(2 * terms.len());
        for (place, &(input, weights)) in terms.iter().enumerate() {
            assert_eq!((input.rows(), weights.columns()), total.shape(), "shape of a layer's term");
            bias.device().run(plain_product(input, weights)(total.output(place > 0)));
            inputs.extend([input, weights]);
        }
        let total = Self::derived(total, &inputs, |inputs, _, gradient| {
            inputs.chunks(2).for_each(|term| product_rule(&term[0], &term[1], gradient));
        });
        total.add_activate(bias, activation)
    }

    /// `activation(self + other)` in one pass.
    pub fn add_activate(&self, other: &Self, activation: Activation) -> Self {
        let value = self.combine(Formula::Activate(activation), other);
        Self::derived(value, &[self, other], move |inputs, value, gradient| {
            let slope = map(Formula::Slope(activation), &[gradient, value], 1.0);
            let gradient = match activation {
                Activation::Linear => gradient.clone(),
                _ => value.compute(value.shape(), slope),
            };
            inputs.iter().for_each(|input| input.receive(&gradient));
        })
    }

    pub fn activate(&self, activation: Activation) -> Self {
        self.add_activate(&self.device().constant(1, 1, &[0.0]), activation)
    }

    pub fn add(&self, other: &Self) -> Self {
        self.add_activate(other, Activation::Linear)
    }

    pub fn sub(&self, other: &Self) -> Self {
        self.add(&other.scale(-1.0))
    }

    pub fn mul(&self, other: &Self) -> Self {
        Self::derived(
            self.combine(Formula::Multiply, other),
            &[self, other],
            |inputs, value, gradient| {
                for (input, other) in inputs.iter().zip(inputs.iter().rev()) {
                    input.receive_repeated(
                        value.shape(),
                        map(Formula::Multiply, &[gradient, other.value()], 1.0),
                    );
                }
            },
        )
    }

    pub fn div(&self, divisor: &Self) -> Self {
        Self::derived(
            self.combine(Formula::Divide, divisor),
            &[self, divisor],
            |inputs, value, gradient| {
                let (shape, divisor) = (value.shape(), inputs[1].value());
                inputs[0].receive_repeated(shape, map(Formula::Divide, &[gradient, divisor], 1.0));
                inputs[1].receive_repeated(
                    shape,
                    map(Formula::MultiplyDivide, &[gradient, value, divisor], -1.0),
                );
            },
        )
    }

    /// The same cells in the same order, in rows of another length. Nothing is copied.
    pub fn reshape(&self, columns: usize) -> Self {
        let value = self.value().reshaped((self.value().len() / columns, columns));
        Self::derived(value, &[self], |inputs, _, gradient| {
            inputs[0].receive(&gradient.reshaped(inputs[0].value().shape()));
        })
    }

    pub fn scale(&self, factor: f32) -> Self {
        self.linear_map(COPY, factor)
    }

    pub fn shift(&self, amount: f32) -> Self {
        Self::derived(self.apply(Formula::Shift(amount), 1.0), &[self], |inputs, _, gradient| {
            inputs[0].receive(gradient);
        })
    }

    pub fn ln(&self) -> Self {
        Self::derived(self.apply(Formula::Ln, 1.0), &[self], |inputs, _, gradient| {
            inputs[0].receive_from(map(Formula::Divide, &[gradient, inputs[0].value()], 1.0));
        })
    }

    pub fn sqrt(&self) -> Self {
        Self::derived(self.apply(Formula::Sqrt, 1.0), &[self], |inputs, value, gradient| {
            inputs[0].receive_from(map(Formula::Divide, &[gradient, value], 0.5));
        })
    }

    /// Zeroes a share `rate` of the cells and scales up the rest. The key alone picks them, on any device.
    pub fn dropout(&self, rate: f32, key: u32) -> Self {
        let threshold = (f64::from(rate) * 2f64.powi(32)) as u32;
        let scale = if rate < 1.0 { 1.0 / (1.0 - rate) } else { 0.0 };
        self.linear_map(Formula::Dropout { key: mix(key), threshold }, scale)
    }

    pub fn sum(&self, axis: Axis) -> Self {
        self.scaled_sum(axis, 1.0)
    }

    pub fn mean(&self, axis: Axis) -> Self {
        let count = match axis {
            Axis::Rows => self.rows(),
            Axis::Columns => self.columns(),
        };
        self.scaled_sum(axis, reciprocal(count))
    }

    /// The sum of all cells.
    pub fn total(&self) -> Self {
        self.sum(Axis::Columns).sum(Axis::Rows)
    }

    /// No gradient flows to the targets.
    pub fn mean_squared_error(&self, targets: &Self) -> Self {
        self.mean_loss(targets, Formula::SquaredError, Formula::SquaredErrorSlope, 2.0)
    }

    /// The mean binary cross-entropy of these logits. No gradient flows to the labels.
    pub fn cross_entropy(&self, labels: &Self) -> Self {
        self.mean_loss(labels, Formula::CrossEntropy, Formula::CrossEntropySlope, 1.0)
    }

    fn mean_loss(&self, targets: &Self, loss: Formula, slope: Formula, factor: f32) -> Self {
        let losses = self.combine(loss, targets);
        assert_eq!(losses.shape(), self.value().shape(), "targets must not outnumber predictions");
        let share = reciprocal(losses.len());
        let by_row = losses.compute((losses.rows, 1), sum(&losses, Axis::Columns, 1.0));
        let mean = losses.compute((1, 1), sum(&by_row, Axis::Rows, share));
        let targets = targets.value().clone();
        Self::derived(mean, &[self], move |inputs, _, gradient| {
            inputs[0].receive_from(map(
                slope,
                &[inputs[0].value(), &targets, gradient],
                factor * share,
            ));
        })
    }

    fn scaled_sum(&self, axis: Axis, scale: f32) -> Self {
        let shape = match axis {
            Axis::Rows => (1, self.columns()),
            Axis::Columns => (self.rows(), 1),
        };
        let value = self.value().compute(shape, sum(self.value(), axis, scale));
        Self::derived(value, &[self], move |inputs, _, gradient| {
            inputs[0].receive_from(map(COPY, &[gradient], scale));
        })
    }

    /// For formulas that multiply each cell by a constant, and so are their own derivative.
    fn linear_map(&self, formula: Formula, scale: f32) -> Self {
        Self::derived(self.apply(formula, scale), &[self], move |inputs, _, gradient| {
            inputs[0].receive_from(map(formula, &[gradient], scale));
        })
    }

    fn apply(&self, formula: Formula, scale: f32) -> Array {
        self.value().compute(self.value().shape(), map(formula, &[self.value()], scale))
    }

    fn combine(&self, formula: Formula, other: &Self) -> Array {
        let fit = |own: usize, other: usize| {
            assert!(
                own == other || own == 1 || other == 1,
                "lengths {own} and {other} do not broadcast"
            );
            if own == 1 { other } else { own }
        };
        let shape = (fit(self.rows(), other.rows()), fit(self.columns(), other.columns()));
        self.value().compute(shape, map(formula, &[self.value(), other.value()], 1.0))
    }
}

/// The mean of nothing is 0.
fn reciprocal(count: usize) -> f32 {
    1.0 / count.max(1) as f32
}

fn product(left: View, right: View, inner: usize) -> impl Fn(Output) -> Kernel {
    move |out| Kernel::Product(Product { left, right, inner, out })
}

fn plain_product(left: &Tensor, right: &Tensor) -> impl Fn(Output) -> Kernel + use<> {
    assert_eq!(left.columns(), right.rows(), "inner lengths of a product");
    product(left.value().view(), right.value().view(), left.columns())
}

fn product_rule(left: &Tensor, right: &Tensor, gradient: &Array) {
    left.receive_from(product(gradient.view(), right.value().transposed(), right.columns()));
    right.receive_from(product(left.value().transposed(), gradient.view(), left.rows()));
}
