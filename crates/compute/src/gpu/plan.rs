//! Turns a kernel into launches of shaders.

use super::shader::{Shader, THREADS, expression};
use crate::tensor::backend::{
    AdamStep, Axis, Buffer, Kernel, Map, Output, PairDots, Product, SparseProduct, Sum,
};

/// Holds partial results between two launches. The back end allocates it first.
pub const SCRATCH: Buffer = Buffer(0);
pub const SCRATCH_WORDS: usize = BUSY_GROUPS * TILE * TILE;
/// Holds a batch's uploads until their turn comes. The back end allocates it second.
pub const INBOX: Buffer = Buffer(1);
pub const INBOX_WORDS: usize = 1 << 20;

/// The side of the square of a product that one workgroup computes.
const TILE: usize = 64;
/// About as many workgroups as keep a large GPU busy. Long sums with fewer are split into parts.
const BUSY_GROUPS: usize = 256;
/// The fewest steps of a thread that are worth a part of their own.
const LEAST_STEPS: usize = 128;
/// Threads that share one pair's dot product, and the most that share a cell of a sparse product.
const LANES: usize = 16;
/// A step that waits for memory takes about as long as this many of a tiled product.
const MEMORY_COST: u64 = 32;

pub struct Launch {
    pub shader: Shader,
    pub buffers: Vec<Buffer>,
    /// The shader's `Arguments`, after `first_group`.
    pub arguments: Vec<u32>,
    pub groups: usize,
    /// One workgroup's work, in multiply-adds of a tiled product.
    pub cost: u64,
}

/// `capacity` gives a buffer's length in words.
pub fn plan(kernel: &Kernel, capacity: impl Fn(Buffer) -> usize) -> Vec<Launch> {
    match kernel {
        Kernel::Product(kernel) => product(kernel),
        Kernel::SparseProduct(kernel) => vec![sparse_product(kernel, capacity(kernel.pattern) / 2)],
        Kernel::PairDots(kernel) => vec![pair_dots(kernel)],
        Kernel::Map(kernel) => vec![map(kernel)],
        Kernel::Sum(kernel) => sum(kernel),
        Kernel::Adam(kernel) => vec![adam(kernel)],
    }
}

/// Moves `len` words, from `start` in the inbox, to the start of `out`.
pub fn delivery(start: usize, len: usize, out: Buffer) -> Launch {
    Launch {
        shader: Shader::Copy,
        buffers: vec![INBOX, out],
        arguments: words(&[start, len], &[]),
        groups: len.div_ceil(THREADS),
        cost: streaming(1),
    }
}

fn words(sizes: &[usize], bits: &[u32]) -> Vec<u32> {
    sizes.iter().map(|&size| size as u32).chain(bits.iter().copied()).collect()
}

fn streaming(steps: usize) -> u64 {
    THREADS as u64 * MEMORY_COST * steps.max(1) as u64
}

fn cells(out: Output) -> usize {
    out.rows * out.columns
}

/// Runs `launch(parts, out)` straight into `out`, or else in parts into the scratch buffer, to be added up.
fn in_parts(
    groups: usize,
    steps: usize,
    out: Output,
    launch: impl Fn(usize, Output) -> Launch,
) -> Vec<Launch> {
    let parts = (BUSY_GROUPS / groups).min(steps / LEAST_STEPS);
    if parts < 2 {
        return vec![launch(1, out)];
    }
    let total =
        Sum { input: SCRATCH, rows: parts, columns: cells(out), axis: Axis::Rows, scale: 1.0, out };
    vec![
        launch(parts, Output { buffer: SCRATCH, accumulate: false, ..out }),
        sum_in(&total, 1, out),
    ]
}

fn product(&Product { left, right, inner, out }: &Product) -> Vec<Launch> {
    let tiles = out.rows.div_ceil(TILE) * out.columns.div_ceil(TILE);
    in_parts(tiles, inner, out, |parts, out| {
        let span = inner.div_ceil(parts);
        let strides = [left.row_stride, left.column_stride, right.row_stride, right.column_stride];
        Launch {
            shader: Shader::Product,
            buffers: vec![left.buffer, right.buffer, out.buffer],
            arguments: words(
                &[[out.rows, out.columns, inner, span], strides].concat(),
                &[out.accumulate.into()],
            ),
            groups: tiles * parts,
            cost: (TILE * TILE) as u64 * span.max(1) as u64,
        }
    })
}

fn sparse_product(
    &SparseProduct { pattern, values, dense, out }: &SparseProduct,
    entries: usize,
) -> Launch {
    let length = entries.div_ceil(out.rows);
    let lanes = (length / 4).next_power_of_two().min(LANES);
    Launch {
        shader: Shader::SparseProduct,
        buffers: vec![pattern, values, dense, out.buffer],
        arguments: words(&[cells(out), out.columns, lanes], &[out.accumulate.into()]),
        groups: cells(out).div_ceil(THREADS / lanes),
        cost: streaming(length / lanes),
    }
}

fn pair_dots(&PairDots { pairs, left, right, width, out }: &PairDots) -> Launch {
    Launch {
        shader: Shader::PairDots,
        buffers: vec![pairs, left, right, out.buffer],
        arguments: words(&[cells(out), width, LANES], &[out.accumulate.into()]),
        groups: cells(out).div_ceil(THREADS / LANES),
        cost: streaming(width / LANES),
    }
}

fn map(&Map { formula, inputs: [a, b, c], scale, out }: &Map) -> Launch {
    let (formula, [first, second]) = expression(formula);
    let mut sizes = vec![cells(out), out.columns];
    sizes.extend([a, b, c].iter().flat_map(|view| [view.row_stride, view.column_stride]));
    Launch {
        shader: Shader::Map(formula),
        buffers: vec![a.buffer, b.buffer, c.buffer, out.buffer],
        arguments: words(&sizes, &[scale.to_bits(), first, second, out.accumulate.into()]),
        groups: cells(out).div_ceil(THREADS),
        cost: streaming(1),
    }
}

/// How a sum's threads are laid over its input, so that neighbours read neighbouring words.
struct Lanes {
    /// Terms in each sum.
    length: usize,
    /// From one sum's start to the next, and from one term to the next.
    strides: [usize; 2],
    /// Threads that share a sum.
    lanes: usize,
    groups: usize,
}

impl Lanes {
    fn of(&Sum { rows, columns, axis, out, .. }: &Sum) -> Self {
        let (length, strides, most) = match axis {
            Axis::Rows => (rows, [1, columns], THREADS / columns.next_power_of_two().min(16)),
            Axis::Columns => (columns, [columns, 1], THREADS),
        };
        let lanes = (length / 8).next_power_of_two().min(most);
        Self { length, strides, lanes, groups: cells(out).div_ceil(THREADS / lanes) }
    }
}

fn sum(kernel: &Sum) -> Vec<Launch> {
    let Lanes { length, lanes, groups, .. } = Lanes::of(kernel);
    in_parts(groups, length / lanes, kernel.out, |parts, out| sum_in(kernel, parts, out))
}

fn sum_in(kernel: &Sum, parts: usize, out: Output) -> Launch {
    let Lanes { length, strides: [sum_stride, term_stride], lanes, groups } = Lanes::of(kernel);
    let span = length.div_ceil(parts);
    Launch {
        shader: Shader::Sum,
        buffers: vec![kernel.input, out.buffer],
        arguments: words(
            &[cells(out), length, span, sum_stride, term_stride, lanes],
            &[kernel.scale.to_bits(), out.accumulate.into()],
        ),
        groups: groups * parts,
        cost: streaming(span / lanes),
    }
}

fn adam(step: &AdamStep) -> Launch {
    Launch {
        shader: Shader::Adam,
        buffers: vec![step.gradient, step.weights, step.mean, step.variance],
        arguments: words(
            &[step.len],
            &[step.beta1, step.beta2, step.rate, step.epsilon].map(f32::to_bits),
        ),
        groups: step.len.div_ceil(THREADS),
        cost: streaming(2),
    }
}
