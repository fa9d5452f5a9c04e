//! The tensor back end on the CPU's vector units.
//!
//! Threads share out a kernel's output, never a sum, so that results do not depend on their number.

pub(crate) mod map;
mod product;
mod reduce;
mod threads;

use std::{
    future::ready,
    ops::{Deref, DerefMut},
};

use crate::tensor::backend::{Backend, Buffer, Kernel, Output, Reading, View};
use threads::Threads;

/// Kernels run in batches, since waking the threads takes longer than a small kernel does.
const BATCH: usize = 128;

pub(crate) struct Cpu {
    memory: Memory,
    queue: Vec<Kernel>,
    threads: Threads,
}

impl Cpu {
    pub fn new(threads: usize) -> Self {
        Self { memory: Memory::default(), queue: Vec::new(), threads: Threads::new(threads) }
    }

    fn finish_queue(&mut self) {
        let Self { memory, queue, threads } = self;
        if !queue.is_empty() {
            threads
                .enter(|| queue.drain(..).for_each(|kernel| memory.run(kernel, threads.count())));
        }
    }
}

impl Backend for Cpu {
    fn name(&self) -> String {
        match self.threads.count() {
            1 => "CPU".to_owned(),
            count => format!("CPU, {count} threads"),
        }
    }

    fn allocate(&mut self, words: usize) -> Buffer {
        self.memory.0.push(Aligned::new(words));
        Buffer(self.memory.0.len() - 1)
    }

    fn write(&mut self, buffer: Buffer, words: &[u32]) {
        self.finish_queue();
        self.memory.0[buffer.0][..words.len()].copy_from_slice(bytemuck::cast_slice(words));
    }

    fn run(&mut self, kernel: &Kernel) {
        self.queue.push(*kernel);
        if self.queue.len() == BATCH || self.threads.count() == 1 {
            self.finish_queue();
        }
    }

    fn read(&mut self, buffer: Buffer, len: usize) -> Reading {
        self.finish_queue();
        Box::pin(ready(Ok(self.memory.floats(buffer)[..len].to_vec())))
    }
}

#[derive(Default)]
struct Memory(Vec<Aligned>);

impl Memory {
    fn run(&mut self, kernel: Kernel, threads: usize) {
        match kernel {
            Kernel::Product(kernel) => {
                self.fill(kernel.out, |memory, out| product::run(&kernel, memory, out, threads));
            }
            Kernel::SparseProduct(kernel) => self.fill(kernel.out, |memory, out| {
                reduce::sparse_product(&kernel, memory, out, threads);
            }),
            Kernel::PairDots(kernel) => self
                .fill(kernel.out, |memory, out| reduce::pair_dots(&kernel, memory, out, threads)),
            Kernel::Map(kernel) => {
                self.fill(kernel.out, |memory, out| map::run(&kernel, memory, out, threads));
            }
            Kernel::Sum(kernel) => {
                self.fill(kernel.out, |memory, out| reduce::sum(&kernel, memory, out));
            }
            Kernel::Adam(step) => {
                let buffers = [step.weights.0, step.mean.0, step.variance.0, step.gradient.0];
                let buffers =
                    self.0.get_disjoint_mut(buffers).expect("Adam's buffers are distinct");
                map::adam(&step, buffers.map(|buffer| &mut buffer[..step.len]), threads);
            }
        }
    }

    fn fill(&mut self, out: Output, kernel: impl FnOnce(&Self, &mut [f32])) {
        let mut cells = std::mem::take(&mut self.0[out.buffer.0]);
        kernel(self, &mut cells[..out.rows * out.columns]);
        self.0[out.buffer.0] = cells;
    }

    fn floats(&self, buffer: Buffer) -> &[f32] {
        &self.0[buffer.0]
    }

    fn integers(&self, buffer: Buffer) -> &[u32] {
        bytemuck::cast_slice(self.floats(buffer))
    }

    fn strided(&self, View { buffer, row_stride, column_stride }: View) -> Strided<'_> {
        Strided { cells: self.floats(buffer), row_stride, column_stride }
    }
}

/// A [`View`] with its cells at hand.
#[derive(Clone, Copy)]
struct Strided<'a> {
    cells: &'a [f32],
    row_stride: usize,
    column_stride: usize,
}

impl<'a> Strided<'a> {
    /// Memory from a cell onwards.
    #[inline(always)]
    fn at(self, row: usize, column: usize) -> &'a [f32] {
        &self.cells[row * self.row_stride + column * self.column_stride..]
    }

    /// The part below and to the right of a cell.
    #[inline(always)]
    fn corner(self, row: usize, column: usize) -> Self {
        Self { cells: self.at(row, column), ..self }
    }
}

/// Floats that start on a cache line, so that no vector straddles two.
#[derive(Default)]
struct Aligned {
    cells: Vec<f32>,
    start: usize,
}

impl Aligned {
    fn new(len: usize) -> Self {
        let cells = vec![0.0f32; len + 16];
        Self { start: cells.as_ptr().addr().wrapping_neg() % 64 / 4, cells }
    }
}

impl Deref for Aligned {
    type Target = [f32];

    fn deref(&self) -> &[f32] {
        &self.cells[self.start..]
    }
}

impl DerefMut for Aligned {
    fn deref_mut(&mut self) -> &mut [f32] {
        &mut self.cells[self.start..]
    }
}
