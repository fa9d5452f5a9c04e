//! What every back end must do. Expected values are worked out here in f64, or by hand.

use commensal_compute::tensor::{Activation, Adam, Axis, Device, Tensor, backend::mix, softmax};
use futures::executor::block_on;

/// One test for each behaviour below, on the device that the expression opens.
macro_rules! behaviours {
    ($device:expr) => {
        $crate::tensor::behaviours!(
            $device,
            products_match_plain_sums,
            functions_match_the_standard_library,
            sums_and_picked_rows_match_a_worked_example,
            softmax_survives_logits_whose_exponentials_overflow,
            gradients_match_finite_differences,
            dropout_keeps_the_mean_and_follows_its_key,
            adam_follows_its_equations,
            a_reading_ignores_later_work,
            empty_tensors_give_zeros
        );
    };
    ($device:expr, $($name:ident),+) => {
        $(#[test]
        fn $name() {
            $crate::tensor::$name(&$device);
        })+
    };
}
pub(crate) use behaviours;

pub fn read(tensor: &Tensor) -> Vec<f32> {
    block_on(tensor.read()).unwrap()
}

/// Within ±1, and at least 0.2 from the kink and the poles at 0.
pub fn noise(len: usize, seed: u32) -> Vec<f32> {
    let cell = |place| mix(place as u32 ^ mix(seed)) as f32 / 2f32.powi(31) - 1.0;
    (0..len).map(cell).map(|x| 0.8 * x + 0.2 * x.signum()).collect()
}

#[track_caller]
fn assert_close(what: &str, found: &[f32], expected: &[f64], tolerance: f64) {
    assert_eq!(found.len(), expected.len(), "{what}");
    for (place, (&found, expected)) in found.iter().zip(expected).enumerate() {
        let error = (f64::from(found) - expected).abs() / expected.abs().max(1.0);
        assert!(error <= tolerance, "{what}, cell {place}: {found}, not {expected}");
    }
}

fn transpose(cells: &[f32], columns: usize) -> Vec<f32> {
    (0..columns).flat_map(|column| cells[column..].iter().step_by(columns).copied()).collect()
}

pub fn products_match_plain_sums(device: &Device) {
    for (rows, inner, columns) in
        [(1, 1, 1), (5, 1, 3), (1, 9, 70), (7, 3, 1), (12, 64, 128), (67, 261, 35), (13, 530, 323)]
    {
        let (a, b) = (noise(rows * inner, 1), noise(inner * columns, 2));
        let term = |cell: usize, k| {
            f64::from(a[cell / columns * inner + k]) * f64::from(b[k * columns + cell % columns])
        };
        let expected: Vec<f64> =
            (0..rows * columns).map(|cell| (0..inner).map(|k| term(cell, k)).sum()).collect();
        let (left, right) = (device.constant(rows, inner, &a), device.constant(inner, columns, &b));
        let check = |form, tensor: Tensor| {
            assert_close(
                &format!("{form}, {rows} x {inner} x {columns}"),
                &read(&tensor),
                &expected,
                5e-5,
            );
        };
        check("plain", left.product(&right));
        check(
            "right transposed",
            left.product_transposed(&device.constant(columns, inner, &transpose(&b, columns))),
        );

        let zeros = device.parameter(rows, columns, &vec![0.0; rows * columns]);
        let twice = Tensor::layer(&[(&left, &right), (&left, &right)], &zeros, Activation::Linear);
        check("accumulated", twice.scale(0.5));
        // The gradient of Σ (X W ⊙ B) with respect to W is Xᵀ B.
        device.constant(inner, rows, &transpose(&a, inner)).product(&zeros).mul(&right).backward();
        check("left transposed", zeros.take_gradient().unwrap());
    }
}

pub fn functions_match_the_standard_library(device: &Device) {
    let points: Vec<f32> = (-800..=800).map(|step| step as f32 / 40.0).chain([-1e4, 1e4]).collect();
    let x = device.constant(1, points.len(), &points);
    let check = |what, tensor: Tensor, function: fn(f64) -> f64| {
        let expected: Vec<_> = points.iter().map(|&x| function(x.into())).collect();
        assert_close(what, &read(&tensor), &expected, 2e-6);
    };
    check("logistic", x.activate(Activation::Logistic), |x| 1.0 / (1.0 + (-x).exp()));
    check("relu", x.activate(Activation::Relu), |x| x.max(0.0));
    check("exp", x.scale(1.0 / 1024.0).activate(Activation::Exp), |x| (x / 1024.0).exp());
    check("tanh", x.activate(Activation::Tanh), f64::tanh);
    check("elu", x.activate(Activation::Elu), |x| if x > 0.0 { x } else { x.exp_m1() });
    check("leaky", x.activate(Activation::LeakyRelu(0.25)), |x| x.max(0.25 * x));
    check("ln", x.mul(&x).shift(0.5).ln(), |x| (x * x + 0.5).ln());
    check("sqrt", x.mul(&x).shift(1.0).sqrt(), |x| x.hypot(1.0));

    let label = device.constant(1, 1, &[0.25]);
    for logit in [-30.0, -2.0, 0.0, 0.1, 1.0, 12.0] {
        let p = 1.0 / (1.0 + f64::from(-logit).exp());
        let loss = device.constant(1, 1, &[logit]).cross_entropy(&label);
        assert_close(
            "cross-entropy",
            &read(&loss),
            &[-0.25 * p.ln() - 0.75 * (1.0 - p).ln()],
            2e-6,
        );
    }
}

pub fn sums_and_picked_rows_match_a_worked_example(device: &Device) {
    let x = device.constant(2, 3, &[1.0, 2.0, 3.0, 4.0, 5.0, 6.0]);
    let check =
        |what, tensor: Tensor, expected: &[f64]| assert_close(what, &read(&tensor), expected, 1e-6);
    check("sum", x.sum(Axis::Rows), &[5.0, 7.0, 9.0]);
    check("centred", x.sub(&x.mean(Axis::Columns)), &[-1.0, 0.0, 1.0, -1.0, 0.0, 1.0]);
    check("shares", x.div(&x.total()).scale(21.0), &[1.0, 2.0, 3.0, 4.0, 5.0, 6.0]);
    check("error", x.mean_squared_error(&x.mean(Axis::Rows)), &[2.25]);
    check("gather", x.gather(&[1, 1]), &[4.0, 5.0, 6.0, 4.0, 5.0, 6.0]);
    check("dots", x.pair_dots(&x, &[(1, 0), (0, 0)]), &[32.0, 14.0]);
    check("reshape", x.reshape(2).sum(Axis::Rows), &[9.0, 12.0]);
    let (pattern, values) = (device.pattern(1, 2, &[(0, 1), (0, 0)]), [2.0, -1.0]);
    check("pattern", pattern.product(&device.constant(1, 2, &values), &x), &[7.0, 8.0, 9.0]);
    let sparse = device.sparse(3, 2, &[(2, 1, 2.0), (0, 0, 1.0), (2, 0, -1.0), (0, 0, 1.0)]);
    check("sparse", sparse.product(&x), &[2.0, 4.0, 6.0, 0.0, 0.0, 0.0, 7.0, 8.0, 9.0]);
    check(
        "scatter",
        sparse.transposed().product(&device.constant(3, 1, &[1.0, 5.0, 3.0])),
        &[-1.0, 6.0],
    );
}

pub fn softmax_survives_logits_whose_exponentials_overflow(device: &Device) {
    let low = 1.0 / (1.0 + 1f64.exp());
    let logits = device.constant(5, 1, &[500.0, -100.0, 501.0, 100.0, -900.0]);
    let shares = device.groups(4, &[0, 3, 0, 3, 1]).softmax(&logits);
    assert_close("groups", &read(&shares), &[low, 0.0, 1.0 - low, 1.0, 1.0], 1e-5);
    let shares = softmax(&[logits.gather(&[0, 1, 3]), logits.gather(&[2, 3, 4])]);
    assert_close("tensors", &read(&shares[0]), &[low, 0.0, 1.0], 1e-5);
}

type Function = fn(&[Tensor]) -> Tensor;
type Case = (&'static str, &'static [(usize, usize)], Function);

const CASES: &[Case] = &[
    ("product", &[(3, 4), (4, 2)], |x| x[0].product(&x[1])),
    ("transposed", &[(3, 4), (2, 4)], |x| x[0].product_transposed(&x[1])),
    ("square product", &[(3, 3)], |x| x[0].product(&x[0]).product_transposed(&x[0])),
    ("layer", &[(3, 2), (2, 4), (1, 4)], |x| {
        Tensor::layer(&[(&x[0], &x[1]), (&x[0].mul(&x[0]), &x[1])], &x[2], Activation::Logistic)
    }),
    ("relu", &[(3, 4)], |x| x[0].activate(Activation::Relu)),
    ("tanh", &[(3, 4)], |x| x[0].activate(Activation::Tanh)),
    ("elu", &[(3, 4)], |x| x[0].activate(Activation::Elu)),
    ("leaky", &[(3, 4)], |x| x[0].activate(Activation::LeakyRelu(0.2))),
    ("reshape", &[(3, 4), (1, 2)], |x| x[0].reshape(2).mul(&x[1]).reshape(4).add(&x[0])),
    ("pattern", &[(2, 2), (3, 5)], |x| {
        x[0].device().pattern(2, 3, &[(1, 2), (0, 0), (1, 0), (1, 2)]).product(&x[0], &x[1])
    }),
    ("softmax in groups", &[(5, 2)], |x| x[0].device().groups(3, &[0, 2, 0, 2, 2]).softmax(&x[0])),
    ("softmax of tensors", &[(3, 1), (3, 1), (3, 1)], |x| softmax(x).remove(1)),
    ("repeats", &[(3, 1), (1, 4), (1, 1)], |x| x[0].mul(&x[1]).sub(&x[2]).mul(&x[2]).add(&x[0])),
    ("quotient", &[(3, 2), (1, 2)], |x| x[0].div(&x[1].shift(2.0))),
    ("shared gradient", &[(2, 3), (2, 3)], |x| {
        x[0].scale(3.0).add(&x[0]).add(&x[1]).add(&x[1].add(&x[1]))
    }),
    ("ln and sqrt", &[(2, 3)], |x| x[0].shift(3.0).ln().sqrt()),
    ("softmax", &[(3, 4)], |x| {
        let weights = x[0].activate(Activation::Exp);
        weights.div(&weights.sum(Axis::Columns))
    }),
    ("mean", &[(3, 4)], |x| x[0].mean(Axis::Rows)),
    ("dropout", &[(4, 5)], |x| x[0].dropout(0.5, 7)),
    ("gather", &[(3, 35)], |x| x[0].gather(&[2, 0, 2])),
    ("sparse", &[(3, 2)], |x| {
        x[0].device().sparse(2, 3, &[(1, 2, 0.5), (1, 0, -2.0)]).product(&x[0])
    }),
    ("pair dots", &[(3, 18), (2, 18)], |x| {
        x[0].pair_dots(&x[1], &[(2, 1), (0, 1), (2, 1), (2, 0)])
    }),
    ("squared error", &[(3, 2)], |x| {
        x[0].mean_squared_error(&x[0].device().constant(1, 2, &[0.5, -1.0]))
    }),
    ("cross-entropy", &[(3, 1)], |x| {
        x[0].cross_entropy(&x[0].device().constant(3, 1, &[0.0, 1.0, 0.3]))
    }),
];

pub fn gradients_match_finite_differences(device: &Device) {
    const STEP: f32 = 1.0 / 64.0;
    for &(name, shapes, function) in CASES {
        let start: Vec<_> =
            (1..).zip(shapes).map(|(seed, (rows, columns))| noise(rows * columns, seed)).collect();
        let evaluate = |cells: &[Vec<f32>]| {
            let inputs: Vec<_> = shapes
                .iter()
                .zip(cells)
                .map(|(shape, cells)| device.parameter(shape.0, shape.1, cells))
                .collect();
            let output = function(&inputs);
            let (rows, columns) = (output.rows(), output.columns());
            (inputs, output.mul(&device.constant(rows, columns, &noise(rows * columns, 99))))
        };
        let (inputs, output) = evaluate(&start);
        output.total().backward();
        for (input, tensor) in inputs.iter().enumerate() {
            let nudged = |cell: usize, step: f32| {
                let mut cells = start.clone();
                cells[input][cell] += step;
                read(&evaluate(&cells).1).into_iter().map(f64::from).sum::<f64>()
            };
            let slope = |cell| (nudged(cell, STEP) - nudged(cell, -STEP)) / f64::from(2.0 * STEP);
            let expected: Vec<_> = (0..start[input].len()).map(slope).collect();
            assert_close(name, &read(&tensor.take_gradient().unwrap()), &expected, 1e-3);
        }
    }
}

pub fn dropout_keeps_the_mean_and_follows_its_key(device: &Device) {
    let ones = device.constant(200, 100, &[1.0; 20_000]);
    let (first, second) = (ones.dropout(0.2, 1), ones.dropout(0.2, 2));
    assert!(read(&first).iter().all(|cell| [0.0, 1.25].contains(cell)));
    assert_eq!(read(&first), read(&ones.dropout(0.2, 1)));
    assert_close("mean", &read(&first.total()), &[20_000.0], 0.015);
    // Independent masks multiply to a mean of 1, and equal ones to 1.25.
    assert_close("overlap", &read(&first.mul(&second).total()), &[20_000.0], 0.025);
    assert_eq!(read(&ones.dropout(1.0, 1).total()), [0.0]);
}

pub fn adam_follows_its_equations(device: &Device) {
    let start = noise(37, 3);
    let weights = device.parameter(1, start.len(), &start);
    let mut adam = Adam::new([&weights], 0.03);
    adam.decay = 0.5;
    (0..20).for_each(|_| adam.minimise(&weights.mul(&weights.shift(1.0)).total()));
    let descend = |&start: &f32| {
        let (mut weight, mut mean, mut variance) = (f64::from(start), 0.0, 0.0);
        for step in 1..=20 {
            let gradient = 2.0 * weight + 1.0 + 0.5 * weight;
            mean = 0.9 * mean + 0.1 * gradient;
            variance = 0.999 * variance + 0.001 * gradient.powi(2);
            let spread = (variance / (1.0 - 0.999f64.powi(step))).sqrt();
            weight -= 0.03 * mean / (1.0 - 0.9f64.powi(step)) / (spread + 1e-8);
        }
        weight
    };
    assert_close("weights", &read(&weights), &start.iter().map(descend).collect::<Vec<_>>(), 2e-5);
}

pub fn a_reading_ignores_later_work(device: &Device) {
    let early = device.constant(1, 2, &[1.0, 2.0]).scale(2.0).read();
    let late = device.constant(1, 2, &[5.0, 6.0]).scale(3.0).read();
    assert_eq!(block_on(late).unwrap(), [15.0, 18.0]);
    assert_eq!(block_on(early).unwrap(), [2.0, 4.0]);
}

pub fn empty_tensors_give_zeros(device: &Device) {
    // Leaves something other than zeros in the pool.
    drop([(); 8].map(|()| device.constant(1, 4, &[f32::NAN; 4])));
    let x = device.parameter(2, 2, &[1.0; 4]);
    let loss = x.pair_dots(&x, &[]).cross_entropy(&device.constant(0, 1, &[]));
    loss.backward();
    assert_eq!(read(&loss), [0.0]);
    assert_eq!(read(&x.take_gradient().unwrap()), [0.0; 4]);
    assert_eq!(read(&device.constant(2, 0, &[]).product(&x.gather(&[]))), [0.0; 4]);
}
