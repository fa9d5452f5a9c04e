//! The cross-validated hit rates of the ranking on show.

use std::sync::Arc;

use commensal_engine::methods::Model;
use commensal_engine::project::Finished;
use commensal_engine::worth::{HitRates, Worth};
use leptos::prelude::*;

use super::{Cache, Loaded, Outcome, Prediction, Scored, Session, Slot};
use crate::workers;

/// Up to this many pairs, the default model is cross-validated without being asked.
const MOST_PAIRS_UNASKED: usize = 500_000;

#[derive(Clone, Copy)]
pub struct Worths {
    pub slot: Slot<HitRates>,
    recent: Cache<HitRates>,
    prediction: Prediction,
    session: Session,
}

impl Worths {
    pub(super) fn new() -> Self {
        let this = Self {
            slot: Slot::new(),
            recent: expect_context(),
            prediction: expect_context(),
            session: expect_context(),
        };
        Effect::new(move || this.find(is_quick));
        this
    }

    pub fn measure(self) {
        self.find(|_| true);
    }

    /// What measures the hit rates of these scores.
    pub fn job(self, loaded: &Loaded, scored: &Scored) -> Worth {
        let (dataset, seed) = (loaded.dataset.clone(), self.prediction.seed.get_untracked());
        Worth::new(dataset, scored.model.clone(), seed, scored.new.is_some())
    }

    fn find(self, may_run: fn(&Scored) -> bool) {
        let Some(loaded) = self.session.loaded.get() else { return };
        let Some(scored) = self.prediction.scored(&loaded) else {
            return self.slot.set(Outcome::Idle);
        };
        let (job, may_run) = (self.job(&loaded, &scored), may_run(&scored));
        let kept = loaded.results.read_untracked().hit_rates(&job);
        let measured = loaded.measured(&job);
        match kept.or_else(|| self.recent.get(job.key())) {
            Some(rates) => self.slot.set(Outcome::Done(rates)),
            None if may_run || measured.is_some() => {
                self.slot.start("Measuring hit rates", async move |listener| {
                    let rates = match measured {
                        Some(evaluation) => HitRates::new(&evaluation),
                        None => workers::run(&job, listener).await?,
                    };
                    let rates = self.recent.keep(job.key(), rates);
                    loaded.keep(Finished::rated(&job, rates.clone()));
                    Ok(Arc::unwrap_or_clone(rates))
                })
            }
            None => self.slot.set(Outcome::Idle),
        }
    }
}

fn is_quick(scored: &Scored) -> bool {
    scored.model == Model::default() && scored.predicted.scores.len() <= MOST_PAIRS_UNASKED
}
