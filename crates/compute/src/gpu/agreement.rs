//! Runs every kernel, and a short training, on a GPU and on the CPU. Drivers differ, so users can run it too.

use std::ops::Range;

use super::{Adapters, connect};
use crate::Result;
use crate::cpu::Cpu;
use crate::tensor::backend::{
    Activation, AdamStep, Axis, Backend, Buffer, Formula, Kernel, Map, Output, PairDots, Product,
    Reading, SparseProduct, Sum, View, mix,
};
use crate::tensor::{Adam, Device, Tensor};

/// How far a GPU's results are from the CPU's.
#[derive(Debug)]
pub struct Agreement {
    pub adapter: String,
    /// For each case, the largest difference over the largest value. A NaN counts as infinite.
    pub errors: Vec<(String, f32)>,
}

impl Agreement {
    /// Allows for sums in another order, and for WGSL's `exp` and `log`, which are a few places off.
    pub const TOLERANCE: f32 = 1e-4;
}

/// `None` if the machine has no adapter.
pub async fn agreement() -> Result<Option<Agreement>> {
    let Some(mut gpu) = connect(Adapters::Any).await? else { return Ok(None) };
    let adapter = gpu.name();
    let mut errors = Vec::new();
    let expected = kernels(&mut Cpu::new(1));
    for ((name, found), (_, expected)) in kernels(&mut gpu).into_iter().zip(expected) {
        errors.push((name, error(&found.await?, &expected.await?)));
    }
    let found = train(&Device::new(Box::new(gpu))).await?;
    errors.push(("training".into(), error(&found, &train(&Device::cpu(1)).await?)));
    Ok(Some(Agreement { adapter, errors }))
}

fn error(found: &[f32], expected: &[f32]) -> f32 {
    let largest =
        expected.iter().fold(f32::MIN_POSITIVE, |largest, value| value.abs().max(largest));
    let errors =
        found.iter().zip(expected).map(|(found, expected)| (found - expected).abs() / largest);
    errors.map(|error| if error.is_nan() { f32::INFINITY } else { error }).fold(0.0, f32::max)
}

fn noise(seed: usize, len: usize, range: Range<f32>) -> Vec<f32> {
    let unit = |index| mix(mix(index as u32 + 1) ^ seed as u32) as f32 / u32::MAX as f32;
    (0..len).map(|index| range.start + (range.end - range.start) * unit(index)).collect()
}

/// The outputs of a two-layer network after 20 steps.
async fn train(device: &Device) -> Result<Vec<f32>> {
    let inputs = device.constant(40, 12, &noise(1, 40 * 12, 0.0..1.0));
    let parameter =
        |rows, columns| device.parameter(rows, columns, &noise(rows, rows * columns, -1.0..1.0));
    let weights = [parameter(12, 7), parameter(1, 7), parameter(7, 12), parameter(1, 12)];
    let forward = || {
        let code = Tensor::layer(&[(&inputs, &weights[0])], &weights[1], Activation::Logistic);
        Tensor::layer(&[(&code, &weights[2])], &weights[3], Activation::Logistic)
    };
    let mut adam = Adam::new(&weights, 0.01);
    for _ in 0..20 {
        adam.minimise(&forward().mean_squared_error(&inputs));
    }
    forward().read().await
}

fn kernels(backend: &mut dyn Backend) -> Vec<(String, Reading)> {
    let mut cases = Cases { backend, filled: 0, results: Vec::new() };
    cases.products();
    cases.gathers();
    cases.maps();
    cases.sums();
    cases.adam();
    cases.results
}

struct Cases<'a> {
    backend: &'a mut dyn Backend,
    filled: usize,
    results: Vec<(String, Reading)>,
}

impl Cases<'_> {
    fn upload(&mut self, words: &[u32]) -> Buffer {
        let buffer = self.backend.allocate(words.len());
        self.backend.write(buffer, words);
        buffer
    }

    fn random(&mut self, len: usize, range: Range<f32>) -> Buffer {
        self.filled += 1;
        self.upload(bytemuck::cast_slice(&noise(self.filled, len.max(1), range)))
    }

    /// Runs a kernel over an output full of NaN, and then again to accumulate.
    fn twice(
        &mut self,
        name: String,
        rows: usize,
        columns: usize,
        kernel: &dyn Fn(Output) -> Kernel,
    ) {
        let buffer = self.upload(&vec![f32::NAN.to_bits(); rows * columns]);
        for accumulate in [false, true] {
            self.backend.run(&kernel(Output { buffer, rows, columns, accumulate }));
        }
        self.results.push((name, self.backend.read(buffer, rows * columns)));
    }

    /// Ragged tiles, one cell, no inner length, and one so long that it is split.
    fn products(&mut self) {
        for (rows, inner, columns) in [(67, 35, 130), (1, 1, 1), (3, 0, 2), (9, 531, 66)] {
            let (left, right) =
                (self.random(rows * inner, -1.0..1.0), self.random(inner * columns, -1.0..1.0));
            let views = |buffer, rows, columns| {
                [("A", columns, 1), ("Aᵀ", 1, rows)].map(|(name, row_stride, column_stride)| {
                    (name, View { buffer, row_stride, column_stride })
                })
            };
            for (first, left) in views(left, rows, inner) {
                for (second, right) in views(right, inner, columns) {
                    let name = format!(
                        "product {first} {}, {rows} x {inner} x {columns}",
                        second.replace('A', "B")
                    );
                    self.twice(name, rows, columns, &|out| {
                        Kernel::Product(Product { left, right, inner, out })
                    });
                }
            }
        }
    }

    fn gathers(&mut self) {
        let (values, dense) = (self.random(3, -1.0..1.0), self.random(5 * 101, -1.0..1.0));
        // Three rows, of which the second is empty.
        let pattern = self.upload(&[4, 10, 10, 12, 4, 0, 0, 2, 4, 1, 3, 2]);
        let kernel = |out| Kernel::SparseProduct(SparseProduct { pattern, values, dense, out });
        self.twice("sparse product".into(), 3, 101, &kernel);

        // Rows of 3 and 97 entries, which are long enough for threads to share a cell.
        let entries = (0..100).flat_map(|entry| [mix(entry) % 5, entry % 3]);
        let pattern = self.upload(&[3, 9, 203].into_iter().chain(entries).collect::<Vec<_>>());
        let kernel = |out| Kernel::SparseProduct(SparseProduct { pattern, values, dense, out });
        self.twice("sparse product of long rows".into(), 2, 101, &kernel);

        let pairs = self.upload(&(0..2 * 37).map(|index| mix(index) % 5).collect::<Vec<_>>());
        let right = self.random(5 * 101, -1.0..1.0);
        let kernel =
            |out| Kernel::PairDots(PairDots { pairs, left: dense, right, width: 101, out });
        self.twice("pair dots".into(), 37, 1, &kernel);
    }

    fn maps(&mut self) {
        use Activation::*;
        use Formula::*;
        let (rows, columns) = (19, 31);
        let mut view = |row_stride, column_stride, range| View {
            buffer: self.random(rows * columns, range),
            row_stride,
            column_stride,
        };
        let (b, c) = (view(0, 1, -2.0..2.0), view(1, 0, 0.5..2.0));
        let (signed, positive) = (view(columns, 1, -8.0..8.0), view(columns, 1, 0.01..9.0));
        let extreme = view(columns, 1, -200.0..200.0);

        let dropout = Dropout { key: 7, threshold: u32::MAX / 3 };
        let mut cases = vec![
            (Shift(0.3), [signed; 3]),
            (dropout, [signed; 3]),
            (Ln, [positive; 3]),
            (Sqrt, [positive; 3]),
        ];
        cases
            .extend([Multiply, Divide, SquaredError].map(|formula| (formula, [signed, c, signed])));
        cases.extend([MultiplyDivide, SquaredErrorSlope].map(|formula| (formula, [signed, b, c])));
        for activation in [Linear, Relu, Logistic, Exp, Tanh, Elu, LeakyRelu(0.2)] {
            cases.extend(
                [Activate(activation), Slope(activation)]
                    .map(|formula| (formula, [signed, b, signed])),
            );
        }
        for a in [signed, extreme] {
            cases.extend([(CrossEntropy, [a, b, a]), (CrossEntropySlope, [a, b, c])]);
        }
        cases.extend(
            [Logistic, Tanh, Elu].map(|bounded| (Activate(bounded), [extreme, b, extreme])),
        );
        for (formula, inputs) in cases {
            let kernel = |out| Kernel::Map(Map { formula, inputs, scale: 0.7, out });
            self.twice(format!("{formula:?}"), rows, columns, &kernel);
        }
    }

    /// The long ones are split.
    fn sums(&mut self) {
        for (rows, columns) in [(1, 1), (45, 301), (4200, 17), (1, 70_001), (70_001, 1)] {
            let input = self.random(rows * columns, -0.5..1.0);
            for (axis, height, width) in [(Axis::Rows, 1, columns), (Axis::Columns, rows, 1)] {
                let kernel = |out| Kernel::Sum(Sum { input, rows, columns, axis, scale: 0.7, out });
                self.twice(
                    format!("sum over {axis:?}, {rows} x {columns}"),
                    height,
                    width,
                    &kernel,
                );
            }
        }
    }

    /// The gradient is overwritten between two steps, which checks that writes keep their place in line.
    fn adam(&mut self) {
        let len = 300;
        let [weights, gradient, mean] = [(); 3].map(|()| self.random(len, -1.0..1.0));
        let variance = self.random(len, 0.0..1.0);
        let step = AdamStep {
            weights,
            gradient,
            mean,
            variance,
            len,
            beta1: 0.9,
            beta2: 0.99,
            rate: 0.1,
            epsilon: 1e-3,
        };
        self.backend.run(&Kernel::Adam(step));
        self.backend.write(gradient, &vec![0.5_f32.to_bits(); len]);
        self.backend.run(&Kernel::Adam(step));
        for (name, buffer) in [("weights", weights), ("mean", mean), ("variance", variance)] {
            self.results.push((format!("Adam's {name}"), self.backend.read(buffer, len)));
        }
    }
}
