//! The small network and the scaling of its inputs.

use commensal_compute::Matrix;
use commensal_learn::Scaling;
use commensal_learn::network::{Examples, Network, Pass, Settings};
use futures::executor::block_on;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// Fits points of the square from -2 to 2.
fn fitted(label: impl Fn(f32, f32) -> bool, offset: f32) -> Network {
    let rng = &mut ChaCha8Rng::seed_from_u64(0);
    let rows: Vec<f32> = (0..4000).map(|_| rng.random_range(-2.0..2.0)).collect();
    let labels: Vec<_> = rows.chunks(2).map(|row| f32::from(label(row[0], row[1]))).collect();
    let examples = Examples { rows: &rows, labels: &labels, offsets: &[offset; 2000] };
    let settings = Settings { units: 16, epochs: 20, batch: 64, rate: 0.02, penalty: 1e-4 };
    block_on(Network::fit(examples, 2, settings, rng)).unwrap()
}

fn apply(network: &Network, points: &[f32]) -> Pass {
    network.apply(&Matrix::from_row_slice(points.len() / 2, 2, points))
}

#[test]
fn it_learns_what_no_line_can_separate_and_its_slopes_match_differences() {
    let network = fitted(|x, y| x * y > 0.0, 0.0);
    let corners = apply(&network, &[1.0, 1.0, -1.0, -1.0, 1.0, -1.0, -1.0, 1.0]).outputs;
    assert_eq!(Vec::from_iter(corners.iter().map(|odds| odds.signum())), [1.0, 1.0, -1.0, -1.0]);

    let near = apply(&network, &[1.0, 0.5, 1.001, 0.5, 1.0, 0.501]).outputs;
    let slopes = network.slopes(apply(&network, &[1.0, 0.5]), &[0, 1]);
    for (slope, moved) in slopes.iter().zip(&near[1..]) {
        assert!((slope - (moved - near[0]) / 0.001).abs() < 0.02, "{slope}");
    }
}

#[test]
fn it_learns_only_what_the_offsets_leave() {
    // The labels are as good as coin tosses, so the log-odds are 0.
    let network = fitted(|x, _| x.to_bits() >> 8 & 1 == 0, 1.5);
    assert!((apply(&network, &[0.0, 0.0]).outputs[0] + 1.5).abs() < 0.3);
}

#[test]
fn scaling_keeps_order_centres_and_drops_constant_features() {
    let columns = [vec![7.0; 5], vec![-3.0, 0.0, 1.0, 10.0, 1000.0], vec![0.0; 5]];
    let scaling = Scaling::fit(&columns);
    assert_eq!(Vec::from_iter(scaling.kept()), [1]);
    let rows = scaling.rows(&columns);
    assert!(rows.is_sorted() && rows.iter().sum::<f32>().abs() < 1e-4);
    assert!((rows.iter().map(|value| value * value).sum::<f32>() - 5.0).abs() < 1e-3);
}
