//! What a back end must do: hold buffers and run six kernels on them, in the order given.
//!
//! Matrices are row-major and dense. No buffer is empty, no kernel has an empty output, and a kernel's
//! output is never one of its inputs. Inputs may be the same buffer. An inner length may be zero.

use std::pin::Pin;

use crate::Result;

/// A run of 32-bit words, by its place in the back end's table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Buffer(pub usize);

pub type Reading = Pin<Box<dyn Future<Output = Result<Vec<f32>>>>>;

/// Only `read` reports failure. After one, a back end may ignore all work, and every read must fail.
pub trait Backend {
    /// For people: "CPU, 2 threads", or the adapter's name.
    fn name(&self) -> String;

    /// A buffer of unspecified contents. It lives as long as the back end; the caller pools and reuses it.
    fn allocate(&mut self, words: usize) -> Buffer;

    /// Overwrites the start of a buffer. Kernels given earlier must still see the old contents.
    fn write(&mut self, buffer: Buffer, words: &[u32]);

    fn run(&mut self, kernel: &Kernel);

    /// The first `len` values as they are at this call, whatever is run before the future is awaited.
    fn read(&mut self, buffer: Buffer, len: usize) -> Reading;
}

#[derive(Clone, Copy, Debug)]
pub enum Kernel {
    Product(Product),
    SparseProduct(SparseProduct),
    PairDots(PairDots),
    Map(Map),
    Sum(Sum),
    Adam(AdamStep),
}

/// A matrix in a buffer: cell (r, c) is at `r * row_stride + c * column_stride`.
///
/// Strides of (width, 1) give it as stored, (1, width) its transpose, and a zero repeats it along an axis.
#[derive(Clone, Copy, Debug)]
pub struct View {
    pub buffer: Buffer,
    pub row_stride: usize,
    pub column_stride: usize,
}

/// Where a result goes. Without `accumulate`, the old contents may be anything, NaN included.
#[derive(Clone, Copy, Debug)]
pub struct Output {
    pub buffer: Buffer,
    pub rows: usize,
    pub columns: usize,
    pub accumulate: bool,
}

/// `out[r, c] = Σ left[r, k] right[k, c]` over `k < inner`. Each view is plain or transposed.
#[derive(Clone, Copy, Debug)]
pub struct Product {
    pub left: View,
    pub right: View,
    pub inner: usize,
    pub out: Output,
}

/// `out[r, c] = Σ values[slot] dense[source, c]` over row r's entries. Also gathers and scatters rows.
#[derive(Clone, Copy, Debug)]
pub struct SparseProduct {
    /// Integers: `out.rows + 1` starts, then (source, slot) for each entry. Row r's entries are the words
    /// `pattern[pattern[r]..pattern[r + 1]]`, two at a time.
    pub pattern: Buffer,
    pub values: Buffer,
    /// `out.columns` wide.
    pub dense: Buffer,
    pub out: Output,
}

/// `out[p] = Σ left[pairs[2p], k] right[pairs[2p + 1], k]` over `k < width`. `out` is one column.
#[derive(Clone, Copy, Debug)]
pub struct PairDots {
    /// Integers.
    pub pairs: Buffer,
    pub left: Buffer,
    pub right: Buffer,
    pub width: usize,
    pub out: Output,
}

/// `out[r, c] = scale × formula(a[r, c], b[r, c], c[r, c])`.
///
/// Column strides are 0 or 1. Inputs that the formula does not use repeat the first.
#[derive(Clone, Copy, Debug)]
pub struct Map {
    pub formula: Formula,
    pub inputs: [View; 3],
    pub scale: f32,
    pub out: Output,
}

/// A function of up to three values, a, b and c.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Formula {
    /// a + the constant
    Shift(f32),
    /// a b
    Multiply,
    /// a / b
    Divide,
    /// a b / c
    MultiplyDivide,
    /// ln a
    Ln,
    /// √a
    Sqrt,
    /// f(a + b)
    Activate(Activation),
    /// a f′, with f′ written in terms of f's output b
    Slope(Activation),
    /// 0 where `mix(mix(i) ^ key) < threshold`, else a; i is the cell's index in the output
    Dropout { key: u32, threshold: u32 },
    /// (a − b)²
    SquaredError,
    /// (a − b) c
    SquaredErrorSlope,
    /// max(a, 0) − a b + ln(1 + exp(−|a|))
    CrossEntropy,
    /// (logistic(a) − b) c
    CrossEntropySlope,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Activation {
    /// x, with slope 1
    Linear,
    /// max(x, 0), with slope 1 where y > 0, else 0
    Relu,
    /// 1 / (1 + exp(−x)), with slope y (1 − y)
    Logistic,
    /// exp(x), with slope y
    Exp,
    /// tanh(x), with slope 1 − y²
    Tanh,
    /// x above 0 and exp(x) − 1 below, with slope 1 where y > 0, else y + 1
    Elu,
    /// x above 0 and the positive constant times x below, with slope 1 where y > 0, else the constant
    LeakyRelu(f32),
}

/// `scale` times the sums of a `rows` by `columns` matrix.
#[derive(Clone, Copy, Debug)]
pub struct Sum {
    pub input: Buffer,
    pub rows: usize,
    pub columns: usize,
    pub axis: Axis,
    pub scale: f32,
    pub out: Output,
}

/// The axis that a sum removes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axis {
    /// Leaves one row.
    Rows,
    /// Leaves one column.
    Columns,
}

/// In place, for each of `len` weights w with gradient g:
/// `m = β₁ m + (1 − β₁) g`, `v = β₂ v + (1 − β₂) g²`, `w −= rate × m / (√v + epsilon)`.
///
/// The corrections for bias are already in `rate` and `epsilon`.
#[derive(Clone, Copy, Debug)]
pub struct AdamStep {
    pub weights: Buffer,
    pub gradient: Buffer,
    pub mean: Buffer,
    pub variance: Buffer,
    pub len: usize,
    pub beta1: f32,
    pub beta2: f32,
    pub rate: f32,
    pub epsilon: f32,
}

/// The hash behind dropout: Chris Wellons's public-domain "lowbias32".
#[inline(always)]
pub fn mix(mut x: u32) -> u32 {
    x = (x ^ (x >> 16)).wrapping_mul(0x7feb_352d);
    x = (x ^ (x >> 15)).wrapping_mul(0x846c_a68b);
    x ^ (x >> 16)
}
