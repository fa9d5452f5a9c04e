//! The flags that name the data, and the reading of its files.

mod answers;
mod curation;

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, ensure};
use clap::Args;
use commensal_data::import::{Imported, Input, Names, Options, Side};
use commensal_data::{SourceFile, assets};
use commensal_engine::jobs::{Assets, Import};
use commensal_engine::project::{self, Project, Sources};
use serde::{Deserialize, Serialize};

pub use self::answers::{Answers, ask};
use self::curation::Curation;
pub use self::curation::FIXED;
use crate::arguments::{by_name, choice};
use crate::output;
use crate::runner::Runner;

const NO_SIMILARITY: &str = "none";

#[derive(Args, Clone, Default, Serialize, Deserialize)]
pub struct Data {
    /// Files of links or similarities, merged, or one project. `example`, or no file, is the
    /// bundled example; `-` is standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,

    /// A similarity to use in place of the Disease Ontology's, or `none`
    #[arg(long, value_name = "FILE", help_heading = "Data")]
    disease_similarity: Option<PathBuf>,

    /// A similarity to use in place of the functional one
    #[arg(long, value_name = "FILE", help_heading = "Data")]
    microbe_similarity: Option<PathBuf>,

    /// `resolve` merges the spellings of a name; `literal` keeps each, as the papers do
    #[arg(long, default_value_t, value_parser = choice::<Names>(), help_heading = "Data")]
    #[serde(with = "by_name")]
    names: Names,

    #[command(flatten)]
    #[serde(default)]
    curation: Curation,

    #[command(flatten)]
    #[serde(default)]
    answers: Answers,
}

impl From<Answers> for Data {
    fn from(answers: Answers) -> Self {
        Self { answers, ..Self::default() }
    }
}

impl Data {
    pub fn load(&self, runner: &Runner) -> Result<Imported> {
        Ok(contents(self.open(runner)?))
    }

    /// The project that is named, or else a new one.
    pub fn open(&self, runner: &Runner) -> Result<Project> {
        let none = self.disease_similarity.as_deref() == Some(Path::new(NO_SIMILARITY));
        let mut job = import_job(&self.files)?;
        job.options = Options { no_disease_similarity: none, ..self.options() };
        for (path, side) in [
            (self.disease_similarity.as_ref().filter(|_| !none), Side::Disease),
            (self.microbe_similarity.as_ref(), Side::Microbe),
        ] {
            if let Some(path) = path {
                job.inputs.push(Input { similarity_of: Some(side), ..read(path)?.into() });
            }
        }
        if let Some(file) = project_among(&job) {
            let is_alone = job.inputs.len() == 1 && !job.example;
            ensure!(
                is_alone && job.options == Options::default(),
                "{}: a project holds its data as it was read, so it takes no other file, filter \
                or correction",
                file.name
            );
            return crate::project::read(file);
        }
        let project = self.import(job, runner)?;
        project.data.report.notes.iter().for_each(|note| output::note(note));
        Ok(project)
    }

    /// A file to compare this data with. It takes the answers and corrections, but no filter.
    pub fn load_other(&self, path: &PathBuf, runner: &Runner) -> Result<Imported> {
        let mut job = import_job(std::slice::from_ref(path))?;
        if let Some(file) = project_among(&job) {
            return crate::project::read(file).map(contents);
        }
        job.options = self.options().for_other_source();
        self.import(job, runner).map(contents)
    }

    fn options(&self) -> Options {
        Options {
            names: self.names,
            keep_all: self.curation.keep_all,
            filter: self.curation.filter(),
            decisions: self.curation.decisions(),
            ..Options::default()
        }
    }

    fn import(&self, mut job: Import, runner: &Runner) -> Result<Project> {
        self.answers.give(&mut job.inputs)?;
        let imported = runner.run(&job).map_err(|error| {
            let question = match error.downcast_ref() {
                Some(commensal_engine::Error::Data(cause)) => cause.question(),
                _ => None,
            };
            let message = question.map(|question| answers::ask(question, job.inputs.len() > 1));
            message.map_or(error, |message| anyhow!(message))
        })?;
        let Import { example, inputs, options, .. } = job;
        let sources = Sources { example, inputs, options, public: None };
        Ok(Project::new(project::Data::new(sources, imported)))
    }

    pub fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        self.files.iter().chain(&self.disease_similarity).chain(&self.microbe_similarity)
    }

    /// The `earlier` data, but for the files that are named here.
    pub fn or(&self, earlier: &Self) -> Self {
        let (now, earlier) = (self.clone(), earlier.clone());
        Self {
            files: if now.files.is_empty() { earlier.files } else { now.files },
            disease_similarity: now.disease_similarity.or(earlier.disease_similarity),
            microbe_similarity: now.microbe_similarity.or(earlier.microbe_similarity),
            names: earlier.names,
            curation: now.curation.or(earlier.curation),
            answers: now.answers.or(earlier.answers),
        }
    }

    /// The same data, named from any folder.
    pub fn absolute(&self) -> Result<Self> {
        let mut data = self.clone();
        let files = data.files.iter_mut().filter(|path| !is_example(path));
        let diseases = data.disease_similarity.as_mut().filter(|p| p.as_os_str() != NO_SIMILARITY);
        let paths = files.chain(diseases).chain(&mut data.microbe_similarity);
        for path in paths.filter(|path| !output::is_standard(path)) {
            *path = std::path::absolute(&path)?;
        }
        Ok(data)
    }
}

fn project_among(job: &Import) -> Option<&SourceFile> {
    job.inputs.iter().map(|input| &input.file).find(|file| Project::is_one(file))
}

fn contents(Project { data, .. }: Project) -> Imported {
    Imported { dataset: Arc::unwrap_or_clone(data.dataset), report: data.report }
}

fn is_example(path: &Path) -> bool {
    path.as_os_str() == assets::EXAMPLE_NAME
}

fn import_job(paths: &[PathBuf]) -> Result<Import> {
    let files = paths.iter().filter(|path| !is_example(path));
    Ok(Import {
        example: paths.is_empty() || paths.iter().any(|path| is_example(path)),
        inputs: files.map(|path| Ok(read(path)?.into())).collect::<Result<_>>()?,
        options: Options::default(),
        assets: Some(Assets {
            ontology: assets::ONTOLOGY.into(),
            taxonomy: assets::TAXONOMY.into(),
        }),
    })
}

pub fn read(path: &Path) -> Result<SourceFile> {
    let (name, reader): (_, Box<dyn Read>) = if output::is_standard(path) {
        ("standard input".to_owned(), Box::new(std::io::stdin()))
    } else {
        let name = path.display().to_string();
        let file = File::open(path).with_context(|| format!("{name}: cannot open it"))?;
        SourceFile::check_size(&name, file.metadata()?.len())?;
        (name, Box::new(file))
    };
    let mut bytes = Vec::new();
    // One byte past the limit is enough for the import to refuse it.
    let read = reader.take(SourceFile::MOST_BYTES as u64 + 1).read_to_end(&mut bytes);
    read.with_context(|| format!("{name}: cannot read it"))?;
    Ok(SourceFile::new(name, bytes))
}
