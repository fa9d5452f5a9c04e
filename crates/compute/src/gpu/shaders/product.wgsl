// A workgroup computes a 64 x 64 tile over `span` of the inner length, and each thread 4 x 4 of it.
struct Arguments {
    first_group: u32,
    rows: u32,
    columns: u32,
    inner: u32,
    span: u32,
    left_row: u32,
    left_column: u32,
    right_row: u32,
    right_column: u32,
    accumulate: u32,
}

@group(0) @binding(1) var<storage> left: array<f32>;
@group(0) @binding(2) var<storage> right: array<f32>;
@group(0) @binding(3) var<storage, read_write> out: array<f32>;

const TILE = 64u;
const DEPTH = 16u;
// 16 vectors to a step of the inner length, and one spare, which spreads a column over the memory banks.
const PITCH = 17u;

var<workgroup> left_tile: array<vec4<f32>, DEPTH * PITCH>;
var<workgroup> right_tile: array<vec4<f32>, DEPTH * PITCH>;

// Which (step, vector) of a tile a thread fetches, so that neighbours read neighbouring words.
fn share(thread: u32, inner_stride: u32) -> vec2<u32> {
    let fast_slow = vec2(thread % 16u, thread / 16u);
    return select(fast_slow.yx, fast_slow, inner_stride == 1u);
}

// Rows and columns past the edge repeat the last one. Their results are never stored.
fn four_from(first: u32, count: u32) -> vec4<u32> {
    return min(first + vec4(0u, 1u, 2u, 3u), vec4(count - 1u));
}

fn store_row(part: u32, row: u32, column: u32, values: vec4<f32>) {
    if row < args.rows {
        for (var i = 0u; i < 4u && column + i < args.columns; i++) {
            store((part * args.rows + row) * args.columns + column + i, values[i]);
        }
    }
}

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) id: vec3<u32>, @builtin(local_invocation_index) thread: u32) {
    // Not `group_of`: barriers need a loop whose bounds visibly do not depend on the thread.
    let group = args.first_group + id.x;
    let across = (args.columns + TILE - 1u) / TILE;
    let down = (args.rows + TILE - 1u) / TILE;
    let first_column = group % across * TILE;
    let first_row = group / across % down * TILE;
    let part = group / (across * down);
    let end = min(args.inner, (part + 1u) * args.span);

    let left_share = share(thread, args.left_column);
    let right_share = share(thread, args.right_row);
    let left_starts = four_from(first_row + 4u * left_share.y, args.rows) * args.left_row;
    let right_starts = four_from(first_column + 4u * right_share.y, args.columns) * args.right_column;
    let x = thread % 16u;
    let y = thread / 16u;

    var sums = mat4x4<f32>();
    for (var start = part * args.span; start < end; start += DEPTH) {
        var fetched = vec4(0.0);
        if start + left_share.x < end {
            let at = left_starts + (start + left_share.x) * args.left_column;
            fetched = vec4(left[at.x], left[at.y], left[at.z], left[at.w]);
        }
        left_tile[left_share.x * PITCH + left_share.y] = fetched;
        fetched = vec4(0.0);
        if start + right_share.x < end {
            let at = right_starts + (start + right_share.x) * args.right_row;
            fetched = vec4(right[at.x], right[at.y], right[at.z], right[at.w]);
        }
        right_tile[right_share.x * PITCH + right_share.y] = fetched;
        workgroupBarrier();

        for (var k = 0u; k < DEPTH; k++) {
            let a = left_tile[k * PITCH + y];
            let b = right_tile[k * PITCH + x];
            sums[0] += a.x * b;
            sums[1] += a.y * b;
            sums[2] += a.z * b;
            sums[3] += a.w * b;
        }
        workgroupBarrier();
    }

    let row = first_row + 4u * y;
    let column = first_column + 4u * x;
    store_row(part, row, column, sums[0]);
    store_row(part, row + 1u, column, sums[1]);
    store_row(part, row + 2u, column, sums[2]);
    store_row(part, row + 3u, column, sums[3]);
}
