//! A project: data, name decisions, settings and finished results, and the file that holds them.
//!
//! The types here may change with any release. Those of `stored` are the file's, and may not.

mod archive;
mod results;
mod sources;
mod stored;
mod view;

use std::collections::BTreeMap;
use std::sync::Arc;

use commensal_data::import::{self, Imported, Input, Report};
use commensal_data::{Dataset, SourceFile};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

pub use self::results::{Finished, Measured, Ranked, Rated, Results};
pub use self::sources::Sources;
use crate::Result;
use crate::run::{Context, Job};

pub const EXTENSION: &str = "commensal";

/// Starts the keys of [`Project::settings`] that hold a model's settings.
pub const SETTING: &str = "set.";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Project {
    pub data: Data,
    /// The view, the selection and the method, as in the page's address.
    pub settings: BTreeMap<String, String>,
    pub results: Results,
    /// The source that candidates are checked against.
    pub check: Option<Data>,
    /// The user's own taxa.
    pub taxa: Option<Input>,
}

/// Files, with what they were read as. Opening a project does not read them again.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Data {
    pub sources: Sources,
    pub dataset: Arc<Dataset>,
    pub report: Report,
}

impl Data {
    pub fn new(mut sources: Sources, Imported { dataset, report }: Imported) -> Self {
        import::narrow(&mut sources.options.decisions, &dataset);
        Self { sources, dataset: Arc::new(dataset), report }
    }
}

impl Project {
    pub fn new(data: Data) -> Self {
        let (settings, results) = Default::default();
        Self { data, settings, results, check: None, taxa: None }
    }

    /// Whether a file is meant as a project, however damaged it is.
    pub fn is_one(file: &SourceFile) -> bool {
        archive::starts(&file.bytes)
            || file
                .name
                .rsplit_once('.')
                .is_some_and(|(_, end)| end.eq_ignore_ascii_case(EXTENSION))
    }

    /// With a note for each result that this release cannot show.
    pub fn read(file: &SourceFile) -> Result<(Self, Vec<String>)> {
        stored::read(&file.bytes)
            .map_err(|cause| commensal_data::Error::in_file(&file.name, cause.to_string()).into())
    }

    pub fn write(&self) -> Result<Vec<u8>> {
        let bytes = stored::write(self)?;
        // A file that could not be opened again would keep nothing.
        SourceFile::check_size("the project", bytes.len() as u64)?;
        Ok(bytes)
    }

    /// Keeps a result, and has the page open on it.
    pub fn finish(&mut self, result: Finished) {
        self.settings = result.settings();
        self.results.add(result);
    }
}

#[derive(Serialize, Deserialize)]
pub struct WriteProject(pub Project);

impl Job for WriteProject {
    type Output = ByteBuf;

    async fn run(&self, _: &Context) -> Result<ByteBuf> {
        self.0.write().map(ByteBuf::from)
    }
}

#[derive(Serialize, Deserialize)]
pub struct ReadProject(pub SourceFile);

impl Job for ReadProject {
    type Output = (Project, Vec<String>);

    async fn run(&self, _: &Context) -> Result<Self::Output> {
        Project::read(&self.0)
    }
}
