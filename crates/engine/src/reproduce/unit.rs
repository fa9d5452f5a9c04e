//! The smallest piece of work that is kept: one model on one fold, or on one case.

use std::collections::HashMap;
use std::sync::Arc;

use commensal_data::{Dataset, DiseaseId, NewDisease};
use serde::{Deserialize, Serialize};

use crate::evaluation::{FoldResult, Folds, Protocol, Trial, prepare_from_all_links};
use crate::methods::{Examples, Model, Prepared, Size};
use crate::run::{Context, Cost, Seed, Tasks};
use crate::{Digest, Result, Scores, Training, VERSION, unlinked};

/// Data, and folds cut from it.
#[derive(Serialize, Deserialize)]
pub(super) struct Ground {
    pub dataset: Arc<Dataset>,
    pub folds: Folds,
    pub seed: Seed,
    /// Of the dataset and the seed.
    pub key: Digest,
    /// Of all the plan's folds, however many are run.
    pub folds_key: Digest,
    pub size: Size,
}

/// What the second stage must not see.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) enum Hidden {
    Fold(usize, Protocol),
    Disease(DiseaseId, Protocol),
    Nothing,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Unit {
    pub ground: Arc<Ground>,
    pub hidden: Hidden,
    pub model: Model,
    /// Names its outcome by its inputs.
    pub key: Digest,
    /// Names its first stage likewise.
    pub stage: Digest,
}

#[derive(Serialize, Deserialize)]
pub(super) enum Outcome {
    Measured(Box<FoldResult>),
    Scored(Scores),
}

impl Unit {
    pub fn new(ground: &Arc<Ground>, hidden: Hidden, model: &Model) -> Self {
        let name = |what: &str, model: &Model, hidden: Hidden| {
            let method = model.description();
            // Defaults are spelt out, so that a change of one cannot mislabel kept work.
            let settings: Vec<_> = model.all_settings().collect();
            let folds = matches!(hidden, Hidden::Fold(..)).then_some(ground.folds_key);
            Digest::of(&(VERSION, what, ground.key, folds, hidden, method.name, settings))
        };
        let from_first_stage = match hidden {
            Hidden::Fold(_, Protocol::AsPublished) | Hidden::Disease(_, Protocol::AsPublished) => {
                Hidden::Nothing
            }
            _ => hidden,
        };
        let key = name("outcome", model, hidden);
        let stage = name("stage", &model.first_stage(), from_first_stage);
        Self { ground: ground.clone(), hidden, model: model.clone(), key, stage }
    }

    /// Of its first stage and of its second.
    pub fn cost(&self) -> [Cost; 2] {
        self.model.cost(self.ground.size)
    }

    fn trial(&self, fold: usize, protocol: Protocol) -> Trial<'_> {
        let Ground { dataset, folds, seed, .. } = &*self.ground;
        Trial { dataset, folds, fold, seed: *seed, protocol }
    }

    /// The links that a case learns from. Leak-free, the disease's synonyms lose theirs too.
    fn case_training(&self) -> Result<Training> {
        let dataset = &self.ground.dataset;
        Training::new(match self.hidden {
            Hidden::Disease(id, Protocol::LeakFree) => NewDisease::hiding(dataset, id).dataset,
            Hidden::Disease(id, Protocol::AsPublished) => dataset.without(|p| p.disease == id),
            Hidden::Fold(..) | Hidden::Nothing => Dataset::clone(dataset),
        })
    }

    async fn prepare(&self, context: &Context) -> Result<Prepared> {
        let (Ground { dataset, seed, .. }, model) = (&*self.ground, &self.model);
        match self.hidden {
            Hidden::Fold(fold, protocol) => {
                self.trial(fold, protocol).prepare(model, context).await
            }
            Hidden::Disease(_, Protocol::LeakFree) => {
                model.prepare(&self.case_training()?, *seed, context).await
            }
            Hidden::Disease(_, Protocol::AsPublished) | Hidden::Nothing => {
                prepare_from_all_links(dataset, model, *seed, context).await
            }
        }
    }

    async fn finish(&self, prepared: &Prepared, context: &Context) -> Result<Outcome> {
        let mut negatives = prepared.negatives.clone();
        match self.hidden {
            Hidden::Fold(fold, protocol) => {
                let trial = self.trial(fold, protocol);
                let (scores, own) = trial.score(&self.model, Some(prepared), context).await?;
                return Ok(Outcome::Measured(Box::new(trial.measure(&scores, own.as_deref()))));
            }
            Hidden::Disease(id, Protocol::AsPublished) => negatives.retain(|p| p.disease != id),
            Hidden::Disease(_, Protocol::LeakFree) | Hidden::Nothing => {}
        }
        let training = &self.case_training()?;
        let (examples, seed) = (Examples { training, negatives: &negatives }, self.ground.seed);
        let mut scores = self.model.score(&prepared.features, examples, seed, context).await?;
        unlinked::fill(&mut scores, training);
        Ok(Outcome::Scored(scores))
    }
}

/// The first stage of each unit. One that fails does not stop the others.
#[derive(Serialize, Deserialize)]
pub(super) struct Stages(pub Vec<Unit>);

impl Tasks for Stages {
    type Output = Result<Prepared>;

    fn count(&self) -> usize {
        self.0.len()
    }

    fn costs(&self) -> Vec<Cost> {
        self.0.iter().map(|unit| unit.cost()[0]).collect()
    }

    async fn run(&self, task: usize, context: &Context) -> Result<Self::Output> {
        Ok(self.0[task].prepare(context).await)
    }
}

/// Units whose first stage is not among `stages` compute their own.
#[derive(Serialize, Deserialize)]
pub(super) struct Batch {
    pub units: Vec<Unit>,
    pub stages: HashMap<Digest, Result<Prepared>>,
}

impl Batch {
    /// What is left to do of a unit's two stages.
    fn left(&self, unit: &Unit) -> [Cost; 2] {
        let [first, second] = unit.cost();
        [if self.stages.contains_key(&unit.stage) { Cost::default() } else { first }, second]
    }
}

impl Tasks for Batch {
    type Output = Result<Outcome>;

    fn count(&self) -> usize {
        self.units.len()
    }

    fn costs(&self) -> Vec<Cost> {
        self.units.iter().map(|unit| self.left(unit).into_iter().sum()).collect()
    }

    async fn run(&self, task: usize, context: &Context) -> Result<Self::Output> {
        let (unit, own) = (&self.units[task], &mut None);
        let [first, second] = context.split(self.left(unit));
        let prepared = match self.stages.get(&unit.stage) {
            Some(shared) => shared,
            None => own.insert(unit.prepare(&first).await),
        };
        Ok(match prepared {
            Ok(prepared) => unit.finish(prepared, &second).await,
            Err(cause) => Err(cause.clone()),
        })
    }
}
