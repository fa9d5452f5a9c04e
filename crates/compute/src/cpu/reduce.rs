//! Kernels that add up rows or cells.

use fearless_simd::{Level, dispatch};

use super::{Memory, threads::share_rows};
use crate::tensor::backend::{Axis, PairDots, SparseProduct, Sum};

/// Running sums in a dot product. The same at every level, and so is the result.
const LANES: usize = 16;

/// Columns of a sparse product whose sums stay in registers.
const STRIP: usize = 32;

pub(super) fn sparse_product(
    kernel: &SparseProduct,
    memory: &Memory,
    out: &mut [f32],
    threads: usize,
) {
    let cost = memory.integers(kernel.pattern)[kernel.out.rows] as usize * kernel.out.columns / 2;
    share_rows(out, kernel.out.columns, cost, threads, &|first, out| {
        dispatch!(Level::new(), _ => sparse_rows(kernel, memory, first, out));
    });
}

#[inline(always)]
fn sparse_rows(kernel: &SparseProduct, memory: &Memory, first: usize, out: &mut [f32]) {
    let pattern = memory.integers(kernel.pattern);
    let (values, dense) = (memory.floats(kernel.values), memory.floats(kernel.dense));
    let width = kernel.out.columns;
    for (row, cells) in (first..).zip(out.chunks_exact_mut(width)) {
        let (entries, _) =
            pattern[pattern[row] as usize..pattern[row + 1] as usize].as_chunks::<2>();
        let (strips, rest) = cells.as_chunks_mut::<STRIP>();
        for (place, strip) in strips.iter_mut().enumerate() {
            let mut sums = if kernel.out.accumulate { *strip } else { [0.0; STRIP] };
            for &[source, slot] in entries {
                add_scaled(
                    &mut sums,
                    values[slot as usize],
                    &dense[source as usize * width + place * STRIP..],
                );
            }
            *strip = sums;
        }
        if rest.is_empty() {
            continue;
        }
        if !kernel.out.accumulate {
            rest.fill(0.0);
        }
        for &[source, slot] in entries {
            add_scaled(
                rest,
                values[slot as usize],
                &dense[source as usize * width + strips.len() * STRIP..],
            );
        }
    }
}

pub(super) fn pair_dots(kernel: &PairDots, memory: &Memory, out: &mut [f32], threads: usize) {
    share_rows(out, 1, out.len() * kernel.width, threads, &|first, out| {
        dispatch!(Level::new(), _ => dots(kernel, memory, first, out));
    });
}

#[inline(always)]
fn dots(kernel: &PairDots, memory: &Memory, first: usize, out: &mut [f32]) {
    let (pairs, _) = memory.integers(kernel.pairs)[2 * first..].as_chunks::<2>();
    let (left, right, width) =
        (memory.floats(kernel.left), memory.floats(kernel.right), kernel.width);
    for (cell, &[left_row, right_row]) in out.iter_mut().zip(pairs) {
        let (left, left_rest) = left[left_row as usize * width..][..width].as_chunks::<LANES>();
        let (right, right_rest) = right[right_row as usize * width..][..width].as_chunks::<LANES>();
        let mut sums = [0.0; LANES];
        for (left, right) in left.iter().zip(right) {
            for lane in 0..LANES {
                sums[lane] += left[lane] * right[lane];
            }
        }
        let rest: f32 = left_rest.iter().zip(right_rest).map(|(left, right)| left * right).sum();
        store(cell, sums.iter().sum::<f32>() + rest, kernel.out.accumulate);
    }
}

pub(super) fn sum(kernel: &Sum, memory: &Memory, out: &mut [f32]) {
    let input = &memory.floats(kernel.input)[..kernel.rows * kernel.columns];
    dispatch!(Level::new(), _ => sums(kernel, input, out));
}

#[inline(always)]
fn sums(kernel: &Sum, input: &[f32], out: &mut [f32]) {
    if kernel.axis == Axis::Rows && kernel.columns > 1 {
        if !kernel.out.accumulate {
            out.fill(0.0);
        }
        for row in input.chunks_exact(kernel.columns) {
            add_scaled(out, kernel.scale, row);
        }
        return;
    }
    let len = input.len() / out.len();
    for (place, cell) in out.iter_mut().enumerate() {
        let (chunks, rest) = input[place * len..][..len].as_chunks::<LANES>();
        let mut sums = [0.0; LANES];
        for chunk in chunks {
            add_scaled(&mut sums, 1.0, chunk);
        }
        store(cell, kernel.scale * sums.iter().chain(rest).sum::<f32>(), kernel.out.accumulate);
    }
}

#[inline(always)]
fn add_scaled(sums: &mut [f32], factor: f32, terms: &[f32]) {
    let terms = &terms[..sums.len()];
    for (sum, term) in sums.iter_mut().zip(terms) {
        *sum += factor * term;
    }
}

#[inline(always)]
fn store(cell: &mut f32, value: f32, accumulate: bool) {
    *cell = if accumulate { *cell + value } else { value };
}
