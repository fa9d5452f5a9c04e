//! A ranking of positives and negatives, reduced to what every metric needs.
//!
//! Only the few positives are sorted. Each negative is counted where it falls among them.

use super::Curve;

/// Segments in a thinned curve.
const SEGMENTS: usize = 100;
/// Negatives that are looked up together.
const BATCH: usize = 16;

pub(super) struct Tally {
    /// One for each distinct score of a positive, highest first.
    levels: Vec<Level>,
    pub positives: usize,
    pub negatives: usize,
}

#[derive(Clone, Copy, Default)]
struct Level {
    above: Counts,
    tied: Counts,
}

#[derive(Clone, Copy, Default)]
struct Counts {
    positives: f64,
    negatives: f64,
}

/// What is called positive at some threshold. Ties that straddle it count in part.
#[derive(Clone, Copy)]
pub(super) struct Calls {
    pub accuracy: f64,
    pub precision: f64,
    pub recall: f64,
    pub f1: f64,
}

impl Counts {
    fn all(self) -> f64 {
        self.positives + self.negatives
    }

    fn precision(self) -> f64 {
        self.positives / self.all()
    }
}

impl Level {
    /// This level and everything above it.
    fn reached(&self) -> Counts {
        Counts {
            positives: self.above.positives + self.tied.positives,
            negatives: self.above.negatives + self.tied.negatives,
        }
    }
}

impl Tally {
    /// Scores must be finite. The metrics need a positive, and the AUCs a negative too.
    pub fn new(positives: &[f32], negatives: &[f32]) -> Self {
        let mut sorted = positives.to_vec();
        sorted.sort_unstable_by(|a, b| b.total_cmp(a));
        let (scores, sizes): (Vec<_>, Vec<_>) =
            sorted.chunk_by(|a, b| a == b).map(|tied| (tied[0], tied.len())).unzip();

        // For each level, the negatives between it and the last, and those tied with it.
        let mut slots = vec![[0_u32; 2]; scores.len() + 1];
        for batch in negatives.chunks(BATCH) {
            for (negative, level) in batch.iter().zip(count_higher(&scores, batch)) {
                slots[level][usize::from(scores.get(level) == Some(negative))] += 1;
            }
        }
        let mut above = Counts::default();
        let levels = sizes.into_iter().zip(slots).map(|(size, [between, tied])| {
            above.negatives += f64::from(between);
            let tied = Counts { positives: size as f64, negatives: tied.into() };
            let level = Level { above, tied };
            above = level.reached();
            level
        });
        Self { levels: levels.collect(), positives: positives.len(), negatives: negatives.len() }
    }

    pub fn len(&self) -> usize {
        self.positives + self.negatives
    }

    pub fn auc(&self) -> f64 {
        let outranking = |level: &Level| level.above.negatives + level.tied.negatives / 2.0;
        1.0 - self.mean_over_positives(outranking) / self.negatives as f64
    }

    pub fn average_precision(&self) -> f64 {
        self.mean_over_positives(|level| level.reached().precision())
    }

    /// The positives in the first `places`. Tied scores share the places that they span.
    pub fn found_in_top(&self, places: f64) -> f64 {
        let inside =
            |level: &Level| ((places - level.above.all()) / level.tied.all()).clamp(0.0, 1.0);
        self.levels.iter().map(|level| level.tied.positives * inside(level)).sum()
    }

    pub fn calls_of_top_half(&self) -> Calls {
        let half = self.len() as f64 / 2.0;
        let positives = self.found_in_top(half);
        self.calls(Counts { positives, negatives: half - positives })
    }

    /// At the threshold with the best F1; the highest, if several are as good.
    pub fn best_calls(&self) -> Calls {
        let calls = self.levels.iter().map(|level| self.calls(level.reached()));
        calls.rev().max_by(|a, b| a.f1.total_cmp(&b.f1)).expect("the tally has a positive")
    }

    /// From the origin. Points crowd towards low false positive rates, where the curve is steep.
    pub fn roc(&self) -> Curve {
        let found = |rate: f64| {
            let negatives = rate * self.negatives as f64;
            let passed =
                self.levels.partition_point(|level| level.reached().negatives <= negatives);
            self.levels.get(passed).map_or(1.0, |Level { above, tied }| {
                let share = (negatives - above.negatives).max(0.0) / tied.negatives.max(1.0);
                (above.positives + share * tied.positives) / self.positives as f64
            })
        };
        let points = steps().map(|step| step * step).map(|rate| (rate as f32, found(rate) as f32));
        [(0.0, 0.0)].into_iter().chain(points).collect()
    }

    /// The steps under which the area is the average precision.
    pub fn precision_recall(&self) -> Curve {
        let precision = |recall: f64| {
            let positives = recall * self.positives as f64;
            let level = self.levels.partition_point(|level| level.reached().positives < positives);
            self.levels[level].reached().precision()
        };
        steps().map(|recall| (recall as f32, precision(recall) as f32)).collect()
    }

    fn mean_over_positives(&self, value: impl Fn(&Level) -> f64) -> f64 {
        let sum: f64 = self.levels.iter().map(|level| level.tied.positives * value(level)).sum();
        sum / self.positives as f64
    }

    fn calls(&self, called: Counts) -> Calls {
        let (positives, negatives) = (self.positives as f64, self.negatives as f64);
        Calls {
            accuracy: (called.positives + negatives - called.negatives) / (positives + negatives),
            precision: called.precision(),
            recall: called.positives / positives,
            f1: 2.0 * called.positives / (called.all() + positives),
        }
    }
}

/// For each of `batch`, how many of the descending `scores` are higher. One binary search waits on
/// each of its own reads, so they advance in step.
fn count_higher(scores: &[f32], batch: &[f32]) -> [usize; BATCH] {
    let (mut counts, mut span) = ([0; BATCH], scores.len() + 1);
    while span > 1 {
        let half = span / 2;
        for (count, &own) in counts.iter_mut().zip(batch) {
            *count += std::hint::select_unpredictable(scores[*count + half - 1] > own, half, 0);
        }
        span -= half;
    }
    counts
}

fn steps() -> impl Iterator<Item = f64> {
    (0..=SEGMENTS).map(|step| step as f64 / SEGMENTS as f64)
}
