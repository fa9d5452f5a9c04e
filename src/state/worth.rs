//! The cross-validated hit rates of the ranking on show.

use std::sync::Arc;

use commensal_engine::evaluation::Split;
use commensal_engine::methods::Model;
use commensal_engine::project::Finished;
use commensal_engine::worth::{HitRates, Worth};
use leptos::prelude::*;

use super::{Cache, Outcome, Prediction, Scored, Session, Slot};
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
        Effect::new(move || {
            let scored = this.prediction.slot.done();
            untrack(|| match scored {
                Some(scored) => this.find(&scored, is_quick(&scored)),
                None => this.slot.set(Outcome::Idle),
            });
        });
        this
    }

    pub fn measure(self) {
        if let Some(scored) = self.prediction.slot.done() {
            self.find(&scored, true);
        }
    }

    fn find(self, scored: &Scored, may_run: bool) {
        let Some(loaded) = self.session.loaded.get() else { return };
        let job = Worth {
            dataset: loaded.dataset.clone(),
            model: scored.model.clone(),
            seed: self.prediction.seed.get(),
            split: if scored.new.is_some() { Split::Diseases } else { Split::Links },
        };
        let kept = loaded.results.read_untracked().hit_rates(&job);
        match kept.or_else(|| self.recent.get(job.key())) {
            Some(rates) => self.slot.set(Outcome::Done(rates)),
            None if may_run => self.slot.start("Measuring hit rates", async move |listener| {
                let rates = self.recent.keep(job.key(), workers::run(&job, listener).await?);
                loaded.keep(Finished::rated(&job, rates.clone()));
                Ok(Arc::unwrap_or_clone(rates))
            }),
            None => self.slot.set(Outcome::Idle),
        }
    }
}

fn is_quick(scored: &Scored) -> bool {
    scored.model == Model::default() && scored.predicted.scores.len() <= MOST_PAIRS_UNASKED
}
