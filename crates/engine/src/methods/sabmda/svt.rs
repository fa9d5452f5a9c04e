//! Singular value thresholding: from Z = 0, repeat X = shrink(Z, τ) and Z += δ Ω⊙(M - X).
//!
//! That is Euler's method on the flow Z' = Ω⊙(M - shrink(Z, τ)), up to the time δ(n - 1). Each
//! step costs an eigendecomposition, so short steps are replaced by a few long, implicit ones.

use commensal_compute::Precision;

use super::joint::Joint;
use crate::methods::Size;
use crate::run::{Context, Cost};
use crate::{Matrix, Result};

const STAGE: &str = "Completing the matrix (SVT)";

pub struct Svt {
    pub tau: f32,
    pub delta: f32,
    pub steps: usize,
    pub exact: bool,
}

impl Svt {
    /// The logistic function of the completed link block.
    pub fn complete(&self, joint: &mut Joint, links: &Matrix, context: &Context) -> Result<Matrix> {
        let binary = links.iter().all(|&link| link == 0.0 || link == 1.0);
        let estimate = match self.long_steps(joint.order(), binary) {
            Some(steps) => self.implicit(joint, links, steps, context)?,
            None => self.every_step(joint, links, context)?,
        };
        Ok(joint.link_block(&estimate).map(|x| 1.0 / (1.0 + (-x).exp())))
    }

    /// `binary` says whether it completes links, or another stage's scores.
    pub fn cost(&self, size: Size, binary: bool) -> Cost {
        let steps = self.long_steps(size.grouped().nodes() as usize, binary).unwrap_or(self.steps);
        Joint::cost(size, self.precision(), 7.0, steps as f64)
    }

    pub fn precision(&self) -> Precision {
        if self.exact { Precision::Double } else { Precision::Single }
    }

    fn duration(&self) -> f32 {
        self.delta * (self.steps - 1) as f32
    }

    /// How many long steps keep every score within 0.001, if that saves work.
    fn long_steps(&self, order: usize, binary: bool) -> Option<usize> {
        // An eigenvalue λ of M passes the threshold near the time τ/λ, and the flow bends there.
        // Errors grow with the size of those that pass at the end.
        let latest = self.tau / self.duration();
        // Euler's own error stays small only with short steps, well after the flow's fast start.
        let follows_the_flow =
            self.delta <= 0.1 && self.duration() >= 15.0 && self.delta * latest <= 0.04;
        let needed = (self.duration() / 2.5).ceil().max(20.0) * (latest / 0.2).max(1.0);
        // Partly observed entries lean on the forecast, which is only of the first order.
        let needed = if binary { needed } else { 2.0 * needed };
        // Few eigenvalues make the flow rougher, but they also make steps cheap.
        let steps = (needed * (600.0 / order as f32).max(1.0)) as usize;
        (!self.exact && follows_the_flow && steps < self.steps).then_some(steps)
    }

    fn every_step(&self, joint: &mut Joint, links: &Matrix, context: &Context) -> Result<Matrix> {
        let (target, observed) = (joint.with_links(links), joint.observed(links));
        let mut multiplier = target.map(|_| 0.0);
        let mut estimate = multiplier.clone();
        for step in 1..self.steps {
            context.stage(STAGE, step, self.steps);
            estimate.zip_zip_apply(&target, &observed, |x, m, seen| *x = seen * (m - *x));
            multiplier.zip_apply(&estimate, |z, residual| *z += self.delta * residual);
            estimate.copy_from(&multiplier);
            joint.shrink(&mut estimate, self.tau)?;
        }
        Ok(estimate)
    }

    /// The second-order backward difference formula, on steps that shorten towards the end.
    ///
    /// A step solves Z + g·shrink(Z, τ) = R, whose solution has shrink(Z, τ) = shrink(R, τ)/(1 + g).
    /// That holds where Ω is 1. Elsewhere R adds g(1 - Ω) times a forecast of X to make up the
    /// difference, less what the last solution strayed from Z by.
    fn implicit(
        &self,
        joint: &mut Joint,
        links: &Matrix,
        steps: usize,
        context: &Context,
    ) -> Result<Matrix> {
        const GRADING: f32 = 1.3;
        /// The share of X's last change that the forecast repeats. All of it would be unstable.
        const TREND: f32 = 0.3;

        let (target, observed) = (joint.with_links(links), joint.observed(links));
        let [mut multiplier, mut advance, mut stray, mut estimate, mut older_estimate] =
            [(); 5].map(|()| target.map(|_| 0.0));
        let left = |step: usize| self.duration() * (1.0 - step as f32 / steps as f32).powf(GRADING);
        let mut previous_length = f32::INFINITY;
        for step in 0..steps {
            context.stage(STAGE, step, steps);
            let length = left(step) - left(step + 1);
            let ratio = length / std::mem::replace(&mut previous_length, length);
            let gain = length * (1.0 + ratio) / (1.0 + 2.0 * ratio);
            let momentum = ratio * ratio / (1.0 + 2.0 * ratio);

            // Z's advance, but for the term in the new X.
            advance.zip_zip_apply(&target, &observed, |dz, m, seen| {
                *dz = momentum * *dz + gain * seen * m;
            });
            // The older X becomes the forecast, then R, then the new X.
            older_estimate.zip_zip_apply(&estimate, &observed, |older, x, seen| {
                *older = gain * (1.0 - seen) * (x + TREND * ratio * (x - *older));
            });
            std::mem::swap(&mut estimate, &mut older_estimate);
            stray.zip_apply(&estimate, |stray, forecast| *stray = forecast - *stray);
            estimate.copy_from(&stray);
            estimate.zip_zip_apply(&multiplier, &advance, |r, z, dz| *r += z + dz);
            joint.shrink(&mut estimate, self.tau)?;
            estimate *= 1.0 / (1.0 + gain);

            stray.zip_zip_apply(&estimate, &observed, |e, x, seen| *e -= gain * (1.0 - seen) * x);
            advance.zip_zip_apply(&estimate, &observed, |dz, x, seen| *dz -= gain * seen * x);
            multiplier += &advance;
        }
        Ok(estimate)
    }
}
