//! How often a candidate at some rank turned out to be a held-out link.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::Evaluation;
use super::tally::Tally;

/// A range of whole numbers, with both ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Band {
    pub first: usize,
    pub last: Option<usize>,
}

/// Places among one disease's candidates.
pub const RANK_BANDS: [Band; 6] = bands([1, 6, 11, 21, 51, 101]);
/// A disease's number of training links.
pub const DEGREE_BANDS: [Band; 4] = bands([0, 5, 20, 100]);

const fn bands<const N: usize>(firsts: [usize; N]) -> [Band; N] {
    let mut bands = [Band { first: firsts[N - 1], last: None }; N];
    let mut index = 0;
    while index + 1 < N {
        bands[index] = Band { first: firsts[index], last: Some(firsts[index + 1] - 1) };
        index += 1;
    }
    bands
}

impl Band {
    /// Which of `bands` holds `value`.
    pub fn find(bands: &[Self], value: usize) -> usize {
        bands.iter().rposition(|band| band.first <= value).unwrap_or(0)
    }
}

impl fmt::Display for Band {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self.last {
            Some(last) => write!(formatter, "{}–{last}", self.first),
            None => write!(formatter, "{}+", self.first),
        }
    }
}

/// One rank band, pooled over diseases and folds. It is not the chance of confirmation.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct HitRate {
    /// The share of the band's candidates that are held-out links.
    pub rate: f64,
    /// The same share for a random order.
    pub chance: f64,
    pub candidates: usize,
}

/// By degree band, then by rank band.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Hits(pub [[Count; RANK_BANDS.len()]; DEGREE_BANDS.len()]);

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Count {
    pub candidates: usize,
    pub hits: f64,
    pub by_chance: f64,
}

impl Hits {
    /// Adds the ranking of a disease with `degree` training links.
    pub(super) fn add(&mut self, degree: usize, ranking: &Tally) {
        let all = ranking.len();
        for (count, band) in self.0[Band::find(&DEGREE_BANDS, degree)].iter_mut().zip(RANK_BANDS) {
            let (before, last) = (band.first - 1, band.last.unwrap_or(all).min(all));
            if before < last {
                count.candidates += last - before;
                count.hits +=
                    ranking.found_in_top(last as f64) - ranking.found_in_top(before as f64);
                count.by_chance += (last - before) as f64 * ranking.positives as f64 / all as f64;
            }
        }
    }
}

impl Evaluation {
    /// `rank` indexes [`RANK_BANDS`], and `degree` [`DEGREE_BANDS`] (None for all diseases).
    /// None where no candidate falls in those bands.
    pub fn hit_rate(&self, row: usize, rank: usize, degree: Option<usize>) -> Option<HitRate> {
        let degrees = degree.map_or(0..DEGREE_BANDS.len(), |band| band..band + 1);
        let mut sum = Count::default();
        for by_rank in self.rows[row].finished().flat_map(|fold| &fold.hits.0[degrees.clone()]) {
            sum.candidates += by_rank[rank].candidates;
            sum.hits += by_rank[rank].hits;
            sum.by_chance += by_rank[rank].by_chance;
        }
        let Count { candidates, hits, by_chance } = sum;
        let share = |count| count / candidates as f64;
        (candidates > 0).then(|| HitRate {
            rate: share(hits),
            chance: share(by_chance),
            candidates,
        })
    }
}
