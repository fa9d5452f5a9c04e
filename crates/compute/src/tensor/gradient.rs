//! Adding to a tensor's gradient with as few passes over memory as possible.

use super::{
    Axis, Tensor,
    backend::{Formula, Kernel, Map, Output, Sum},
    device::Array,
};

pub(super) const COPY: Formula = Formula::Shift(0.0);

/// An element-wise kernel that has yet to be given its output.
pub(super) fn map(
    formula: Formula,
    inputs: &[&Array],
    scale: f32,
) -> impl Fn(Output) -> Kernel + use<> {
    let inputs = [0, 1, 2].map(|place| inputs.get(place).unwrap_or(&inputs[0]).broadcast());
    move |out| Kernel::Map(Map { formula, inputs, scale, out })
}

/// Likewise a sum.
pub(super) fn sum(input: &Array, axis: Axis, scale: f32) -> impl Fn(Output) -> Kernel + use<> {
    let ((rows, columns), input) = (input.shape(), input.buffer());
    move |out| Kernel::Sum(Sum { input, rows, columns, axis, scale, out })
}

impl Array {
    /// A kernel's result, on this array's device.
    pub(super) fn compute(
        &self,
        (rows, columns): (usize, usize),
        kernel: impl Fn(Output) -> Kernel,
    ) -> Self {
        let result = self.device().array(rows, columns);
        self.device().run(kernel(result.output(false)));
        result
    }
}

impl Tensor {
    /// Adds a kernel's result, which has this tensor's shape.
    pub(super) fn receive_from(&self, kernel: impl Fn(Output) -> Kernel) {
        if !self.learns() {
            return;
        }
        let shape = self.value().shape();
        let total = match self.gradient().take() {
            None => self.value().compute(shape, kernel),
            Some(mut total) => {
                if total.is_shared() {
                    total = total.compute(shape, map(COPY, &[&total], 1.0));
                }
                self.device().run(kernel(total.output(true)));
                total
            }
        };
        self.gradient().replace(Some(total));
    }

    /// Adds a gradient, summed along any axis on which this tensor was repeated.
    pub(super) fn receive(&self, gradient: &Array) {
        if !self.learns() {
            return;
        }
        match (gradient.rows == self.rows(), gradient.columns == self.columns()) {
            (true, true) if self.gradient().borrow().is_none() => {
                self.gradient().replace(Some(gradient.clone()));
            }
            (true, true) => self.receive_from(map(COPY, &[gradient], 1.0)),
            (false, true) => self.receive_from(sum(gradient, Axis::Rows, 1.0)),
            (true, false) => self.receive_from(sum(gradient, Axis::Columns, 1.0)),
            (false, false) => {
                self.receive(
                    &gradient.compute((1, gradient.columns), sum(gradient, Axis::Rows, 1.0)),
                );
            }
        }
    }

    /// Adds a kernel's result, which has the shape to which this tensor was repeated.
    pub(super) fn receive_repeated(
        &self,
        shape: (usize, usize),
        kernel: impl Fn(Output) -> Kernel,
    ) {
        if shape == self.value().shape() {
            self.receive_from(kernel);
        } else if self.learns() {
            self.receive(&self.value().compute(shape, kernel));
        }
    }
}
