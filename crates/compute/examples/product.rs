//! Prints the GFLOP/s of the tensor layer's plain product on one thread: the benchmarks' yardstick.

use std::time::Instant;

use commensal_compute::tensor::Device;

const SIDE: usize = 1024;

fn main() {
    let matrix = Device::cpu(1).constant(SIDE, SIDE, &vec![0.5; SIDE * SIDE]);
    // One thread runs each kernel as it is given.
    let seconds = |_| {
        let start = Instant::now();
        matrix.product(&matrix);
        start.elapsed().as_secs_f64()
    };
    let best = (0..20).map(seconds).fold(f64::INFINITY, f64::min);
    println!("{}", 2e-9 * (SIDE as f64).powi(3) / best);
}
