//! One model on one fold, under either protocol.

use commensal_data::{Dataset, Pair};
use rand::seq::SliceRandom;

use super::measure::measure;
use super::test_set::TestSet;
use super::{FoldResult, Folds, Protocol, Split};
use crate::methods::{Examples, Model, Prepared};
use crate::run::{Context, Seed};
use crate::{Result, Scores, Training, unlinked};

#[derive(Clone, Copy)]
pub(crate) struct Trial<'a> {
    pub dataset: &'a Dataset,
    pub folds: &'a Folds,
    pub fold: usize,
    /// The plan's.
    pub seed: Seed,
    pub protocol: Protocol,
}

/// The first stage of an as-published model, which serves every fold. This is the only leak.
pub(crate) async fn prepare_from_all_links(
    dataset: &Dataset,
    model: &Model,
    seed: Seed,
    context: &Context,
) -> Result<Prepared> {
    model.prepare(&Training::new(dataset.clone())?, seed, context).await
}

impl Trial<'_> {
    /// The first stage, for models that can share it.
    pub async fn prepare(&self, model: &Model, context: &Context) -> Result<Prepared> {
        match self.protocol {
            Protocol::AsPublished => {
                prepare_from_all_links(self.dataset, model, self.seed, context).await
            }
            Protocol::LeakFree => {
                let training = self.folds.training(self.dataset, self.fold)?;
                model.prepare(&training, self.model_seed(), context).await
            }
        }
    }

    /// With no first stage, both run on the fold's training links. Also returns the held-out share
    /// of an as-published method's own negatives, if it has any.
    pub async fn score(
        &self,
        model: &Model,
        prepared: Option<&Prepared>,
        context: &Context,
    ) -> Result<(Scores, Option<Vec<Pair>>)> {
        let (training, seed) = (&self.folds.training(self.dataset, self.fold)?, self.model_seed());
        let (mut scores, held_out) = match prepared {
            None => (model.fit(training, seed, context).await?, None),
            Some(Prepared { features, negatives }) => {
                let is_cut = self.protocol == Protocol::AsPublished && !negatives.is_empty();
                let (held_out, rest) = is_cut.then(|| self.cut(negatives.clone())).unzip();
                let examples = Examples { training, negatives: rest.as_ref().unwrap_or(negatives) };
                (model.score(features, examples, seed, context).await?, held_out)
            }
        };
        // Only this split asks for a new disease's ranking, which prediction completes likewise.
        if self.folds.split == Split::Diseases {
            unlinked::fill(&mut scores, training);
        }
        Ok((scores, held_out))
    }

    pub fn measure(&self, scores: &Scores, own_negatives: Option<&[Pair]>) -> FoldResult {
        let Self { folds, fold, seed, protocol, .. } = *self;
        let sampled = own_negatives.unwrap_or(&folds.folds[fold].negatives);
        let test = TestSet::new(folds, fold);
        measure(scores, &test, sampled, protocol, seed.derive(("measure", fold)))
    }

    fn model_seed(&self) -> Seed {
        self.seed.derive(("fold", self.fold))
    }

    /// Cuts a method's own negatives as the links were cut: held out, and the rest.
    fn cut(&self, mut negatives: Vec<Pair>) -> (Vec<Pair>, Vec<Pair>) {
        let (Folds { split, folds, links, .. }, fold) = (self.folds, self.fold);
        negatives.shuffle(&mut self.seed.generator("negatives"));
        let (mut held_out, rest) = if matches!(split, Split::Diseases | Split::Microbes) {
            let in_scope = folds[fold].scope(*split);
            negatives.iter().partition(|&&pair| in_scope(pair))
        } else {
            let boundary = |fold: usize| {
                let before: usize = folds[..fold].iter().map(|fold| fold.held_out.len()).sum();
                (before as u64 * negatives.len() as u64 / links.len() as u64) as usize
            };
            let (start, end) = (boundary(fold), boundary(fold + 1));
            (negatives[start..end].to_vec(), [&negatives[..start], &negatives[end..]].concat())
        };
        held_out.truncate(folds[fold].held_out.len());
        (held_out, rest)
    }
}
