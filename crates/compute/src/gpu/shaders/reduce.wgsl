var<workgroup> partial: array<f32, THREADS>;

// Adds up the values of the `args.lanes` threads that share `slot`, in a fixed order. Lane 0 gets the total.
fn reduce(slot: u32, lane: u32, value: f32) -> f32 {
    let at = slot * args.lanes + lane;
    partial[at] = value;
    for (var half = args.lanes / 2u; half > 0u; half /= 2u) {
        workgroupBarrier();
        if lane < half {
            partial[at] += partial[at + half];
        }
    }
    return partial[at];
}
