//! Jobs and tasks as bytes, for workers that share no memory.

use std::any::type_name;

use futures::future::LocalBoxFuture;
use serde::{Deserialize, Serialize};

use super::{Context, Event, Job, Tasks};
use crate::figure::Snapshot;
use crate::methods::daegcndf::{cascade, scoring};
use crate::methods::stack;
use crate::{Error, Result, evaluation, explore, jobs, matching, project, report, tables, worth};

/// Workers that run a parcel's tasks.
pub trait Pool {
    /// The most workers that can run at once.
    fn size(&self) -> usize;

    /// Runs `count` tasks on `width` workers, and stops at the first error. `listener` and `finish`
    /// get a task's number, with its event or its output.
    fn run<'a>(
        &'a self,
        parcel: &'a Parcel,
        count: usize,
        width: usize,
        listener: &'a dyn Fn(usize, Event),
        finish: &'a mut dyn FnMut(usize, Vec<u8>) -> Result<()>,
    ) -> LocalBoxFuture<'a, Result<()>>;
}

/// A [`Job`] or [`Tasks`] on its way to a worker of the same build.
#[derive(Clone, Serialize, Deserialize)]
pub struct Parcel {
    kind: String,
    #[serde(with = "serde_bytes")]
    bytes: Vec<u8>,
}

/// An opened parcel. A job is its own task 0.
pub trait Opened {
    fn run<'a>(&'a self, task: usize, context: &'a Context) -> LocalBoxFuture<'a, Result<Vec<u8>>>;
}

impl Parcel {
    pub fn new<T: Serialize>(content: &T) -> Result<Self> {
        Ok(Self { kind: type_name::<T>().into(), bytes: postcard::to_stdvec(content)? })
    }

    pub(super) fn bytes(&self) -> usize {
        self.bytes.len()
    }

    pub fn open(&self) -> Result<Box<dyn Opened>> {
        macro_rules! try_each {
            ($wrapper:ident: $($kind:ty),* $(,)?) => {$(
                if self.kind == type_name::<$kind>() {
                    return Ok(Box::new($wrapper::<$kind>(postcard::from_bytes(&self.bytes)?)));
                }
            )*};
        }
        try_each!(OpenedJob: super::CheckGpu, jobs::Import, jobs::Predict, evaluation::Evaluate);
        try_each!(OpenedJob: evaluation::external::ExportFolds, evaluation::external::ReadScores);
        try_each!(OpenedJob: jobs::FindTerms, jobs::RecomputeKernels, worth::Worth);
        try_each!(OpenedJob: matching::ReadTaxa, matching::Match);
        try_each!(OpenedJob: project::ReadProject, project::WriteProject);
        try_each!(OpenedJob: explore::BuildNetwork, explore::BuildGrid, explore::GraphMl);
        try_each!(OpenedJob: Snapshot<explore::Network>, Snapshot<explore::Grid>);
        try_each!(OpenedJob: tables::Ranking, tables::Tabulate, report::Report);
        try_each!(OpenedTasks: evaluation::FirstStages, evaluation::Trials, stack::Shares);
        try_each!(OpenedTasks: cascade::GrowForests, scoring::ScoreCells);
        Err(Error::Failed(format!("a worker cannot run {}", self.kind)))
    }
}

struct OpenedJob<J>(J);

impl<J: Job> Opened for OpenedJob<J> {
    fn run<'a>(&'a self, _: usize, context: &'a Context) -> LocalBoxFuture<'a, Result<Vec<u8>>> {
        Box::pin(async move { Ok(postcard::to_stdvec(&self.0.run(context).await?)?) })
    }
}

struct OpenedTasks<T>(T);

impl<T: Tasks> Opened for OpenedTasks<T> {
    fn run<'a>(&'a self, task: usize, context: &'a Context) -> LocalBoxFuture<'a, Result<Vec<u8>>> {
        Box::pin(async move { Ok(postcard::to_stdvec(&self.0.run(task, context).await?)?) })
    }
}
