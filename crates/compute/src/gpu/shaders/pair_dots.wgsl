struct Arguments {
    first_group: u32,
    pairs: u32,
    width: u32,
    lanes: u32,
    accumulate: u32,
}

@group(0) @binding(1) var<storage> pairs: array<u32>;
@group(0) @binding(2) var<storage> left: array<f32>;
@group(0) @binding(3) var<storage> right: array<f32>;
@group(0) @binding(4) var<storage, read_write> out: array<f32>;

@compute @workgroup_size(THREADS)
fn main(place: Place) {
    let pair = cell_of(place) / args.lanes;
    let lane = place.thread % args.lanes;
    var sum = 0.0;
    if pair < args.pairs {
        let left_start = pairs[2u * pair] * args.width;
        let right_start = pairs[2u * pair + 1u] * args.width;
        for (var k = lane; k < args.width; k += args.lanes) {
            sum += left[left_start + k] * right[right_start + k];
        }
    }
    let total = reduce(place.thread / args.lanes, lane, sum);
    if lane == 0u && pair < args.pairs {
        store(pair, total);
    }
}
