//! The loaded data. It changes only once an import has succeeded.

use std::sync::Arc;

use commensal_data::import::{Imported, Options, Question, Report};
use commensal_data::{Dataset, Links, SourceFile};
use commensal_engine::jobs::{Assets, Import};
use commensal_engine::prebuilt::Prebuilt;
use commensal_engine::run::Event;
use commensal_engine::{Error, Result, Scores};
use futures::future::{try_join, try_join_all};
use leptos::prelude::*;

use super::fetch::{self, PublicSource};
use super::{Alerts, Cache, Outcome, Slot, Sources, Tone};
use crate::workers;

pub struct Loaded {
    pub sources: Sources,
    pub dataset: Arc<Dataset>,
    pub links: Links,
    pub report: Report,
}

impl Loaded {
    fn new(sources: Sources, Imported { dataset, report }: Imported) -> Arc<Self> {
        Arc::new(Self { sources, links: dataset.links(), dataset: Arc::new(dataset), report })
    }
}

/// Where the loading of data has got to.
pub enum Step {
    /// The user must say whether these replace the data or add to it.
    Arrived(Vec<SourceFile>),
    /// The user must say how to read one of these.
    Unclear(Sources, Question),
    Loaded(Arc<Loaded>),
}

#[derive(Clone, Copy)]
pub struct Session {
    pub loaded: RwSignal<Option<Arc<Loaded>>>,
    pub loading: Slot<Step>,
    scores: Cache<Scores>,
}

impl Session {
    pub(super) fn new() -> Self {
        let session =
            Self { loaded: RwSignal::new(None), loading: Slot::new(), scores: expect_context() };
        let alerts = expect_context::<Alerts>();
        Effect::new(move || match &*session.loading.outcome.read() {
            Outcome::Done(step) => {
                if let Step::Loaded(loaded) = &**step {
                    alerts.clear();
                    loaded.report.notes.iter().for_each(|note| alerts.show(Tone::Note, note));
                    session.loaded.set(Some(loaded.clone()));
                }
            }
            Outcome::Failed(cause) => {
                alerts.show(Tone::Error, format!("The data is unchanged. {cause}"))
            }
            _ => {}
        });
        session.open_example();
        session
    }

    pub fn open_example(self) {
        let sources = Sources { example: true, ..self.sources().emptied() };
        if sources.options != Options::default() {
            return self.load(sources);
        }
        self.loading.start("Loading the example", async move |_| {
            let Prebuilt { imported, key, scores } =
                Prebuilt::unpack(&fetch::get(Prebuilt::FILE).await?.bytes)?;
            self.scores.keep(key, scores);
            Ok(Step::Loaded(Loaded::new(sources, imported)))
        });
    }

    pub fn open(self, files: Vec<gloo_file::File>) {
        self.receive(
            "Opening files",
            async move { try_join_all(files.iter().map(fetch::read)).await },
        );
    }

    pub fn open_public(self, source: &'static PublicSource) {
        self.receive("Downloading", source.fetch());
    }

    pub fn open_url(self, url: String) {
        self.receive("Downloading", async move { Ok(vec![fetch::get(&url).await?]) });
    }

    fn receive(self, title: &str, files: impl Future<Output = Result<Vec<SourceFile>>> + 'static) {
        self.loading.start(title, async move |_| files.await.map(Step::Arrived));
    }

    /// Answers [`Step::Arrived`].
    pub fn place(self, files: &[SourceFile], replace: bool) {
        self.revise(|sources| {
            if replace {
                *sources = sources.emptied();
            }
            files.iter().for_each(|file| sources.add(file.clone()));
        });
    }

    /// Answers [`Step::Unclear`].
    pub fn answer(self, mut sources: Sources, question: &Question, answer: &str) {
        for input in sources.inputs.iter_mut().filter(|input| input.file.name == question.file) {
            input.answers.insert(question.key.clone(), answer.into());
        }
        self.load(sources);
    }

    /// Reads the loaded files again, in another way.
    pub fn revise(self, change: impl FnOnce(&mut Sources)) {
        let mut sources = self.sources();
        change(&mut sources);
        self.load(sources);
    }

    fn load(self, sources: Sources) {
        self.loading.start("Loading data", async move |listener| import(sources, listener).await);
    }

    fn sources(self) -> Sources {
        self.loaded.get_untracked().map(|now| now.sources.clone()).unwrap_or_default()
    }
}

async fn import(sources: Sources, listener: &dyn Fn(Event)) -> Result<Step> {
    let Sources { example, inputs, options } = sources;
    // The example carries its own part of each vocabulary.
    let assets = if inputs.is_empty() && options.decisions.is_empty() {
        None
    } else {
        let (ontology, taxonomy) =
            try_join(fetch::get("ontology.tsv.gz"), fetch::get("taxonomy.tsv.gz")).await?;
        Some(Assets { ontology: ontology.bytes.into(), taxonomy: taxonomy.bytes.into() })
    };
    let job = Import { example, inputs, options, assets };
    let imported = workers::run(&job, listener).await;
    let sources = Sources { example, inputs: job.inputs, options: job.options };
    if let Err(Error::Data(error)) = &imported
        && let Some(question) = error.question()
    {
        return Ok(Step::Unclear(sources, question.clone()));
    }
    Ok(Step::Loaded(Loaded::new(sources, imported?)))
}
