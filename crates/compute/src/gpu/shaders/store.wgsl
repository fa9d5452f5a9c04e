fn store(cell: u32, value: f32) {
    if args.accumulate != 0u {
        out[cell] += value;
    } else {
        out[cell] = value;
    }
}
