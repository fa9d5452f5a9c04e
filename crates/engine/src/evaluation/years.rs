//! The year split: what would have been known by the end of some year.

use commensal_data::{Dataset, Pair};

use super::Fold;
use crate::{Error, Result};

/// The share of the links that the year split aims to hold out, unless a year is given.
const LATER: f64 = 0.2;

/// When each link was first reported.
pub(super) struct Years {
    /// Sorted by pair. None where some report has no year, since that one may be the first.
    first: Vec<(Pair, Option<u16>)>,
    /// The last year of training.
    pub last: u16,
}

impl Years {
    pub fn new(dataset: &Dataset, wanted: Option<u16>) -> Result<Self> {
        let mut first: Vec<_> =
            dataset.evidence.iter().map(|e| (e.pair, dataset.study(e).year)).collect();
        first.sort_unstable();
        first.dedup_by_key(|(pair, _)| *pair);
        let mut years: Vec<_> = first.iter().filter_map(|&(_, year)| year).collect();
        years.sort_unstable();
        let (Some(&earliest), Some(&latest)) = (years.first(), years.last()) else {
            return Err(Error::Refused("the year split needs years, and the data has none".into()));
        };
        let later = |last| years.len() - years.partition_point(|&year| year <= last);
        let aim = (LATER * years.len() as f64) as usize;
        let nearest = (earliest..latest).min_by_key(|&year| later(year).abs_diff(aim));
        let last = wanted.or(nearest).unwrap_or(latest);
        let fault = match later(last) {
            0 => "no link was first reported after",
            all if all == first.len() => "no link had been reported by",
            _ => return Ok(Self { first, last }),
        };
        Err(Error::Refused(format!(
            "{fault} {last}; first reports run from {earliest} to {latest}"
        )))
    }

    pub fn fold(&self, notes: &mut Vec<String>) -> Fold {
        let later = self.first.iter().filter(|(_, year)| *year > Some(self.last));
        let held_out: Vec<_> = later.map(|&(pair, _)| pair).collect();
        let (count, last) = (held_out.len(), self.last);
        notes.push(format!("The links first reported after {last} are held out: {count} in all."));
        let undated = self.first.iter().filter(|(_, year)| year.is_none()).count();
        if undated > 0 {
            notes.push(format!("Links with an undated report stay in training: {undated} in all."));
        }
        Fold { held_out, negatives: Vec::new() }
    }
}
