//! The tasks of an evaluation.

use std::borrow::Cow;
use std::sync::{Arc, Mutex, PoisonError};

use commensal_data::{Dataset, Pair};
use serde::{Deserialize, Serialize};

use super::{
    Entry, Evaluate, FoldResult, Folds, Protocol, Source, Trial, cost, prepare_from_all_links,
};
use crate::methods::{Model, Prepared, Size};
use crate::run::{Context, Cost, Seed, Tasks};
use crate::{Error, Result, Scores};

/// The first stage of each as-published model, on all links.
#[derive(Serialize, Deserialize)]
pub(crate) struct FirstStages {
    dataset: Arc<Dataset>,
    models: Vec<Model>,
    seed: Seed,
}

impl Tasks for FirstStages {
    type Output = Prepared;

    fn count(&self) -> usize {
        self.models.len()
    }

    fn costs(&self) -> Vec<Cost> {
        let size = Size::new(&self.dataset, &self.dataset.links());
        self.models.iter().map(|model| cost::first_stage(model, size)).collect()
    }

    async fn run(&self, task: usize, context: &Context) -> Result<Prepared> {
        prepare_from_all_links(&self.dataset, &self.models[task], self.seed, context).await
    }
}

/// One task for each entry and fold.
#[derive(Serialize, Deserialize)]
pub(crate) struct Trials {
    dataset: Arc<Dataset>,
    folds: Folds,
    seed: Seed,
    entries: Vec<(Entry, FirstStage)>,
    /// Each fold's entries in turn. Those that share a first stage follow each other.
    order: Vec<usize>,
    /// Distinct, since the points of a sweep mostly share a first stage, and it can be large.
    prepared: Vec<Prepared>,
    /// In that order, the latest shared stage is the only one that the next task can need.
    #[serde(skip)]
    latest: Mutex<Option<SharedStage>>,
}

/// Where an entry's first stage comes from.
#[derive(Clone, Copy, Serialize, Deserialize)]
enum FirstStage {
    Own,
    /// As published: its place in `prepared`.
    FromAllLinks(usize),
    /// Leak-free, and on each fold the same for several entries, of which this is the first.
    Shared(usize),
}

#[derive(Clone)]
struct SharedStage {
    entry: usize,
    fold: usize,
    prepared: Arc<Prepared>,
}

impl Trials {
    pub(super) async fn new(job: &Evaluate, folds: Folds, context: &Context) -> Result<Self> {
        let (dataset, seed) = (job.dataset.clone(), job.plan.seed);
        let mut entries: Vec<_> =
            job.entries.iter().map(|entry| (entry.clone(), FirstStage::Own)).collect();
        for (_, users) in first_stages(&job.entries, Protocol::LeakFree) {
            if users.len() > 1 {
                users.iter().for_each(|&user| entries[user].1 = FirstStage::Shared(users[0]));
            }
        }
        let mut order: Vec<_> = (0..entries.len()).collect();
        order.sort_by_key(|&entry| match entries[entry].1 {
            FirstStage::Shared(first) => first,
            _ => entry,
        });
        let (models, users): (Vec<_>, Vec<_>) =
            first_stages(&job.entries, Protocol::AsPublished).into_iter().unzip();
        let mut prepared: Vec<Prepared> = Vec::new();
        let keep = |task: usize, new: Prepared| {
            let same =
                |old: &Prepared| old.features == new.features && old.negatives == new.negatives;
            let known = prepared.iter().position(same);
            let stage = FirstStage::FromAllLinks(known.unwrap_or(prepared.len()));
            users[task].iter().for_each(|&user| entries[user].1 = stage);
            prepared.extend(known.is_none().then_some(new));
        };
        if !models.is_empty() {
            let stages = FirstStages { dataset: dataset.clone(), models, seed };
            context.for_each("Preparing from all links", &stages, keep).await?;
        }
        Ok(Self { dataset, folds, seed, entries, order, prepared, latest: Mutex::default() })
    }

    /// A task's entry and fold. Folds finish in turn, so that partial results can be compared.
    pub(super) fn place(&self, task: usize) -> (usize, usize) {
        (self.order[task % self.order.len()], task / self.order.len())
    }

    /// As [`Trial::score`], for external scores too.
    pub(super) async fn score(
        &self,
        entry: usize,
        fold: usize,
        context: &Context,
    ) -> Result<(Cow<'_, Scores>, Option<Vec<Pair>>)> {
        let (Entry { label, source }, stage) = &self.entries[entry];
        match source {
            Source::Model(model, _) => {
                let (trial, shared) = (self.trial(entry, fold), &mut None);
                let mut context = context.clone();
                let prepared = match *stage {
                    FirstStage::Own => None,
                    FirstStage::FromAllLinks(place) => Some(&self.prepared[place]),
                    FirstStage::Shared(first) => {
                        let size = Size::new(&self.dataset, &self.folds.links);
                        let preparing;
                        [preparing, context] = context.split(model.cost(size));
                        Some(&**shared.insert(self.shared(first, fold, model, &preparing).await?))
                    }
                };
                let (scores, own_negatives) = trial.score(model, prepared, &context).await?;
                Ok((Cow::Owned(scores), own_negatives))
            }
            Source::External(scores) => {
                let scores = &scores[fold];
                if self.folds.tested(fold).iter().any(|pair| !scores[pair.cell()].is_finite()) {
                    return Err(Error::Refused(format!("{label:?} lacks scores in fold {fold}")));
                }
                Ok((Cow::Borrowed(scores), None))
            }
        }
    }

    async fn shared(
        &self,
        entry: usize,
        fold: usize,
        model: &Model,
        context: &Context,
    ) -> Result<Arc<Prepared>> {
        let latest = || self.latest.lock().unwrap_or_else(PoisonError::into_inner);
        let kept = latest().clone().filter(|kept| (kept.entry, kept.fold) == (entry, fold));
        if let Some(kept) = kept {
            return Ok(kept.prepared);
        }
        let prepared = Arc::new(self.trial(entry, fold).prepare(model, context).await?);
        // Another thread may have finished a later stage meanwhile.
        let mut latest = latest();
        if latest.as_ref().is_none_or(|kept| (kept.fold, kept.entry) < (fold, entry)) {
            *latest = Some(SharedStage { entry, fold, prepared: prepared.clone() });
        }
        Ok(prepared)
    }

    fn trial(&self, entry: usize, fold: usize) -> Trial<'_> {
        let protocol = match self.entries[entry].0.source {
            Source::Model(_, protocol) => protocol,
            Source::External(_) => Protocol::LeakFree,
        };
        Trial { dataset: &self.dataset, folds: &self.folds, fold, seed: self.seed, protocol }
    }
}

/// The distinct first stages under a protocol, each with the entries that have it.
fn first_stages(entries: &[Entry], protocol: Protocol) -> Vec<(Model, Vec<usize>)> {
    let mut stages: Vec<(Model, Vec<usize>)> = Vec::new();
    for (place, entry) in entries.iter().enumerate() {
        let first = match &entry.source {
            Source::Model(model, own) if *own == protocol => model.first_stage(),
            _ => continue,
        };
        match stages.iter_mut().find(|stage| stage.0 == first) {
            Some((_, users)) => users.push(place),
            None => stages.push((first, vec![place])),
        }
    }
    stages
}

impl Tasks for Trials {
    type Output = FoldResult;

    fn count(&self) -> usize {
        self.entries.len() * self.folds.count()
    }

    fn costs(&self) -> Vec<Cost> {
        let size = Size::new(&self.dataset, &self.folds.links);
        let entries = self.order.iter().map(|&entry| &self.entries[entry].0);
        cost::trials(entries, size).repeat(self.folds.count())
    }

    async fn run(&self, task: usize, context: &Context) -> Result<FoldResult> {
        let (entry, fold) = self.place(task);
        let (scores, own_negatives) = self.score(entry, fold, context).await?;
        Ok(self.trial(entry, fold).measure(&scores, own_negatives.as_deref()))
    }
}
