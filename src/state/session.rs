//! The loaded data. It changes only once an import has succeeded.

use std::sync::Arc;

use commensal_data::import::{Imported, Input, Options, Report};
use commensal_data::{Dataset, Links, SourceFile, assets};
use commensal_engine::jobs::{Assets, Import};
use commensal_engine::prebuilt::Prebuilt;
use commensal_engine::run::Event;
use commensal_engine::{Error, Result, Scores};
use gloo_net::http::Request;
use leptos::prelude::*;

use super::{Alerts, Cache, Outcome, Slot, Tone};
use crate::workers;

/// What a dataset is made from.
#[derive(Clone, Default)]
pub struct Sources {
    pub example: bool,
    pub inputs: Vec<Input>,
    pub options: Options,
}

pub struct Loaded {
    pub sources: Sources,
    pub dataset: Arc<Dataset>,
    pub links: Links,
    pub report: Report,
}

impl Loaded {
    fn new(sources: Sources, Imported { dataset, report }: Imported) -> Self {
        Self { sources, links: dataset.links(), dataset: Arc::new(dataset), report }
    }

    pub fn title(&self) -> String {
        let example = self.sources.example.then_some(assets::EXAMPLE_NAME);
        let files = self.sources.inputs.iter().map(|input| input.file.name.as_str());
        example.into_iter().chain(files).collect::<Vec<_>>().join(" + ")
    }
}

#[derive(Clone, Copy)]
pub struct Session {
    pub loaded: RwSignal<Option<Arc<Loaded>>>,
    import: Slot<Loaded>,
    scores: Cache<Scores>,
}

impl Session {
    pub(super) fn new() -> Self {
        let session =
            Self { loaded: RwSignal::new(None), import: Slot::new(), scores: expect_context() };
        let alerts = expect_context::<Alerts>();
        Effect::new(move || match &*session.import.outcome.read() {
            Outcome::Done(loaded) => {
                alerts.clear();
                loaded.report.notes.iter().for_each(|note| alerts.show(Tone::Note, note));
                session.loaded.set(Some(loaded.clone()));
            }
            Outcome::Failed(cause) => {
                alerts.show(Tone::Error, format!("Nothing was loaded. {cause}"))
            }
            _ => {}
        });
        session.open_example();
        session
    }

    pub fn open_example(self) {
        let sources = Sources { example: true, inputs: Vec::new(), options: self.options() };
        if sources.options != Options::default() {
            return self.load(sources);
        }
        self.import.start("Loading the example", async move |_| {
            let Prebuilt { imported, key, scores } =
                Prebuilt::unpack(&fetch(Prebuilt::FILE).await?)?;
            self.scores.keep(key, scores);
            Ok(Loaded::new(sources, imported))
        });
    }

    /// Replaces the data with these files.
    pub fn open(self, files: Vec<gloo_file::File>) {
        let mut sources = Sources { options: self.options(), ..Sources::default() };
        self.import.start("Opening files", async move |listener| {
            for file in files {
                sources.inputs.push(read(&file).await?.into());
            }
            import(sources, listener).await
        });
    }

    /// Reads the loaded files again, in another way.
    pub fn revise(self, change: impl FnOnce(&mut Sources)) {
        if let Some(loaded) = self.loaded.get_untracked() {
            let mut sources = loaded.sources.clone();
            change(&mut sources);
            self.load(sources);
        }
    }

    fn load(self, sources: Sources) {
        self.import.start("Loading data", async move |listener| import(sources, listener).await);
    }

    fn options(self) -> Options {
        self.loaded.get_untracked().map(|now| now.sources.options.clone()).unwrap_or_default()
    }
}

pub(super) async fn read(file: &gloo_file::File) -> Result<SourceFile> {
    let name = file.name();
    SourceFile::check_size(&name, file.size())?;
    let bytes = gloo_file::futures::read_as_bytes(file).await;
    let bytes = bytes.map_err(|_| Error::Refused(format!("{name}: it is not a readable file")))?;
    Ok(SourceFile::new(name, bytes))
}

async fn import(sources: Sources, listener: &dyn Fn(Event)) -> Result<Loaded> {
    let Sources { example, inputs, options } = sources;
    let assets = match inputs.is_empty() {
        true => None,
        false => Some(Assets { ontology: fetch("ontology.tsv.gz").await?.into() }),
    };
    let job = Import { example, inputs, options, assets };
    let imported = workers::run(&job, listener).await?;
    let sources = Sources { example, inputs: job.inputs, options: job.options };
    Ok(Loaded::new(sources, imported))
}

/// One of the site's own files.
async fn fetch(name: &str) -> Result<Vec<u8>> {
    let missing = || Error::Refused(format!("{name} could not be fetched; check the connection"));
    let reply = Request::get(name).send().await.ok().filter(|reply| reply.ok());
    reply.ok_or_else(missing)?.binary().await.map_err(|_| missing())
}
