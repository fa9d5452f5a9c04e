//! Comparisons and sweeps. They go on running while another view is shown.

use std::sync::Arc;

use commensal_data::SourceFile;
use commensal_engine::evaluation::external::{ReadScores, is_score_file};
use commensal_engine::evaluation::{Entry, Evaluate, Evaluation, Plan, Protocol, Sweep};
use commensal_engine::methods::{METHODS, Model};
use commensal_engine::project::Finished;
use commensal_engine::run::Event;
use leptos::prelude::*;
use leptos::task::spawn_local;

use super::fetch::read;
use super::{Alerts, Loaded, Outcome, Prediction, Route, Session, Slot, Tone};
use crate::workers;

/// One evaluation, as it fills in.
#[derive(Clone, Copy)]
pub struct Trial {
    pub slot: Slot<()>,
    /// The folds that have finished, which outlive a cancelled job.
    pub shown: RwSignal<Option<Arc<Evaluation>>>,
}

impl Trial {
    fn new() -> Self {
        Self { slot: Slot::new(), shown: RwSignal::new(None) }
    }

    fn clear(self) {
        self.slot.set(Outcome::Idle);
        self.shown.set(None);
    }

    fn start(self, title: &str, job: Evaluate, sweep: Option<Sweep>, loaded: Arc<Loaded>) {
        self.clear();
        if let Some(evaluation) = loaded.results.read_untracked().evaluation(&job) {
            return self.shown.set(Some(evaluation));
        }
        self.slot.start(title, async move |listener| {
            let show_partial = |event| match event {
                Event::Partial(bytes) => self.shown.set(postcard::from_bytes(&bytes).ok()),
                event => listener(event),
            };
            let command = || Some(loaded.sources.to_evaluate(&job, sweep.as_ref()));
            let evaluation = workers::run(&job, &show_partial).await;
            let evaluation = evaluation.map_err(|error| error.or_run(command))?;
            let finished = Arc::new(evaluation);
            loaded.keep(Finished::measured(&job, sweep.as_ref(), finished.clone()));
            self.shown.set(Some(finished));
            Ok(())
        });
    }
}

#[derive(Clone, Copy)]
pub struct Evaluations {
    pub plan: Memo<Plan>,
    pub supplied_folds: RwSignal<Option<SourceFile>>,
    /// Other programs' scores, which hold only for this data and this plan.
    pub external: RwSignal<Vec<Entry>>,
    pub comparison: Trial,
    pub sweep: Trial,
    /// The grid behind `sweep`.
    pub swept: RwSignal<Option<Sweep>>,
    reading: Slot<Entry>,
    route: Route,
    session: Session,
    prediction: Prediction,
    alerts: Alerts,
}

impl Evaluations {
    pub(super) fn new() -> Self {
        let (route, prediction) = (expect_context::<Route>(), expect_context::<Prediction>());
        let supplied_folds = RwSignal::new(None);
        let this = Self {
            plan: Memo::new(move |_| Plan {
                split: route.parse("split"),
                folds: route.value("folds").unwrap_or(Plan::default().folds),
                first_folds: route.value("first-folds"),
                supplied: supplied_folds.get(),
                year: route.value("year"),
                seed: prediction.seed.get(),
            }),
            supplied_folds,
            external: RwSignal::default(),
            comparison: Trial::new(),
            sweep: Trial::new(),
            swept: RwSignal::new(None),
            reading: Slot::new(),
            route,
            session: expect_context(),
            prediction,
            alerts: expect_context(),
        };
        Effect::watch(
            move || this.session.loaded.get(),
            move |loaded, _, _| {
                let results = loaded.as_ref().map(|loaded| loaded.results.get_untracked());
                supplied_folds
                    .set(results.and_then(|own| own.evaluations().next()?.plan.supplied.clone()));
            },
            false,
        );
        Effect::new(move || {
            this.session.loaded.track();
            // Read, and not just tracked: a memo's first run counts as a change.
            this.plan.with(|_| ());
            this.comparison.clear();
            this.sweep.clear();
            untrack(|| this.show_kept());
            this.reading.set(Outcome::Idle);
            this.external.set(Vec::new());
        });
        Effect::new(move || match &*this.reading.outcome.read() {
            Outcome::Done(entry) => untrack(|| this.add(entry)),
            Outcome::Failed(cause) => {
                this.alerts.show(Tone::Error, format!("The scores were refused. {cause}"));
            }
            _ => {}
        });
        this
    }

    /// Shows the project's latest comparison and sweep under the current plan.
    pub fn show_kept(self) {
        let Some(loaded) = self.session.loaded.get() else { return };
        let (results, plan) = (loaded.results.get(), self.plan.get());
        for (trial, is_sweep) in [(self.comparison, false), (self.sweep, true)] {
            let mut all = results.evaluations();
            let kept = all.find(|kept| kept.plan == plan && kept.grid.is_some() == is_sweep);
            if let Some(kept) = kept.filter(|_| !trial.slot.is_running()) {
                trial.shown.set(Some(kept.evaluation.clone()));
                if is_sweep {
                    self.swept.set(kept.sweep());
                }
            }
        }
    }

    /// The names of the methods to compare; at first, the one that ranks.
    pub fn methods(self) -> Vec<&'static str> {
        let ranking = self.prediction.chosen().description().name;
        let chosen = self.route.get("methods").unwrap_or(ranking.into());
        METHODS
            .iter()
            .map(|m| m.name)
            .filter(|name| chosen.split(',').any(|c| c == *name))
            .collect()
    }

    pub fn has_years(self) -> bool {
        let loaded = self.session.loaded.get_untracked();
        loaded.is_some_and(|loaded| loaded.dataset.studies.iter().any(|study| study.year.is_some()))
    }

    pub fn protocol(self) -> Protocol {
        self.route.parse("protocol")
    }

    /// The model that ranks keeps its settings.
    pub fn compare(self) {
        let model = |name| match self.prediction.chosen() {
            chosen if chosen.description().name == name => chosen,
            _ => Model::new(name).unwrap_or_default(),
        };
        let own = self.methods().into_iter().map(|name| Entry::new(model(name), self.protocol()));
        self.start(
            self.comparison,
            "Comparing methods",
            own.chain(self.external.get()).collect(),
            None,
        );
    }

    pub fn run_sweep(self, sweep: Sweep) {
        self.start(
            self.sweep,
            "Sweeping settings",
            sweep.entries(self.protocol()),
            Some(sweep.clone()),
        );
        self.swept.set(Some(sweep));
    }

    fn start(self, trial: Trial, title: &str, entries: Vec<Entry>, sweep: Option<Sweep>) {
        if let Some(loaded) = self.session.loaded.get() {
            let job = Evaluate::new(loaded.dataset.clone(), self.plan.get(), entries);
            trial.start(title, job, sweep, loaded);
        }
    }

    pub fn supply_folds(self, file: gloo_file::File) {
        spawn_local(async move {
            match read(&file).await {
                Ok(file) => self.supplied_folds.set(Some(file)),
                Err(error) => self.alerts.show(Tone::Error, error),
            }
        });
    }

    /// Puts another program's scores on the leaderboard.
    pub fn open_scores(self, files: Vec<gloo_file::File>) {
        let Some(loaded) = self.session.loaded.get_untracked() else { return };
        let name = format!("scores {}", self.external.read_untracked().len() + 1);
        let (dataset, plan) = (loaded.dataset.clone(), self.plan.get_untracked());
        self.reading.start("Reading scores", async move |listener| {
            let files = files.iter().filter(|file| is_score_file(&file.name()));
            let files = futures::future::try_join_all(files.map(read)).await?;
            workers::run(&ReadScores { dataset, plan, name, files }, listener).await
        });
    }

    fn add(self, entry: &Entry) {
        self.external.write().push(entry.clone());
        self.route.go(&[("view", "evaluate"), ("task", "")]);
        self.compare();
    }
}
