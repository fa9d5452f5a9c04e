//! The chosen model's scores for the loaded data, kept current.

use std::sync::Arc;

use commensal_data::{Disease, DiseaseId, Links, NewDisease};
use commensal_engine::jobs::{Predict, RecomputeKernels};
use commensal_engine::methods::{METHODS, Model, Predicted};
use commensal_engine::prebuilt::Prebuilt;
use commensal_engine::project::{Finished, SETTING};
use commensal_engine::run::{Event, Seed};
use commensal_engine::{Error, Result, ranking};
use leptos::prelude::*;

use super::{Ask, Cache, Loaded, Outcome, Route, Session, Slot, Tab, find_terms};
use crate::workers;

pub struct Scored {
    /// What the model learnt from.
    pub loaded: Arc<Loaded>,
    pub model: Model,
    pub predicted: Arc<Predicted>,
    /// Only each disease's best scores are exact. [`Prediction::exact`] gives them all.
    pub is_preview: bool,
    /// A disease that was ranked for without links, and any that it had.
    pub new: Option<(DiseaseId, Option<Links>)>,
    /// Of the data that was open. For a new disease, `loaded` is derived from that.
    serial: u64,
}

#[derive(Clone, Copy)]
pub struct Prediction {
    /// An error if the link names a method or a setting that does not exist.
    pub model: Memo<Result<Model>>,
    pub seed: Memo<Seed>,
    pub slot: Slot<Scored>,
    /// Set once more is wanted than the top of a disease's ranking.
    pub needs_all: RwSignal<bool>,
    subject: Memo<Option<Subject>>,
    recent: Cache<Predicted>,
    route: Route,
    session: Session,
}

impl Prediction {
    pub(super) fn new() -> Self {
        let (route, session) = (expect_context::<Route>(), expect_context::<Session>());
        let prediction = Self {
            model: Memo::new(move |_| {
                let name = route.get("method").unwrap_or(METHODS[0].name.into());
                Model::new(&name)?.with_all(route.under(SETTING))
            }),
            seed: Memo::new(move |_| Seed(route.parse("seed"))),
            slot: Slot::new(),
            needs_all: RwSignal::new(false),
            subject: Memo::new(move |_| {
                let asked = route.ask() == Ask::New && route.tab() == Tab::Predict;
                session.loaded.get().filter(|_| asked).map(|loaded| Subject::named(route, &loaded))
            }),
            recent: expect_context(),
            route,
            session,
        };
        Effect::new(move || workers::choose_device(route.parse("device")));
        // Choosing a method elsewhere, to sweep it for one, should not set it running.
        let wanted = Memo::new(move |_| matches!(route.tab(), Tab::Predict | Tab::Explore));
        Effect::new(move |last: Option<Option<_>>| {
            let loaded = prediction.session.loaded.get().map(|loaded| loaded.serial);
            let inputs = Some((
                loaded,
                prediction.model.get(),
                prediction.seed.get(),
                prediction.subject.get(),
            ));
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
        Effect::new(move || {
            if wanted.get()
                && !prediction.preview_will_do()
                && prediction.slot.done().is_some_and(|scored| scored.is_preview)
            {
                untrack(|| prediction.run());
            }
        });
        // A link may open a candidate whose rank the preview has rounded.
        Effect::new(move || {
            if let Some(scored) = prediction.slot.done().filter(|scored| scored.is_preview)
                && let (scores, links) = (&scored.predicted.scores, &scored.loaded.links)
                && let Some(pair) = route.pair(&scored.loaded)
                && !links.contains(pair)
                && ranking::place(scores, links, pair) > Prebuilt::EXACT_CANDIDATES
            {
                prediction.needs_all.set(true);
            }
        });
        prediction
    }

    /// The default model stands in for one that does not exist.
    pub fn chosen(self) -> Model {
        self.model.get().unwrap_or_default()
    }

    /// The scores, if they are of this data. A view may be rebuilt before or after they change.
    pub fn scored(self, loaded: &Loaded) -> Option<Arc<Scored>> {
        self.slot.done().filter(|scored| scored.serial == loaded.serial)
    }

    fn preview_will_do(self) -> bool {
        let unset = |key| self.route.get(key).is_none();
        let plain =
            matches!(self.route.ask(), Ask::Disease | Ask::Taxa) && unset("order") && unset("rank");
        self.route.tab() == Tab::Predict && plain && !self.needs_all.get()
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
        let (subject, seed, serial) = (self.subject.get(), self.seed.get(), loaded.serial);
        let job = Predict { dataset: loaded.dataset.clone(), model: model.clone(), seed };
        let preview = || self.session.previews.get(job.key()).filter(|_| self.preview_will_do());
        let kept = loaded.results.read_untracked().scores(&job, None);
        let ready = kept.map(|exact| (exact, false)).or_else(|| Some((preview()?, true)));
        if let Some((predicted, is_preview)) = ready.filter(|_| subject.is_none()) {
            let scored = Scored { loaded, model, predicted, is_preview, new: None, serial };
            return self.slot.set(Outcome::Done(Arc::new(scored)));
        }
        let title = format!("Ranking with {}", model.description().title);
        self.slot.start(title, async move |listener| {
            let project = loaded.clone();
            let (loaded, new) = match subject {
                None => (loaded, None),
                Some(subject) => {
                    let NewDisease { mut dataset, disease, hidden } =
                        subject.within(&loaded).await?;
                    if let Some(job) = RecomputeKernels::new(&loaded.dataset, &dataset) {
                        dataset = workers::run(&job, listener).await?;
                    }
                    (Loaded::derived(dataset), Some((disease, hidden)))
                }
            };
            let job = Predict { dataset: loaded.dataset.clone(), ..job };
            let disease = new.as_ref().map(|(disease, _)| &loaded.dataset[*disease]);
            let predicted = self.predict_for(Some(project), &job, disease, listener).await?;
            Ok(Scored { loaded, model, predicted, is_preview: false, new, serial })
        });
    }

    /// Every score of a ranking that may be a preview.
    pub async fn exact(self, scored: &Scored, listener: &dyn Fn(Event)) -> Result<Arc<Predicted>> {
        if !scored.is_preview {
            return Ok(scored.predicted.clone());
        }
        let (dataset, model) = (scored.loaded.dataset.clone(), scored.model.clone());
        self.predict(&Predict { dataset, model, seed: self.seed.get_untracked() }, listener).await
    }

    /// From the project or the recent results, or else from a worker.
    pub async fn predict(self, job: &Predict, listener: &dyn Fn(Event)) -> Result<Arc<Predicted>> {
        let open = self.session.loaded.get_untracked();
        let project = open.filter(|open| Arc::ptr_eq(&open.dataset, &job.dataset));
        self.predict_for(project, job, None, listener).await
    }

    async fn predict_for(
        self,
        project: Option<Arc<Loaded>>,
        job: &Predict,
        new: Option<&Disease>,
        listener: &dyn Fn(Event),
    ) -> Result<Arc<Predicted>> {
        let kept = project.as_ref().and_then(|own| own.results.read_untracked().scores(job, new));
        if let Some(predicted) = kept {
            return Ok(predicted);
        }
        let key = job.key();
        let command = || Some(project.as_ref()?.sources.to_predict(&job.model, job.seed, new));
        let predicted = match self.recent.get(key) {
            Some(predicted) => predicted,
            None => {
                let predicted = workers::run(job, listener).await;
                self.recent.keep(key, predicted.map_err(|error| error.or_run(command))?)
            }
        };
        project.inspect(|own| own.keep(Finished::ranked(job, new, predicted.clone())));
        Ok(predicted)
    }
}

/// A disease that is ranked for without any link.
#[derive(Clone, PartialEq)]
enum Subject {
    Hidden(DiseaseId),
    Term(String),
}

impl Subject {
    fn named(route: Route, loaded: &Loaded) -> Self {
        route.term().map_or_else(|| Self::Hidden(route.disease_or_first(loaded)), Self::Term)
    }

    async fn within(self, loaded: &Loaded) -> Result<NewDisease> {
        match self {
            Self::Hidden(disease) => Ok(NewDisease::hiding(&loaded.dataset, disease)),
            Self::Term(id) => {
                let term = find_terms(id.clone()).await?.into_iter().find(|term| term.id == id);
                let absent = || Error::Refused(format!("the Disease Ontology has no term {id:?}"));
                Ok(NewDisease::of_term(&loaded.dataset, term.ok_or_else(absent)?))
            }
        }
    }
}
