struct Arguments {
    first_group: u32,
    cells: u32,
    columns: u32,
    a_row: u32,
    a_column: u32,
    b_row: u32,
    b_column: u32,
    c_row: u32,
    c_column: u32,
    scale: f32,
    first: u32,
    second: u32,
    accumulate: u32,
}

@group(0) @binding(1) var<storage> a_values: array<f32>;
@group(0) @binding(2) var<storage> b_values: array<f32>;
@group(0) @binding(3) var<storage> c_values: array<f32>;
@group(0) @binding(4) var<storage, read_write> out: array<f32>;

// WGSL leaves the result of an overflow open, so the exponent is kept short of one.
fn logistic(x: f32) -> f32 {
    return 1.0 / (1.0 + exp(min(-x, 80.0)));
}

// The same as `tensor::backend::mix`.
fn hash(word: u32) -> u32 {
    var x = (word ^ (word >> 16u)) * 0x7feb352du;
    x = (x ^ (x >> 15u)) * 0x846ca68bu;
    return x ^ (x >> 16u);
}

@compute @workgroup_size(THREADS)
fn main(place: Place) {
    let cell = cell_of(place);
    if cell >= args.cells {
        return;
    }
    let row = cell / args.columns;
    let column = cell % args.columns;
    let a = a_values[row * args.a_row + column * args.a_column];
    let b = b_values[row * args.b_row + column * args.b_column];
    let c = c_values[row * args.c_row + column * args.c_column];
    store(cell, args.scale * (FORMULA));
}
