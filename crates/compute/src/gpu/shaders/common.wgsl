// Every shader starts with this, and defines its own `Arguments`, whose first field is `first_group`.
const THREADS = 256u;

@group(0) @binding(0) var<uniform> args: Arguments;

struct Place {
    @builtin(workgroup_id) group: vec3<u32>,
    @builtin(local_invocation_index) thread: u32,
}

// A launch may be cut into several dispatches, each of which counts its workgroups from 0.
fn group_of(place: Place) -> u32 {
    return args.first_group + place.group.x;
}

fn cell_of(place: Place) -> u32 {
    return group_of(place) * THREADS + place.thread;
}
