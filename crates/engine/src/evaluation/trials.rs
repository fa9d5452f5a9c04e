//! The tasks of an evaluation.

use std::borrow::Cow;
use std::sync::Arc;

use commensal_data::{Dataset, Pair};
use serde::{Deserialize, Serialize};

use super::{Entry, Evaluate, FoldResult, Folds, Protocol, Source, Trial, prepare_from_all_links};
use crate::methods::{Model, Prepared};
use crate::run::{Context, Seed, Tasks};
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
    /// Each with its place in `prepared`, if it is as published.
    entries: Vec<(Entry, Option<usize>)>,
    /// Distinct, since the points of a sweep mostly share a first stage, and it can be large.
    prepared: Vec<Prepared>,
}

impl Trials {
    pub(super) async fn new(job: &Evaluate, folds: Folds, context: &Context) -> Result<Self> {
        let (dataset, seed) = (job.dataset.clone(), job.plan.seed);
        let (mut places, mut models) = (Vec::new(), Vec::new());
        for (place, entry) in job.entries.iter().enumerate() {
            if let Source::Model(model, Protocol::AsPublished) = &entry.source {
                places.push(place);
                models.push(model.clone());
            }
        }
        let mut entries: Vec<_> = job.entries.iter().map(|entry| (entry.clone(), None)).collect();
        let mut prepared: Vec<Prepared> = Vec::new();
        let keep = |task: usize, new: Prepared| {
            let same =
                |old: &Prepared| old.features == new.features && old.negatives == new.negatives;
            let known = prepared.iter().position(same);
            entries[places[task]].1 = known.or(Some(prepared.len()));
            prepared.extend(known.is_none().then_some(new));
        };
        if !models.is_empty() {
            let stages = FirstStages { dataset: dataset.clone(), models, seed };
            context.for_each("Preparing from all links", &stages, keep).await?;
        }
        Ok(Self { dataset, folds, seed, entries, prepared })
    }

    /// A task's entry and fold. Folds finish in turn, so that partial results can be compared.
    pub(super) fn place(&self, task: usize) -> (usize, usize) {
        (task % self.entries.len(), task / self.entries.len())
    }

    /// As [`Trial::score`], for external scores too.
    pub(super) async fn score(
        &self,
        entry: usize,
        fold: usize,
        context: &Context,
    ) -> Result<(Cow<'_, Scores>, Option<Vec<Pair>>)> {
        let (Entry { label, source }, prepared) = &self.entries[entry];
        match source {
            Source::Model(model, _) => {
                let (trial, prepared) =
                    (self.trial(entry, fold), prepared.map(|at| &self.prepared[at]));
                let (scores, own_negatives) = trial.score(model, prepared, context).await?;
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

    fn trial(&self, entry: usize, fold: usize) -> Trial<'_> {
        let protocol = match self.entries[entry].0.source {
            Source::Model(_, protocol) => protocol,
            Source::External(_) => Protocol::LeakFree,
        };
        Trial { dataset: &self.dataset, folds: &self.folds, fold, seed: self.seed, protocol }
    }
}

impl Tasks for Trials {
    type Output = FoldResult;

    fn count(&self) -> usize {
        self.entries.len() * self.folds.count()
    }

    async fn run(&self, task: usize, context: &Context) -> Result<FoldResult> {
        let (entry, fold) = self.place(task);
        let (scores, own_negatives) = self.score(entry, fold, context).await?;
        Ok(self.trial(entry, fold).measure(&scores, own_negatives.as_deref()))
    }
}
