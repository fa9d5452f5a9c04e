//! Sharing a kernel among threads. WebAssembly workers have one each.

pub(super) use platform::{Threads, join};

#[cfg(not(target_arch = "wasm32"))]
mod platform {
    pub use rayon_core::join;
    use rayon_core::{ThreadPool, ThreadPoolBuilder};

    pub struct Threads(Option<ThreadPool>);

    impl Threads {
        pub fn new(count: usize) -> Self {
            // If the system refuses more threads, the caller's own gives the same results.
            Self(
                (count > 1)
                    .then(|| ThreadPoolBuilder::new().num_threads(count).build().ok())
                    .flatten(),
            )
        }

        pub fn count(&self) -> usize {
            self.0.as_ref().map_or(1, ThreadPool::current_num_threads)
        }

        /// Within `work`, [`join`] uses these threads.
        pub fn enter(&self, work: impl FnOnce() + Send) {
            match &self.0 {
                Some(pool) => pool.install(work),
                None => work(),
            }
        }
    }
}

#[cfg(target_arch = "wasm32")]
mod platform {
    pub struct Threads;

    impl Threads {
        pub fn new(_count: usize) -> Self {
            Self
        }

        pub fn count(&self) -> usize {
            1
        }

        pub fn enter(&self, work: impl FnOnce()) {
            work();
        }
    }

    pub fn join(first: impl FnOnce(), second: impl FnOnce()) {
        first();
        second();
    }
}

/// Fewer cells than this are done sooner than handed over.
const LEAST_WORK: usize = 1 << 15;

/// Calls `work(first row, cells)` on runs of whole rows. `cost` is about how many cells all of it reads.
pub(super) fn share_rows(
    cells: &mut [f32],
    width: usize,
    cost: usize,
    threads: usize,
    work: &(dyn Fn(usize, &mut [f32]) + Sync),
) {
    split(0, cells, width, parts(cost, threads), work);
}

/// Into how many parts to cut a job.
pub(super) fn parts(cost: usize, threads: usize) -> usize {
    threads.min(cost / LEAST_WORK).max(1)
}

fn split(
    first: usize,
    cells: &mut [f32],
    width: usize,
    parts: usize,
    work: &(dyn Fn(usize, &mut [f32]) + Sync),
) {
    let half = parts / 2;
    let rows = cells.len() / width / parts * half;
    if rows == 0 {
        return work(first, cells);
    }
    let (upper, lower) = cells.split_at_mut(rows * width);
    join(
        || split(first, upper, width, half, work),
        || split(first + rows, lower, width, parts - half, work),
    );
}
