//! Element-wise kernels: loops without branches or calls, which the compiler vectorises at each level.

use std::f32::consts::LOG2_E;

use fearless_simd::{Level, dispatch};

use super::{
    Memory, Strided,
    threads::{join, parts, share_rows},
};
use crate::tensor::backend::{Activation, AdamStep, Formula, Map, mix};

/// Cells mapped at a time: few enough to stay in the first cache.
const RUN: usize = 512;

/// Smaller results become 0. Products of the rest are never subnormal, which many processors crawl through.
const TINY: f32 = 1.1e-19;

pub(super) fn run(map: &Map, memory: &Memory, out: &mut [f32], threads: usize) {
    let inputs = map.inputs.map(|view| memory.strided(view));
    let columns = map.out.columns;
    // Unless a row or column is repeated, the matrix is one long row.
    let is_flat = inputs.iter().all(|input| input.row_stride == columns * input.column_stride);
    let (inputs, width) = if columns == 1 {
        (inputs.map(|input| Strided { column_stride: input.row_stride, ..input }), out.len())
    } else {
        (inputs, if is_flat { out.len() } else { columns })
    };
    share_rows(out, columns, out.len(), threads, &|first_row, out| {
        dispatch!(Level::new(), _ => map_cells(map, inputs, width, first_row * columns, out));
    });
}

#[inline(always)]
fn map_cells(map: &Map, inputs: [Strided; 3], width: usize, mut index: usize, mut out: &mut [f32]) {
    let mut repeats = [[0.0; RUN]; 3];
    let mut values = [0.0; RUN];
    let (mut row, mut column) = (index / width, index % width);
    while !out.is_empty() {
        let len = RUN.min(width - column).min(out.len());
        let [a, b, c] = &mut repeats;
        let operands = [
            operand(inputs[0], row, column, &mut a[..len]),
            operand(inputs[1], row, column, &mut b[..len]),
            operand(inputs[2], row, column, &mut c[..len]),
        ];
        evaluate(map.formula, operands, index as u32, &mut values[..len]);
        let cells;
        (cells, out) = out.split_at_mut(len);
        let (scale, accumulate) = (map.scale, map.out.accumulate);
        for (cell, value) in cells.iter_mut().zip(&values) {
            let value = flush(scale * value, TINY);
            *cell = if accumulate { *cell + value } else { value };
        }
        index += len;
        (row, column) = if column + len == width { (row + 1, 0) } else { (row, column + len) };
    }
}

#[inline(always)]
fn operand<'a>(input: Strided<'a>, row: usize, column: usize, repeat: &'a mut [f32]) -> &'a [f32] {
    let cells = input.at(row, column);
    if input.column_stride == 0 {
        repeat.fill(cells[0]);
        repeat
    } else {
        &cells[..repeat.len()]
    }
}

#[inline(always)]
fn evaluate(formula: Formula, [a, b, c]: [&[f32]; 3], first: u32, out: &mut [f32]) {
    // A closure could be left out of line, and so compiled without the level's instructions.
    macro_rules! each {
        (|$a:pat_param, $b:pat_param, $c:pat_param| $value:expr) => {
            for (((cell, &$a), &$b), &$c) in out.iter_mut().zip(a).zip(b).zip(c) {
                *cell = $value;
            }
        };
    }
    match formula {
        Formula::Shift(amount) => each!(|a, _, _| a + amount),
        Formula::Multiply | Formula::Slope(Activation::Exp) => each!(|a, b, _| a * b),
        Formula::Divide => each!(|a, b, _| a / b),
        Formula::MultiplyDivide => each!(|a, b, c| a * b / c),
        Formula::Ln => each!(|a, _, _| a.ln()),
        Formula::Sqrt => each!(|a, _, _| a.sqrt()),
        Formula::Activate(Activation::Linear) => each!(|a, b, _| a + b),
        Formula::Activate(Activation::Relu) => each!(|a, b, _| at_least(a + b, 0.0)),
        Formula::Activate(Activation::Logistic) => each!(|a, b, _| logistic(a + b)),
        Formula::Activate(Activation::Exp) => each!(|a, b, _| exp(a + b)),
        Formula::Activate(Activation::Tanh) => each!(|a, b, _| 2.0 * logistic(2.0 * (a + b)) - 1.0),
        Formula::Activate(Activation::Elu) => {
            each!(|a, b, _| by_sign(a + b, a + b, exp(a + b) - 1.0))
        }
        Formula::Activate(Activation::LeakyRelu(leak)) => {
            each!(|a, b, _| (a + b) * by_sign(a + b, 1.0, leak))
        }
        Formula::Slope(Activation::Tanh) => each!(|a, b, _| a * (1.0 - b * b)),
        Formula::Slope(Activation::Elu) => each!(|a, b, _| a * by_sign(b, 1.0, b + 1.0)),
        Formula::Slope(Activation::LeakyRelu(leak)) => each!(|a, b, _| a * by_sign(b, 1.0, leak)),
        Formula::Slope(Activation::Linear) => out.copy_from_slice(a),
        Formula::Slope(Activation::Relu) => each!(|a, b, _| if b > 0.0 { a } else { 0.0 }),
        Formula::Slope(Activation::Logistic) => each!(|a, b, _| a * b * (1.0 - b)),
        Formula::Dropout { key, threshold } => {
            for (place, (cell, &a)) in out.iter_mut().zip(a).enumerate() {
                *cell = if mix(mix(first + place as u32) ^ key) < threshold { 0.0 } else { a };
            }
        }
        Formula::SquaredError => each!(|a, b, _| (a - b) * (a - b)),
        Formula::SquaredErrorSlope => each!(|a, b, c| (a - b) * c),
        Formula::CrossEntropy => each!(|a, b, _| at_least(a, 0.0) - a * b + ln_1p(exp(-a.abs()))),
        Formula::CrossEntropySlope => each!(|a, b, c| (logistic(a) - b) * c),
    }
}

/// The buffers are the weights, the two moments and the gradient.
pub(super) fn adam(step: &AdamStep, buffers: [&mut [f32]; 4], threads: usize) {
    let parts = parts(buffers[0].len(), threads);
    if parts > 1 {
        let middle = (buffers[0].len() / parts * (parts / 2)).next_multiple_of(16);
        let [a, b, c, d] = buffers.map(|cells| cells.split_at_mut(middle));
        join(
            || adam(step, [a.0, b.0, c.0, d.0], parts / 2),
            || adam(step, [a.1, b.1, c.1, d.1], parts - parts / 2),
        );
    } else {
        let [weights, means, variances, gradients] = buffers;
        dispatch!(Level::new(), _ => adam_cells(*step, weights, means, variances, gradients));
    }
}

#[inline(always)]
fn adam_cells(
    step: AdamStep,
    weights: &mut [f32],
    means: &mut [f32],
    variances: &mut [f32],
    gradients: &[f32],
) {
    let AdamStep { beta1, beta2, rate, epsilon, .. } = step;
    for (((weight, mean), variance), &gradient) in
        weights.iter_mut().zip(means).zip(variances).zip(gradients)
    {
        let gradient = flush(gradient, 100.0 * TINY);
        *mean = flush(beta1 * *mean + (1.0 - beta1) * gradient, TINY);
        *variance =
            flush(beta2 * *variance + (1.0 - beta2) * gradient * gradient, 2.0 * TINY * TINY);
        *weight -= rate * *mean / (variance.sqrt() + epsilon);
    }
}

#[inline(always)]
fn flush(x: f32, least: f32) -> f32 {
    if x.abs() < least { 0.0 } else { x }
}

/// Unlike `f32::max`, this is one instruction everywhere, and keeps a NaN.
#[inline(always)]
fn at_least(x: f32, least: f32) -> f32 {
    if x < least { least } else { x }
}

/// Both values are worked out first, so that the choice needs no branch.
#[inline(always)]
fn by_sign(x: f32, above_zero: f32, otherwise: f32) -> f32 {
    if x > 0.0 { above_zero } else { otherwise }
}

#[inline(always)]
fn logistic(x: f32) -> f32 {
    1.0 / (1.0 + exp(at_least(-x, -60.0)))
}

/// An exponential that vectorises: 2ⁿ eʳ with |r| ≤ ln 2 / 2, by Taylor's series. It levels off outside ±87.
#[inline(always)]
pub fn exp(x: f32) -> f32 {
    // Adding 1.5 × 2²³ rounds to an integer, and leaves it in the low bits.
    const ROUNDER: f32 = 12_582_912.0;
    // ln 2 in two parts, the first so short that its multiples are exact.
    const LN_2: [f32; 2] = [355.0 / 512.0, -2.121_944_4e-4];
    let x = x.clamp(-87.0, 87.0);
    let rounded = x * LOG2_E + ROUNDER;
    let n = rounded - ROUNDER;
    let r = x - n * LN_2[0] - n * LN_2[1];
    let tail = 1.0 / 6.0 + r * (1.0 / 24.0 + r * (1.0 / 120.0 + r * (1.0 / 720.0)));
    (1.0 + r * (1.0 + r * (0.5 + r * tail)))
        * f32::from_bits(rounded.to_bits().wrapping_add(127) << 23)
}

/// ln(1 + x) for x in [0, 1], as the series of 2 artanh(x / (2 + x)).
#[inline(always)]
fn ln_1p(x: f32) -> f32 {
    let z = flush(x, TINY) / (2.0 + x);
    let s = flush(z, 1e-9) * z;
    let tail = 1.0 / 7.0 + s * (1.0 / 9.0 + s * (1.0 / 11.0 + s * (1.0 / 13.0)));
    2.0 * z * (1.0 + s * (1.0 / 3.0 + s * (0.2 + s * tail)))
}
