//! Bounded nuclear norm regularisation (Yang et al., 2019), by alternating directions.

use commensal_compute::Precision;

use super::joint::Joint;
use crate::methods::Size;
use crate::run::{Context, Cost};
use crate::{Matrix, Result};

/// When a pass ends.
#[derive(Clone, Copy)]
pub struct Stop {
    pub rounds: usize,
    /// The most that the last round may change the estimate by, as a share of its norm.
    pub change: f32,
    /// The most that this share may differ from the round before's.
    pub drift: f32,
}

impl Stop {
    fn settled(&self, change: f32, previous: f32) -> bool {
        change <= self.change && (change - previous).abs() / previous.max(1.0) <= self.drift
    }
}

pub struct Bnnr {
    pub alpha: f32,
    pub beta: f32,
    pub passes: usize,
    pub stop: Stop,
}

impl Bnnr {
    pub fn cost(&self, size: Size, precision: Precision) -> Cost {
        Joint::cost(size, precision, 6.0, (self.passes * self.usual_shrinks()) as f64)
    }

    /// In one pass. A loose tolerance is met at once, and a tight one takes dozens of rounds.
    pub fn usual_shrinks(&self) -> usize {
        ((0.1 / self.stop.change).round() as usize).clamp(1, self.stop.rounds)
    }

    /// Refines a link block within [0, 1].
    pub fn complete(
        &self,
        joint: &mut Joint,
        mut block: Matrix,
        context: &Context,
    ) -> Result<Matrix> {
        for pass in 0..self.passes {
            context.stage("Refining the scores (BNNR)", pass, self.passes);
            let bounded = self.pass(joint, &joint.with_links(&block), &|_| {})?;
            block = joint.link_block(&bounded);
        }
        Ok(block)
    }

    /// Completes a compact joint matrix.
    pub fn pass(
        &self,
        joint: &mut Joint,
        target: &Matrix,
        on_round: &dyn Fn(usize),
    ) -> Result<Matrix> {
        let Self { alpha, beta, stop, .. } = *self;
        let [mut low_rank, mut multiplier, mut bounded] = [(); 3].map(|()| target.clone());
        let mut change = 1.0;
        for round in 0..stop.rounds {
            on_round(round);
            bounded = low_rank.zip_zip_map(&multiplier, target, |x, lambda, t| {
                let pulled = x + (lambda + alpha * t) / beta;
                let kept = if t == 0.0 { 1.0 } else { beta / (alpha + beta) };
                (pulled * kept).clamp(0.0, 1.0)
            });
            let mut updated = bounded.zip_map(&multiplier, |w, lambda| w - lambda / beta);
            let size = joint.norm(&low_rank).max(f32::MIN_POSITIVE);

            // The last round's shrink only decides that it is the last. It moves each eigenvalue
            // by 1/β at most, which is often too little to change that decision.
            let unshrunk = joint.norm(&(&updated - &low_rank)) / size;
            let slack = joint.full_order().sqrt() / beta / size;
            if stop.settled((unshrunk - slack).max(0.0), change)
                && stop.settled(unshrunk + slack, change)
            {
                break;
            }

            joint.shrink(&mut updated, 1.0 / beta)?;
            multiplier.zip_zip_apply(&updated, &bounded, |lambda, x, w| *lambda += beta * (x - w));
            let previous = change;
            change = joint.norm(&(&updated - &low_rank)) / size;
            low_rank = updated;
            if stop.settled(change, previous) {
                break;
            }
        }
        Ok(bounded)
    }
}
