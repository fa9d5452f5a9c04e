//! Sums in lanes, which the compiler can vectorise.

use std::array::from_fn;

const LANES: usize = 16;

/// The sum of `term` over the places of equally long slices.
#[inline(always)]
pub fn total<const N: usize>(slices: [&[f32]; N], term: impl Fn([f32; N]) -> f32) -> f32 {
    let groups: [_; N] = from_fn(|slice| slices[slice].as_chunks::<LANES>().0);
    let mut sums = [0.0; LANES];
    let group = |at: usize| -> [_; N] { from_fn(|slice| &groups[slice][at]) };
    for values in (0..groups[0].len()).map(group) {
        for (lane, sum) in sums.iter_mut().enumerate() {
            *sum += term(from_fn(|slice| values[slice][lane]));
        }
    }
    let rest = groups[0].len() * LANES..slices[0].len();
    rest.map(|at| term(from_fn(|slice| slices[slice][at]))).chain(sums).sum()
}
