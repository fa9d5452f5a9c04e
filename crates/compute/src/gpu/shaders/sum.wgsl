// `lanes` threads share a sum, of which a workgroup takes `span` terms.
struct Arguments {
    first_group: u32,
    sums: u32,
    terms: u32,
    span: u32,
    sum_stride: u32,
    term_stride: u32,
    lanes: u32,
    scale: f32,
    accumulate: u32,
}

@group(0) @binding(1) var<storage> input: array<f32>;
@group(0) @binding(2) var<storage, read_write> out: array<f32>;

@compute @workgroup_size(THREADS)
fn main(place: Place) {
    let slots = THREADS / args.lanes;
    let groups = (args.sums + slots - 1u) / slots;
    let part = group_of(place) / groups;
    let along = args.term_stride == 1u;
    let slot = select(place.thread % slots, place.thread / args.lanes, along);
    let lane = select(place.thread / slots, place.thread % args.lanes, along);
    let index = group_of(place) % groups * slots + slot;

    var sum = 0.0;
    if index < args.sums {
        let end = min(args.terms, (part + 1u) * args.span);
        for (var term = part * args.span + lane; term < end; term += args.lanes) {
            sum += input[index * args.sum_stride + term * args.term_stride];
        }
    }
    let total = reduce(slot, lane, sum);
    if lane == 0u && index < args.sums {
        store(part * args.sums + index, args.scale * total);
    }
}
