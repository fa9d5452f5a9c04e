//! Finds a node's split. The drawn features of each row are gathered side by side, so that one
//! vector instruction serves them all.

use std::hint::select_unpredictable;
use std::ops::Range;

use fearless_simd::Level;
use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus;

use super::lanes::{LANES, Lanes, count_left, extremes};
use super::tree::Test;
use super::{Criterion, Recipe, Splitter};
use crate::Binned;

/// Up to this many rows of the rarer class, trying their bins is cheaper than histograms.
const FEW: usize = 32;
/// Impurities are in fixed point, so that equal splits tie exactly. This is their 1.
const UNIT: f64 = 65536.0;

/// The children's impurity, then the lane, then the threshold: the least is the best, and a tie
/// goes to the feature that was drawn first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Candidate(u64);

impl Candidate {
    const NONE: Self = Self(u64::MAX);

    fn impurity(self) -> u64 {
        self.0 >> 16
    }

    fn lane(self) -> usize {
        usize::from((self.0 >> 8) as u8)
    }

    fn threshold(self) -> u8 {
        self.0 as u8
    }
}

/// Rates the splits of one node.
struct Judge<'a> {
    criterion: Criterion,
    n_log_n: &'a [u64],
    /// The node's rows of each class.
    totals: [usize; 2],
    least_leaf: usize,
}

impl Judge<'_> {
    /// `left` counts the rows of each class that go left.
    #[inline(always)]
    fn rate(&self, left: [u32; 2], lane: usize, threshold: u8) -> Candidate {
        let left = [left[0] as usize, left[1] as usize];
        let right = [self.totals[0] - left[0], self.totals[1] - left[1]];
        let entropy = |[a, b]: [usize; 2]| self.n_log_n[a + b] - self.n_log_n[a] - self.n_log_n[b];
        let gini = |[a, b]: [usize; 2]| {
            let (a, b) = (f64::from(a as u32), f64::from(b as u32));
            UNIT * a * b / (a + b).max(1.0)
        };
        let impurity = match self.criterion {
            Criterion::Entropy => entropy(left) + entropy(right),
            Criterion::Gini => (gini(left) + gini(right)) as u64,
        };
        let rating = impurity << 16 | (lane as u64) << 8;
        let allowed = (left[0] + left[1]).min(right[0] + right[1]) >= self.least_leaf;
        let candidate = Candidate(rating | u64::from(threshold));
        select_unpredictable(allowed, candidate, Candidate::NONE)
    }
}

pub(super) struct Search<'a> {
    rows: &'a Binned,
    recipe: &'a Recipe,
    level: Level,
    quota: usize,
    /// Every feature, shuffled further at each node.
    features: Vec<u16>,
    n_log_n: Vec<u64>,
    gathered: Vec<Lanes>,
    /// For each lane and bin, the rows of each class. All zero between uses.
    histograms: Vec<[[u32; 2]; 256]>,
}

impl<'a> Search<'a> {
    pub fn new(rows: &'a Binned, recipe: &'a Recipe) -> Self {
        let n_log_n = |n: usize| (n as f64 * (n.max(1) as f64).ln() * UNIT).round() as u64;
        Self {
            rows,
            recipe,
            level: Level::new(),
            quota: recipe.features.unwrap_or(rows.width().isqrt()).clamp(1, rows.width()),
            features: (0..rows.width()).map(|feature| feature as u16).collect(),
            n_log_n: (0..=rows.len()).map(n_log_n).collect(),
            gathered: vec![[0; LANES]; rows.len()],
            histograms: vec![[[0; 2]; 256]; LANES],
        }
    }

    /// The best split among a quota of features. If all of those are constant, drawing goes on
    /// until one varies. `classes` holds the node's row numbers.
    pub fn best(&mut self, classes: [&[u32]; 2], random: &mut Xoshiro256PlusPlus) -> Option<Test> {
        let (mut best, mut test) = (Candidate::NONE, None);
        let (mut drawn, mut varies) = (0, false);
        let width = self.features.len();
        while drawn < self.quota || (!varies && drawn < width) {
            let beyond_quota = drawn >= self.quota;
            let end = if beyond_quota { width } else { self.quota }.min(drawn + LANES);
            for at in drawn..end {
                self.features.swap(at, random.random_range(at as u32..width as u32) as usize);
            }
            let count = self.gather(classes, drawn, end);
            let [low, high] = extremes(self.level, &self.gathered[..count]);
            if let Some(first) = (0..end - drawn).find(|&lane| low[lane] < high[lane]) {
                varies = true;
                let lanes = first..if beyond_quota { first + 1 } else { end - drawn };
                let found = self.try_lanes(classes.map(<[u32]>::len), lanes, [low, high], random);
                if found.impurity() < best.impurity() {
                    best = found;
                    let threshold = match self.recipe.splitter {
                        Splitter::Best => midway(&self.gathered[..count], found),
                        Splitter::Random => found.threshold(),
                    };
                    test = Some(Test { feature: self.features[drawn + found.lane()], threshold });
                }
            }
            drawn = end;
        }
        test
    }

    /// Copies the features from `start` to `end` of the node's rows, and counts the rows.
    fn gather(&mut self, classes: [&[u32]; 2], start: usize, end: usize) -> usize {
        let mut count = 0;
        for members in classes {
            // Few enough rows to stay in the first cache while all their features are read.
            for members in members.chunks(32) {
                let gathered = &mut self.gathered[count..];
                for (group, features) in self.features[start..end].chunks(8).enumerate() {
                    let features: [usize; 8] =
                        std::array::from_fn(|at| features[at.min(features.len() - 1)].into());
                    for (lanes, &row) in gathered.iter_mut().zip(members) {
                        let row = self.rows.row(row as usize);
                        for at in 0..8 {
                            lanes[group % 4 * 8 + at] = row[features[at]];
                        }
                    }
                }
                count += members.len();
            }
        }
        count
    }

    fn try_lanes(
        &mut self,
        totals: [usize; 2],
        lanes: Range<usize>,
        [low, high]: [Lanes; 2],
        random: &mut Xoshiro256PlusPlus,
    ) -> Candidate {
        let least_leaf = self.recipe.least_leaf.max(1);
        let judge =
            Judge { criterion: self.recipe.criterion, n_log_n: &self.n_log_n, totals, least_leaf };
        let (negative, rest) = self.gathered.split_at(totals[0]);
        let classes = [negative, &rest[..totals[1]]];
        let rarer = classes[usize::from(totals[1] < totals[0])];
        let mut best = Candidate::NONE;
        if self.recipe.splitter == Splitter::Random {
            let mut thresholds = low;
            for lane in lanes.clone().filter(|&lane| low[lane] < high[lane]) {
                thresholds[lane] = random.random_range(low[lane]..high[lane]);
            }
            best = try_thresholds(self.level, classes, &thresholds, lanes, &judge);
        } else if rarer.len() <= FEW && least_leaf == 1 {
            // The best cut never lies between two rows of one class (Fayyad and Irani), so it is
            // just above or just below a row of the rarer one.
            for bins in rarer {
                for thresholds in [bins, &bins.map(|bin| bin.saturating_sub(1))] {
                    best = best.min(try_thresholds(
                        self.level,
                        classes,
                        thresholds,
                        lanes.clone(),
                        &judge,
                    ));
                }
            }
        } else {
            for (class, rows) in classes.into_iter().enumerate() {
                for bins in rows {
                    let histograms = &mut self.histograms[lanes.clone()];
                    for (histogram, &bin) in histograms.iter_mut().zip(&bins[lanes.clone()]) {
                        histogram[usize::from(bin)][class] += 1;
                    }
                }
            }
            let mut cuts = [([0; 2], 0); 256];
            for lane in lanes {
                let histogram = &mut self.histograms[lane];
                let count = drain(histogram, [low[lane], high[lane]], least_leaf > 1, &mut cuts);
                for &(left, threshold) in &cuts[..count] {
                    best = best.min(judge.rate(left, lane, threshold));
                }
            }
        }
        best
    }
}

/// The best of one threshold for each lane.
fn try_thresholds(
    level: Level,
    classes: [&[Lanes]; 2],
    thresholds: &Lanes,
    lanes: Range<usize>,
    judge: &Judge,
) -> Candidate {
    let [negative, positive] = count_left(level, classes, thresholds);
    let mut best = Candidate::NONE;
    for lane in lanes {
        best = best.min(judge.rate([negative[lane], positive[lane]], lane, thresholds[lane]));
    }
    best
}

/// Empties a histogram into the cuts worth rating, each with the rows to its left, and counts
/// them. Unless `every` is set, those between two bins of one and the same class are left out.
fn drain(
    histogram: &mut [[u32; 2]; 256],
    [low, high]: [u8; 2],
    every: bool,
    cuts: &mut [([u32; 2], u8); 256],
) -> usize {
    let (mut left, mut count, mut before) = ([0; 2], 0, 0);
    let forced = 3 * u32::from(every);
    let (low, high) = (usize::from(low), usize::from(high));
    for (bin, counts) in (low..).zip(&mut histogram[low..=high]) {
        let [negative, positive] = std::mem::take(counts);
        let present = u32::from(negative > 0) | u32::from(positive > 0) << 1;
        cuts[count % 256] = (left, (bin as u8).wrapping_sub(1));
        count += usize::from((present != 0) & (present | before | forced == 3));
        before = select_unpredictable(present != 0, present, before);
        left = [left[0] + negative, left[1] + positive];
    }
    count
}

/// The threshold halfway between the occupied bins on either side of a candidate's.
fn midway(rows: &[Lanes], candidate: Candidate) -> u8 {
    let (mut below, mut above) = (0, u8::MAX);
    for bins in rows {
        let bin = bins[candidate.lane() % LANES];
        let is_left = bin <= candidate.threshold();
        below = below.max(select_unpredictable(is_left, bin, 0));
        above = above.min(select_unpredictable(is_left, u8::MAX, bin));
    }
    below.midpoint(above)
}
