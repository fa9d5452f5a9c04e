//! A back end, and the pool that keeps its buffers in use.

use std::{cell::RefCell, collections::BTreeMap, rc::Rc};

use super::backend::{Backend, Buffer, Kernel, Output, Reading, View};
use crate::cpu::Cpu;

/// Where tensors live. Clones share one back end, which is freed with its last tensor.
#[derive(Clone)]
pub struct Device(Rc<RefCell<Pool>>);

struct Pool {
    backend: Box<dyn Backend>,
    /// By capacity. The last one freed is the first reused, as it is likeliest to be in cache.
    free: BTreeMap<usize, Vec<Buffer>>,
}

impl Device {
    pub fn new(backend: Box<dyn Backend>) -> Self {
        let free = BTreeMap::new();
        Self(Rc::new(RefCell::new(Pool { backend, free })))
    }

    /// Results do not depend on the number of threads. WebAssembly always has one.
    pub fn cpu(threads: usize) -> Self {
        Self::new(Box::new(Cpu::new(threads)))
    }

    pub fn name(&self) -> String {
        self.0.borrow().backend.name()
    }

    pub(super) fn run(&self, kernel: Kernel) {
        let out = match kernel {
            Kernel::Product(kernel) => Some(kernel.out),
            Kernel::SparseProduct(kernel) => Some(kernel.out),
            Kernel::PairDots(kernel) => Some(kernel.out),
            Kernel::Map(kernel) => Some(kernel.out),
            Kernel::Sum(kernel) => Some(kernel.out),
            Kernel::Adam(_) => None,
        };
        if out.is_none_or(|out| out.rows * out.columns > 0) {
            self.0.borrow_mut().backend.run(&kernel);
        }
    }

    /// An array of unspecified contents.
    pub(super) fn array(&self, rows: usize, columns: usize) -> Array {
        // Rounding up lets sizes that vary a little from step to step share buffers.
        let words = (rows * columns).max(1);
        let capacity = words.next_multiple_of((words.next_power_of_two() / 16).max(64));
        let pool = &mut *self.0.borrow_mut();
        let reused = pool.free.get_mut(&capacity).and_then(Vec::pop);
        let buffer = reused.unwrap_or_else(|| pool.backend.allocate(capacity));
        let lease = Rc::new(Lease { device: self.clone(), buffer, capacity });
        Array { lease, rows, columns }
    }

    pub(super) fn upload<T: bytemuck::Pod>(
        &self,
        rows: usize,
        columns: usize,
        cells: &[T],
    ) -> Array {
        assert_eq!(cells.len(), rows * columns, "cells of a {rows} by {columns} matrix");
        let array = self.array(rows, columns);
        if !cells.is_empty() {
            self.0.borrow_mut().backend.write(array.buffer(), bytemuck::cast_slice(cells));
        }
        array
    }
}

struct Lease {
    device: Device,
    buffer: Buffer,
    capacity: usize,
}

impl Drop for Lease {
    fn drop(&mut self) {
        let mut pool = self.device.0.borrow_mut();
        pool.free.entry(self.capacity).or_default().push(self.buffer);
    }
}

/// A matrix on a device, with no record of how it was made.
#[derive(Clone)]
pub(super) struct Array {
    lease: Rc<Lease>,
    pub rows: usize,
    pub columns: usize,
}

impl Array {
    pub fn device(&self) -> &Device {
        &self.lease.device
    }

    pub fn buffer(&self) -> Buffer {
        self.lease.buffer
    }

    pub fn shape(&self) -> (usize, usize) {
        (self.rows, self.columns)
    }

    pub fn len(&self) -> usize {
        self.rows * self.columns
    }

    /// The same buffer, cut into other rows.
    pub fn reshaped(&self, (rows, columns): (usize, usize)) -> Self {
        assert_eq!(rows * columns, self.len(), "cells of a {rows} by {columns} matrix");
        Self { lease: self.lease.clone(), rows, columns }
    }

    pub fn is_shared(&self) -> bool {
        Rc::strong_count(&self.lease) > 1
    }

    pub fn view(&self) -> View {
        View { buffer: self.buffer(), row_stride: self.columns, column_stride: 1 }
    }

    pub fn transposed(&self) -> View {
        View { buffer: self.buffer(), row_stride: 1, column_stride: self.columns }
    }

    /// Repeats a single row or column as often as needed.
    pub fn broadcast(&self) -> View {
        View {
            buffer: self.buffer(),
            row_stride: if self.rows == 1 { 0 } else { self.columns },
            column_stride: usize::from(self.columns != 1),
        }
    }

    pub fn output(&self, accumulate: bool) -> Output {
        Output { buffer: self.buffer(), rows: self.rows, columns: self.columns, accumulate }
    }

    pub fn read(&self) -> Reading {
        self.device().0.borrow_mut().backend.read(self.buffer(), self.len())
    }
}
