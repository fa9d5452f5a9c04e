// `lanes` threads share a cell, so that one long row does not keep the rest waiting.
struct Arguments {
    first_group: u32,
    cells: u32,
    columns: u32,
    lanes: u32,
    accumulate: u32,
}

@group(0) @binding(1) var<storage> pattern: array<u32>;
@group(0) @binding(2) var<storage> values: array<f32>;
@group(0) @binding(3) var<storage> dense: array<f32>;
@group(0) @binding(4) var<storage, read_write> out: array<f32>;

@compute @workgroup_size(THREADS)
fn main(place: Place) {
    let slots = THREADS / args.lanes;
    let slot = place.thread % slots;
    let lane = place.thread / slots;
    let cell = group_of(place) * slots + slot;
    var sum = 0.0;
    if cell < args.cells {
        let row = cell / args.columns;
        let column = cell % args.columns;
        let end = pattern[row + 1u];
        for (var entry = pattern[row] + 2u * lane; entry < end; entry += 2u * args.lanes) {
            sum += values[pattern[entry + 1u]] * dense[pattern[entry] * args.columns + column];
        }
    }
    let total = reduce(slot, lane, sum);
    if lane == 0u && cell < args.cells {
        store(cell, total);
    }
}
