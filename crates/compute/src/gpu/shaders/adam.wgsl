struct Arguments {
    first_group: u32,
    cells: u32,
    beta1: f32,
    beta2: f32,
    rate: f32,
    epsilon: f32,
}

@group(0) @binding(1) var<storage> gradient: array<f32>;
@group(0) @binding(2) var<storage, read_write> weights: array<f32>;
@group(0) @binding(3) var<storage, read_write> mean: array<f32>;
@group(0) @binding(4) var<storage, read_write> variance: array<f32>;

@compute @workgroup_size(THREADS)
fn main(place: Place) {
    let cell = cell_of(place);
    if cell >= args.cells {
        return;
    }
    let g = gradient[cell];
    let m = args.beta1 * mean[cell] + (1.0 - args.beta1) * g;
    let v = args.beta2 * variance[cell] + (1.0 - args.beta2) * g * g;
    mean[cell] = m;
    variance[cell] = v;
    weights[cell] -= args.rate * m / (sqrt(v) + args.epsilon);
}
