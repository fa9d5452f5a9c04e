//! A ranking's scores, which show where it is steep and where it is nearly a tie.

use commensal_data::Dataset;

use super::canvas::{Canvas, LEADING};
use super::frame::Frame;
use super::{Figure, Pen, Scale};
use crate::ranking::Candidate;

const MOST_DRAWN: usize = 30;

/// For candidate microbes.
pub fn scores(dataset: &Dataset, ranked: &[Candidate]) -> Figure {
    let drawn = || ranked.iter().take(MOST_DRAWN).rev();
    let values: Vec<_> = drawn().map(|candidate| f64::from(candidate.score)).collect();
    let x = Scale::covering("Score", &values);
    let y = Scale::named("", drawn().map(|c| dataset[c.pair.microbe].name.clone()).collect());
    let mut canvas = Canvas::default();
    let frame = Frame::new(&mut canvas, &x, &y, LEADING * values.len() as f64, 0.0);
    frame.rule_across(&mut canvas);
    for (place, &score) in values.iter().enumerate() {
        canvas.dot(frame.place((score, place as f64)), Pen::numbered(0).colour);
    }
    let caption =
        "Candidates with nearly equal scores are in no firm order. A score is not a probability.";
    canvas.finish(frame.bottom(), format!("Scores of the top {}", values.len()), caption.into())
}
