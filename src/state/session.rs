//! The loaded data. It changes only once an import has succeeded.

use std::sync::{Arc, Weak};

use commensal_data::SourceFile;
use commensal_data::import::{Options, Question};
use commensal_engine::jobs::{Assets, Import};
use commensal_engine::methods::Predicted;
use commensal_engine::prebuilt::Prebuilt;
use commensal_engine::project::{Data, Project, ReadProject};
use commensal_engine::run::Event;
use commensal_engine::worth::HitRates;
use commensal_engine::{Error, Result};
use futures::future::{LocalBoxFuture, try_join, try_join_all};
use leptos::prelude::*;

use super::store::Record;
use super::{Alerts, Cache, Loaded, Outcome, PublicSource, Slot, Sources, Tone, fetch};
use crate::workers;

/// What files are read for.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Data,
    /// To mark the candidates that they list. No method sees them.
    Check,
}

/// Where the loading of data has got to.
pub enum Step {
    /// The user must say whether these replace the data or add to it.
    /// They may be a public source, by its name.
    Arrived(Vec<SourceFile>, Option<&'static str>),
    /// The user must say how to read one of these.
    Unclear(Sources, Question, Purpose),
    Loaded(Arc<Loaded>, Purpose),
    Opened(Box<Opened>),
}

pub struct Opened {
    pub(super) project: Project,
    pub(super) notes: Vec<String>,
    /// Set if it came from this browser's store. An empty view leaves the address as it is.
    pub(super) record: Option<Record>,
}

#[derive(Clone, Copy)]
pub struct Session {
    pub loaded: RwSignal<Option<Arc<Loaded>>>,
    pub loading: Slot<Step>,
    /// The source that candidates are checked against.
    pub other: RwSignal<Option<Arc<Loaded>>>,
    /// The example's prebuilt ranking, in which only each disease's best scores are exact.
    pub(super) previews: Cache<Predicted>,
    hit_rates: Cache<HitRates>,
    /// What the data is being read from, while that job lives.
    pending: StoredValue<Weak<Sources>>,
}

impl Session {
    pub(super) fn new() -> Self {
        let session = Self {
            loaded: RwSignal::new(None),
            loading: Slot::new(),
            other: RwSignal::new(None),
            previews: Cache::new(),
            hit_rates: expect_context(),
            pending: StoredValue::default(),
        };
        let alerts = expect_context::<Alerts>();
        Effect::new(move || match &*session.loading.outcome.read() {
            Outcome::Done(step) if let Step::Loaded(loaded, purpose) = &**step => {
                // Why the example stands in for a link's data must stay on screen.
                if let Some(earlier) = session.loaded.get_untracked() {
                    alerts.clear();
                    if loaded.supersedes(&earlier) {
                        loaded.id.set(earlier.id.get_untracked());
                    }
                }
                loaded.report.notes.iter().for_each(|note| alerts.show(Tone::Note, note));
                let target = if *purpose == Purpose::Data { session.loaded } else { session.other };
                target.set(Some(loaded.clone()));
            }
            Outcome::Failed(cause) => {
                let has_data = session.loaded.read_untracked().is_some();
                let state = if has_data { "The data is unchanged: " } else { "" };
                alerts.show(Tone::Error, format!("{state}{cause}"));
            }
            _ => {}
        });
        session.keep_other_in_step();
        session
    }

    /// Reads the other source again when the data comes to be read in another way.
    fn keep_other_in_step(self) {
        let again = Slot::<Step>::new();
        Effect::new(move || {
            self.loaded.track();
            let options = self.other_options();
            let Some(other) = self.other.get().filter(|other| other.sources.options != options)
            else {
                return again.set(Outcome::Idle);
            };
            let sources = Sources { options, ..other.sources.clone() };
            again.start("Loading the other source", async move |listener| {
                import(sources, Purpose::Check, listener).await
            });
        });
        let alerts = expect_context::<Alerts>();
        Effect::new(move || match &*again.outcome.read() {
            Outcome::Idle | Outcome::Running => {}
            Outcome::Done(step) if let Step::Loaded(other, _) = &**step => {
                self.other.set(Some(other.clone()));
            }
            _ => {
                self.other.set(None);
                alerts.show(Tone::Note, "The other source was not read again, so it is closed.");
            }
        });
    }

    pub fn open_example(self) {
        let sources = Sources { example: true, ..self.sources().emptied() };
        self.loading
            .start("Loading the example", async move |listener| self.read(sources, listener).await);
    }

    /// The example as it comes needs no worker, unless its prebuilt file is missing or damaged.
    pub(super) async fn read(self, sources: Sources, listener: &dyn Fn(Event)) -> Result<Step> {
        if sources.is_plain_example()
            && let Ok(file) = fetch::asset(Prebuilt::FILE).await
            && let Ok(prebuilt) = Prebuilt::unpack(&file.bytes)
        {
            let Prebuilt { imported, key, predicted, worth_key, hit_rates } = prebuilt;
            self.previews.keep(key, predicted);
            self.hit_rates.keep(worth_key, hit_rates);
            return Ok(Step::Loaded(Loaded::new(Data::new(sources, imported)), Purpose::Data));
        }
        import(sources, Purpose::Data, listener).await
    }

    pub fn open(self, files: Vec<gloo_file::File>) {
        let files = async move { try_join_all(files.iter().map(fetch::read)).await };
        self.receive("Opening files", None, Box::pin(files));
    }

    pub fn open_public(self, source: &'static PublicSource) {
        self.receive("Downloading", Some(source.name), Box::pin(source.fetch()));
    }

    pub fn open_url(self, url: String) {
        let files = async move { Ok(vec![fetch::get(&url).await?]) };
        self.receive("Downloading", None, Box::pin(files));
    }

    fn receive(
        self,
        title: &str,
        public: Option<&'static str>,
        files: LocalBoxFuture<'static, Result<Vec<SourceFile>>>,
    ) {
        self.loading.start(title, async move |_| {
            let mut files = files.await?;
            match files.iter().find(|file| Project::is_one(file)) {
                None => Ok(Step::Arrived(files, public)),
                Some(_) if files.len() == 1 => read_project(files.remove(0), None).await,
                Some(file) => Err(fetch::refusal(&file.name, "a project must be opened alone")),
            }
        });
    }

    /// Answers [`Step::Arrived`].
    pub fn place(self, files: &[SourceFile], public: Option<&str>, replace: bool) {
        self.revise(|sources| {
            if replace {
                *sources = sources.emptied();
            }
            files.iter().for_each(|file| sources.add(file.clone()));
            if replace {
                sources.public = public.map(Into::into);
            }
        });
    }

    pub fn check_against(self, files: &[SourceFile]) {
        self.load(self.other_source(files), Purpose::Check);
    }

    pub fn open_to_check(self, files: Vec<gloo_file::File>) {
        self.loading.start("Loading the other source", async move |listener| {
            let files = try_join_all(files.iter().map(fetch::read)).await?;
            import(self.other_source(&files), Purpose::Check, listener).await
        });
    }

    /// Answers [`Step::Unclear`].
    pub fn answer(self, mut sources: Sources, question: &Question, answer: &str, purpose: Purpose) {
        for input in sources.inputs.iter_mut().filter(|input| input.file.name == question.file) {
            input.answers.insert(question.key.clone(), answer.into());
        }
        self.load(sources, purpose);
    }

    /// Reads the loaded files again, in another way.
    pub fn revise(self, change: impl FnOnce(&mut Sources)) {
        let mut sources = self.sources();
        change(&mut sources);
        self.load(sources, Purpose::Data);
    }

    /// Changes an option, on top of any change that is still loading.
    pub fn adjust(self, change: impl FnOnce(&mut Options)) {
        let pending = self.pending.read_value().upgrade();
        let mut sources = pending.map_or_else(|| self.sources(), Arc::unwrap_or_clone);
        change(&mut sources.options);
        self.load(sources, Purpose::Data);
    }

    fn load(self, sources: Sources, purpose: Purpose) {
        let sources = Arc::new(sources);
        if purpose == Purpose::Data {
            self.pending.set_value(Arc::downgrade(&sources));
        }
        self.loading.start("Loading data", async move |listener| {
            import(Sources::clone(&sources), purpose, listener).await
        });
    }

    fn sources(self) -> Sources {
        self.loaded.get_untracked().map(|now| now.sources.clone()).unwrap_or_default()
    }

    fn other_options(self) -> Options {
        let now = self.loaded.get_untracked();
        now.map(|now| now.sources.options.for_other_source()).unwrap_or_default()
    }

    fn other_source(self, files: &[SourceFile]) -> Sources {
        let mut other = Sources { options: self.other_options(), ..Sources::default() };
        files.iter().for_each(|file| other.add(file.clone()));
        other
    }
}

pub(super) async fn read_project(file: SourceFile, record: Option<Record>) -> Result<Step> {
    let (project, notes) = workers::run(&ReadProject(file), &|_| ()).await?;
    Ok(Step::Opened(Box::new(Opened { project, notes, record })))
}

async fn import(sources: Sources, purpose: Purpose, listener: &dyn Fn(Event)) -> Result<Step> {
    let Sources { example, inputs, options, public } = sources;
    // The example carries its own part of each vocabulary.
    let assets = if inputs.is_empty() && options.decisions.is_empty() {
        None
    } else {
        let (ontology, taxonomy) =
            try_join(fetch::asset("ontology.tsv.gz"), fetch::asset("taxonomy.tsv.gz")).await?;
        Some(Assets { ontology: ontology.bytes.into(), taxonomy: taxonomy.bytes.into() })
    };
    let job = Import { example, inputs, options, assets };
    let imported = workers::run(&job, listener).await;
    let sources = Sources { example, inputs: job.inputs, options: job.options, public };
    if let Err(Error::Data(error)) = &imported
        && let Some(question) = error.question()
    {
        return Ok(Step::Unclear(sources, question.clone(), purpose));
    }
    Ok(Step::Loaded(Loaded::new(Data::new(sources, imported?)), purpose))
}
