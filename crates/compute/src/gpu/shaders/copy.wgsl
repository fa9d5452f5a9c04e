struct Arguments {
    first_group: u32,
    start: u32,
    words: u32,
}

@group(0) @binding(1) var<storage> inbox: array<u32>;
@group(0) @binding(2) var<storage, read_write> out: array<u32>;

@compute @workgroup_size(THREADS)
fn main(place: Place) {
    let word = cell_of(place);
    if word < args.words {
        out[word] = inbox[args.start + word];
    }
}
