//! Vector kernels over a node's rows, with one lane for each drawn feature.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x32};

pub(super) const LANES: usize = 32;

/// One bin of each drawn feature.
pub(super) type Lanes = [u8; LANES];

/// Each lane's least and greatest bin.
pub(super) fn extremes(level: Level, rows: &[Lanes]) -> [Lanes; 2] {
    dispatch!(level, simd => {
        let (mut low, mut high) = (u8x32::splat(simd, u8::MAX), u8x32::splat(simd, 0));
        for bins in rows {
            let bins = u8x32::load_array_ref(simd, bins);
            (low, high) = (low.min(bins), high.max(bins));
        }
        [low.to_array(), high.to_array()]
    })
}

/// For each class and lane, the rows whose bin is at most the lane's threshold.
pub(super) fn count_left(
    level: Level,
    classes: [&[Lanes]; 2],
    thresholds: &Lanes,
) -> [[u32; LANES]; 2] {
    dispatch!(level, simd => {
        let thresholds = u8x32::load_array_ref(simd, thresholds);
        let (one, zero) = (u8x32::splat(simd, 1), u8x32::splat(simd, 0));
        let mut totals = [[0; LANES]; 2];
        for (totals, rows) in totals.iter_mut().zip(classes) {
            for rows in rows.chunks(usize::from(u8::MAX)) {
                let mut counts = zero;
                for bins in rows {
                    let is_left = u8x32::load_array_ref(simd, bins).simd_le(thresholds);
                    counts += is_left.select(one, zero);
                }
                for (total, &count) in totals.iter_mut().zip(counts.as_array()) {
                    *total += u32::from(count);
                }
            }
        }
        totals
    })
}
