//! Features as one byte each: the number of a feature's cuts that lie strictly below its value.

use std::array::from_fn;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x16};
use serde::{Deserialize, Serialize};

const MOST_BINS: usize = 255;
const GROUP: usize = 16;
/// The cuts of a longer table come from evenly spaced rows.
const MOST_ROWS: usize = 200_000;

/// Each feature's ascending cuts.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cuts(Vec<Ladder>);

/// One feature's cuts in groups, padded with infinities: two vector comparisons find a bin.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Ladder {
    /// Each group's last cut.
    tops: [f32; GROUP],
    groups: [[f32; GROUP]; GROUP],
}

/// A row-major table of bins.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Binned {
    width: usize,
    #[serde(with = "serde_bytes")]
    bins: Vec<u8>,
}

impl Cuts {
    /// `rows` is row-major. Values that are not finite place no cut.
    ///
    /// # Panics
    /// Unless `width` is from 1 to 65,535.
    pub fn fit(rows: &[f32], width: usize) -> Self {
        assert!((1..=usize::from(u16::MAX)).contains(&width), "trees number features in 16 bits");
        let stride = width * (rows.len() / width).div_ceil(MOST_ROWS).max(1);
        let column = |feature| rows.iter().skip(feature).step_by(stride).copied();
        let finite = |feature| column(feature).filter(|value| value.is_finite()).collect();
        Self((0..width).map(|feature| Ladder::new(&cuts_of(finite(feature)))).collect())
    }

    /// `rows` is row-major. NaN falls in the first bin.
    pub fn bin(&self, rows: &[f32]) -> Binned {
        let width = self.0.len();
        let mut bins = vec![0; rows.len()];
        dispatch!(Level::new(), simd => {
            // A few rows at a time, so that they and one feature's cuts stay in the cache.
            for (bins, rows) in bins.chunks_mut(64 * width).zip(rows.chunks(64 * width)) {
                for (feature, ladder) in self.0.iter().enumerate() {
                    for at in (feature..rows.len()).step_by(width) {
                        bins[at] = ladder.bin(simd, rows[at]);
                    }
                }
            }
        });
        Binned { width, bins }
    }
}

impl Ladder {
    fn new(cuts: &[f32]) -> Self {
        let cut = |at: usize| cuts.get(at).copied().unwrap_or(f32::INFINITY);
        let groups = from_fn(|group| from_fn(|at| cut(group * GROUP + at)));
        Self { tops: groups.map(|group| group[GROUP - 1]), groups }
    }

    #[inline(always)]
    fn bin<S: Simd>(&self, simd: S, value: f32) -> u8 {
        let value = f32x16::splat(simd, value);
        let group = f32x16::load_array_ref(simd, &self.tops).simd_lt(value).to_bitmask();
        let group = group.trailing_ones() as usize % GROUP;
        let within = f32x16::load_array_ref(simd, &self.groups[group]).simd_lt(value).to_bitmask();
        (group * GROUP + within.trailing_ones() as usize) as u8
    }
}

fn cuts_of(mut values: Vec<f32>) -> Vec<f32> {
    values.sort_unstable_by(f32::total_cmp);
    let steps = values.array_windows().filter(|[low, high]| low < high);
    if steps.clone().count() < MOST_BINS {
        return steps.map(|&[low, high]| between(low, high)).collect();
    }
    let quantile = |k: usize| {
        let place = k * (values.len() - 1);
        between(values[place / MOST_BINS], values[place.div_ceil(MOST_BINS)])
    };
    (1..MOST_BINS).map(quantile).collect()
}

/// The midpoint, unless rounding would put `high` in the bin of `low`.
fn between(low: f32, high: f32) -> f32 {
    Some(low.midpoint(high)).filter(|&middle| middle < high).unwrap_or(low)
}

impl Binned {
    pub fn len(&self) -> usize {
        self.bins.len() / self.width
    }

    pub fn is_empty(&self) -> bool {
        self.bins.is_empty()
    }

    pub fn width(&self) -> usize {
        self.width
    }

    #[inline(always)]
    pub fn row(&self, row: usize) -> &[u8] {
        &self.bins[row * self.width..][..self.width]
    }

    /// Each row, followed by the same row of `right`.
    pub(crate) fn beside(&self, right: &Self) -> Self {
        let halves: Vec<_> = (0..self.len()).flat_map(|at| [self.row(at), right.row(at)]).collect();
        Self { width: self.width + right.width, bins: halves.concat() }
    }
}
