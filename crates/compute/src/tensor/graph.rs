//! Tensors remember how they were made, so that gradients can flow back.

use std::{
    cell::{Cell, RefCell},
    rc::Rc,
};

use super::{
    backend::Reading,
    device::{Array, Device},
};

/// A matrix on a device. Clones share it. It keeps alive whatever its gradient would pass through.
#[derive(Clone)]
pub struct Tensor(Rc<Node>);

struct Node {
    value: Array,
    origin: Origin,
    gradient: RefCell<Option<Array>>,
    visited: Cell<bool>,
}

enum Origin {
    Constant,
    Parameter,
    Operation { inputs: Vec<Tensor>, rule: Box<Rule> },
}

/// Given an operation's inputs, its value and its gradient, adds to the gradients of the inputs.
type Rule = dyn Fn(&[Tensor], &Array, &Array);

impl Device {
    pub fn constant(&self, rows: usize, columns: usize, cells: &[f32]) -> Tensor {
        Tensor::new(self.upload(rows, columns, cells), Origin::Constant)
    }

    /// A tensor that collects gradients, and that [`super::Adam`] changes in place.
    pub fn parameter(&self, rows: usize, columns: usize, cells: &[f32]) -> Tensor {
        Tensor::new(self.upload(rows, columns, cells), Origin::Parameter)
    }
}

impl Tensor {
    fn new(value: Array, origin: Origin) -> Self {
        Self(Rc::new(Node {
            value,
            origin,
            gradient: RefCell::new(None),
            visited: Cell::new(false),
        }))
    }

    pub(super) fn derived(
        value: Array,
        inputs: &[&Tensor],
        rule: impl Fn(&[Tensor], &Array, &Array) + 'static,
    ) -> Self {
        if !inputs.iter().any(|input| input.learns()) {
            return Self::new(value, Origin::Constant);
        }
        let inputs = inputs.iter().copied().cloned().collect();
        Self::new(value, Origin::Operation { inputs, rule: Box::new(rule) })
    }

    pub fn rows(&self) -> usize {
        self.0.value.rows
    }

    pub fn columns(&self) -> usize {
        self.0.value.columns
    }

    pub fn device(&self) -> &Device {
        self.0.value.device()
    }

    /// The cells as they are at this call. Awaiting later lets a GPU keep working meanwhile.
    pub fn read(&self) -> Reading {
        self.0.value.read()
    }

    /// The same cells, as a constant.
    pub fn detach(&self) -> Self {
        Self::new(self.0.value.clone(), Origin::Constant)
    }

    /// Adds the gradient of this tensor's total to the gradient of every parameter behind it.
    pub fn backward(&self) {
        let mut order = Vec::new();
        self.list_after_inputs(&mut order);
        let ones = vec![1.0f32; self.value().len()];
        self.receive(&self.device().upload(self.rows(), self.columns(), &ones));
        for Tensor(node) in order.into_iter().rev() {
            node.visited.set(false);
            if let Origin::Operation { inputs, rule } = &node.origin
                && let Some(gradient) = node.gradient.take()
            {
                rule(inputs, &node.value, &gradient);
            }
        }
    }

    /// What a parameter has collected since this was last called.
    pub fn take_gradient(&self) -> Option<Self> {
        self.0.gradient.take().map(|gradient| Self::new(gradient, Origin::Constant))
    }

    fn list_after_inputs<'a>(&'a self, order: &mut Vec<&'a Self>) {
        if let Origin::Operation { inputs, .. } = &self.0.origin
            && !self.0.visited.replace(true)
        {
            inputs.iter().for_each(|input| input.list_after_inputs(order));
            order.push(self);
        }
    }

    pub(super) fn value(&self) -> &Array {
        &self.0.value
    }

    pub(super) fn learns(&self) -> bool {
        !matches!(self.0.origin, Origin::Constant)
    }

    pub(super) fn gradient(&self) -> &RefCell<Option<Array>> {
        &self.0.gradient
    }
}
