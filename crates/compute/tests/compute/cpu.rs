use commensal_compute::tensor::{Activation, Adam, Device, Tensor};

use crate::tensor::{behaviours, noise, read};

behaviours!(Device::cpu(2));

/// Large enough for every kernel to be shared out, with no length a multiple of a tile.
fn train(threads: usize) -> Vec<f32> {
    let device = Device::cpu(threads);
    let (nodes, features, width) = (701, 650, 157);
    let inputs = device.constant(nodes, features, &noise(nodes * features, 1));
    let weights = device.parameter(features, width, &noise(features * width, 2));
    let bias = device.parameter(1, width, &noise(width, 3));
    let pairs: Vec<_> = (0..999).map(|pair| (pair * 7 % 701, pair * 13 % 701)).collect();
    let labels = device.constant(1, 1, &[0.3]);
    let mut adam = Adam::new([&weights, &bias], 0.01);
    for step in 0..3 {
        let hidden = Tensor::layer(&[(&inputs, &weights)], &bias, Activation::Logistic);
        let hidden = hidden.dropout(0.5, step).product_transposed(&weights).scale(0.01);
        adam.minimise(&hidden.pair_dots(&hidden, &pairs).cross_entropy(&labels));
    }
    read(&weights)
}

#[test]
fn the_number_of_threads_changes_no_bit() {
    let alone = train(1);
    assert!(alone.iter().all(|weight| weight.is_finite()) && alone != noise(alone.len(), 2));
    assert!(alone == train(2) && alone == train(3));
}
