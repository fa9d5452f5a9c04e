//! Scores in little more than a byte each. In full, they would take most of the first download.

use commensal_data::Links;
use serde::{Deserialize, Serialize};

use super::Prebuilt;
use crate::Scores;

/// Stands for the next exact score. Lower codes are steps up from the disease's least score.
const EXACT: u8 = Prebuilt::STEPS;

/// Microbe by microbe, since similar microbes then repeat each other, which compresses well.
#[derive(Serialize, Deserialize)]
pub struct Compact {
    /// One for each disease.
    scales: Vec<Scale>,
    #[serde(with = "serde_bytes")]
    codes: Vec<u8>,
    exact: Vec<f32>,
}

/// The range of the scores that are rounded.
#[derive(Serialize, Deserialize)]
struct Scale {
    least: f32,
    cut: f32,
}

impl Scale {
    fn step(&self) -> f32 {
        (self.cut - self.least) / f32::from(Prebuilt::STEPS)
    }
}

impl Compact {
    pub fn new(scores: &Scores, links: &Links) -> Self {
        let scales = links.diseases().zip(scores.column_iter()).map(|(disease, column)| {
            let mut sorted: Vec<_> = column.iter().copied().collect();
            sorted.sort_unstable_by(f32::total_cmp);
            // However the known links fall, this many scores hold the best candidates.
            let kept = Prebuilt::EXACT_CANDIDATES + links.microbes_of(disease).len();
            Scale { least: sorted[0], cut: sorted[sorted.len().saturating_sub(kept)] }
        });
        let (scales, mut codes, mut exact) = (Vec::from_iter(scales), Vec::new(), Vec::new());
        for (&score, scale) in scores.transpose().iter().zip(scales.iter().cycle()) {
            if score < scale.cut {
                // Rounding down keeps these below the exact scores.
                codes.push((((score - scale.least) / scale.step()) as u8).min(EXACT - 1));
            } else {
                codes.push(EXACT);
                exact.push(score);
            }
        }
        Self { scales, codes, exact }
    }

    /// None if the parts do not fit each other.
    pub fn expand(&self) -> Option<Scores> {
        let (diseases, mut exact) = (self.scales.len(), self.exact.iter());
        let mut scores = Scores::zeros(self.codes.len().checked_div(diseases)?, diseases);
        for (microbe, codes) in self.codes.chunks_exact(diseases).enumerate() {
            for (disease, (&code, scale)) in codes.iter().zip(&self.scales).enumerate() {
                scores[(microbe, disease)] = match code {
                    EXACT => *exact.next()?,
                    steps => scale.least + f32::from(steps) * scale.step(),
                };
            }
        }
        Some(scores)
    }
}
