//! Scores in little more than a byte each. In full, they would take most of the first download.

use commensal_data::Links;
use serde::{Deserialize, Serialize};

use super::Prebuilt;
use crate::Scores;

/// Stands for the next of a column's exact scores. Lower codes are steps up from its least score.
const EXACT: u8 = u8::MAX;

#[derive(Serialize, Deserialize)]
pub struct Compact {
    columns: Vec<Column>,
    /// Laid out like [`Scores`], and apart from the floats, as they compress better so.
    #[serde(with = "serde_bytes")]
    codes: Vec<u8>,
}

#[derive(Serialize, Deserialize)]
struct Column {
    least: f32,
    step: f32,
    exact: Vec<f32>,
}

impl Compact {
    pub fn new(scores: &Scores, links: &Links) -> Self {
        let mut codes = Vec::with_capacity(scores.len());
        let columns = links.diseases().zip(scores.as_slice().chunks_exact(scores.nrows()));
        let columns = columns.map(|(disease, scores)| {
            let mut sorted = scores.to_vec();
            sorted.sort_unstable_by(f32::total_cmp);
            // However the known links fall, this many scores hold the best candidates.
            let kept = Prebuilt::EXACT_CANDIDATES + links.microbes_of(disease).len();
            let (least, cut) = (sorted[0], sorted[sorted.len().saturating_sub(kept)]);
            let step = (cut - least) / f32::from(EXACT);
            // Rounding down keeps the rest below the exact scores.
            let code = |score: f32| (((score - least) / step) as u8).min(EXACT - 1);
            codes.extend(scores.iter().map(|&score| if score < cut { code(score) } else { EXACT }));
            Column { least, step, exact: scores.iter().copied().filter(|&s| s >= cut).collect() }
        });
        Self { columns: columns.collect(), codes }
    }

    /// None if the parts do not fit each other.
    pub fn expand(&self) -> Option<Scores> {
        let microbes = self.codes.len().checked_div(self.columns.len()).filter(|&rows| rows > 0)?;
        let mut scores = Vec::with_capacity(self.codes.len());
        for (column, codes) in self.columns.iter().zip(self.codes.chunks_exact(microbes)) {
            let mut exact = column.exact.iter();
            for &code in codes {
                scores.push(match code {
                    EXACT => *exact.next()?,
                    steps => column.least + f32::from(steps) * column.step,
                });
            }
        }
        Some(Scores::from_vec(microbes, self.columns.len(), scores))
    }
}
