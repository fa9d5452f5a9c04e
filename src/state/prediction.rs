//! The chosen model's scores for the loaded data, kept current.

use std::sync::Arc;

use commensal_engine::jobs::Predict;
use commensal_engine::methods::{METHODS, Model};
use commensal_engine::run::Seed;
use commensal_engine::{Result, Scores};
use leptos::prelude::*;

use super::{Cache, Loaded, Outcome, Route, Session, Slot};
use crate::workers;

/// Starts the fragment's keys that hold a model's settings.
const SETTING: &str = "set.";

pub struct Scored {
    pub loaded: Arc<Loaded>,
    pub scores: Arc<Scores>,
}

#[derive(Clone, Copy)]
pub struct Prediction {
    /// An error if the link names a method or a setting that does not exist.
    pub model: Memo<Result<Model>>,
    pub seed: Memo<Seed>,
    pub slot: Slot<Scored>,
    recent: Cache<Scores>,
    route: Route,
    session: Session,
}

impl Prediction {
    pub(super) fn new() -> Self {
        let route = expect_context::<Route>();
        let prediction = Self {
            model: Memo::new(move |_| {
                let name = route.get("method").unwrap_or(METHODS[0].name.into());
                Model::new(&name)?.with_all(route.under(SETTING))
            }),
            seed: Memo::new(move |_| Seed(route.parse("seed"))),
            slot: Slot::new(),
            recent: expect_context(),
            route,
            session: expect_context(),
        };
        Effect::new(move || workers::choose_device(route.parse("device")));
        // Choosing a method elsewhere, to sweep it for one, should not set it running.
        let wanted = Memo::new(move |_| route.get("view").is_none_or(|view| view == "predict"));
        Effect::new(move |last: Option<Option<_>>| {
            let loaded = prediction.session.loaded.get().map(|loaded| Arc::as_ptr(&loaded));
            let inputs = Some((loaded, prediction.model.get(), prediction.seed.get()));
            match (last.flatten() == inputs, wanted.get()) {
                (true, _) => inputs,
                (false, true) => {
                    untrack(|| prediction.run());
                    inputs
                }
                (false, false) => {
                    prediction.slot.set(Outcome::Idle);
                    None
                }
            }
        });
        prediction
    }

    pub fn choose(self, model: &Model) {
        self.route.edit(|params| {
            params.retain(|key, _| !key.starts_with(SETTING));
            params.insert("method".into(), model.description().name.into());
            params
                .extend(model.changed().iter().map(|(k, v)| (format!("{SETTING}{k}"), v.clone())));
        });
    }

    pub fn run(self) {
        let Some(loaded) = self.session.loaded.get() else { return };
        let model = match self.model.get() {
            Ok(model) => model,
            Err(error) => return self.slot.set(Outcome::Failed(error.to_string())),
        };
        let title = format!("Ranking with {}", model.description().title);
        let job = Predict { dataset: loaded.dataset.clone(), model, seed: self.seed.get() };
        let key = job.key();
        if let Some(scores) = self.recent.get(key) {
            return self.slot.set(Outcome::Done(Arc::new(Scored { loaded, scores })));
        }
        self.slot.start(title, async move |listener| {
            let scores = self.recent.keep(key, workers::run(&job, listener).await?);
            Ok(Scored { loaded, scores })
        });
    }
}
