//! The tasks of an evaluation, and the two protocols.

use std::borrow::Cow;
use std::sync::Arc;

use commensal_data::{Dataset, Pair};
use rand::seq::SliceRandom;
use serde::{Deserialize, Serialize};

use super::measure::measure;
use super::test_set::TestSet;
use super::{Entry, Evaluate, FoldResult, Folds, Protocol, Source, Split};
use crate::methods::{Examples, Model, Prepared};
use crate::run::{Context, Seed, Tasks};
use crate::{Error, Result, Scores, Training, unlinked};

/// The first stage of each as-published model, on all links. This is the only leak.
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
        let everything = Training::new(Dataset::clone(&self.dataset))?;
        let mut prepared = self.models[task].prepare(&everything, self.seed, context).await?;
        prepared.negatives.shuffle(&mut self.seed.generator("negatives"));
        Ok(prepared)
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

    /// Also returns the held-out share of an as-published method's own negatives, if it has any.
    pub(super) async fn score(
        &self,
        entry: usize,
        fold: usize,
        context: &Context,
    ) -> Result<(Cow<'_, Scores>, Option<Vec<Pair>>)> {
        let (Entry { label, source }, prepared) = &self.entries[entry];
        let model = match source {
            Source::Model(model, _) => model,
            Source::External(scores) => {
                let scores = &scores[fold];
                if self.folds.tested(fold).iter().any(|pair| !scores[pair.cell()].is_finite()) {
                    return Err(Error::Refused(format!("{label:?} lacks scores in fold {fold}")));
                }
                return Ok((Cow::Borrowed(scores), None));
            }
        };
        let training = &self.folds.training(&self.dataset, fold)?;
        let seed = self.seed.derive(("fold", fold));
        // Only this split asks for a new disease's ranking, which prediction completes likewise.
        let completed = |mut scores| {
            if self.folds.split == Split::Diseases {
                unlinked::fill(&mut scores, training);
            }
            Cow::Owned(scores)
        };
        let Some(Prepared { features, negatives }) = prepared.map(|at| &self.prepared[at]) else {
            return Ok((completed(model.fit(training, seed, context).await?), None));
        };
        let (mut held_out, rest) = self.cut(negatives, fold);
        held_out.truncate(self.folds.folds[fold].held_out.len());
        let examples = Examples { training, negatives: &rest };
        let scores = model.score(features, examples, seed, context).await?;
        Ok((completed(scores), (!negatives.is_empty()).then_some(held_out)))
    }

    /// Cuts a method's own shuffled negatives as the links were cut: held out, and the rest.
    fn cut(&self, negatives: &[Pair], fold: usize) -> (Vec<Pair>, Vec<Pair>) {
        let Folds { split, folds, links, .. } = &self.folds;
        if matches!(split, Split::Diseases | Split::Microbes) {
            let in_scope = folds[fold].scope(*split);
            return negatives.iter().partition(|&&pair| in_scope(pair));
        }
        let boundary = |fold: usize| {
            let before: usize = folds[..fold].iter().map(|fold| fold.held_out.len()).sum();
            (before as u64 * negatives.len() as u64 / links.len() as u64) as usize
        };
        let (start, end) = (boundary(fold), boundary(fold + 1));
        (negatives[start..end].to_vec(), [&negatives[..start], &negatives[end..]].concat())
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
        let sampled = own_negatives.as_ref().unwrap_or(&self.folds.folds[fold].negatives);
        let protocol = match self.entries[entry].0.source {
            Source::Model(_, protocol) => protocol,
            Source::External(_) => Protocol::LeakFree,
        };
        let seed = self.seed.derive(("measure", fold));
        Ok(measure(&scores, &TestSet::new(&self.folds, fold), sampled, protocol, seed))
    }
}
