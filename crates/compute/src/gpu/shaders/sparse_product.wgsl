struct Arguments {
    first_group: u32,
    cells: u32,
    columns: u32,
    accumulate: u32,
}

@group(0) @binding(1) var<storage> pattern: array<u32>;
@group(0) @binding(2) var<storage> values: array<f32>;
@group(0) @binding(3) var<storage> dense: array<f32>;
@group(0) @binding(4) var<storage, read_write> out: array<f32>;

@compute @workgroup_size(THREADS)
fn main(place: Place) {
    let cell = cell_of(place);
    if cell >= args.cells {
        return;
    }
    let row = cell / args.columns;
    let column = cell % args.columns;
    let end = pattern[row + 1u];
    var sum = 0.0;
    for (var entry = pattern[row]; entry < end; entry += 2u) {
        sum += values[pattern[entry + 1u]] * dense[pattern[entry] * args.columns + column];
    }
    store(cell, sum);
}
