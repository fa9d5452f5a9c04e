//! Scores and their cross-validation, from the project where it holds them.

use std::sync::Arc;

use anyhow::Result;
use commensal_engine::evaluation::{Evaluate, Evaluation};
use commensal_engine::jobs::Predict;
use commensal_engine::methods::{Model, Predicted};
use commensal_engine::project::{Finished, Project};
use commensal_engine::run::Seed;
use commensal_engine::worth::{HitRates, Worth};

use super::question::Asked;
use crate::project::kept_or;
use crate::runner::Runner;

pub struct Fits<'a> {
    pub asked: &'a Asked,
    pub model: Model,
    seed: Seed,
    runner: &'a Runner,
    /// It gains each result.
    pub project: Project,
    /// One cross-validation serves the hit rates and the report.
    measured: Option<Arc<Evaluation>>,
}

impl<'a> Fits<'a> {
    pub fn new(
        asked: &'a Asked,
        model: Model,
        seed: Seed,
        runner: &'a Runner,
        project: Project,
    ) -> Self {
        Self { asked, model, seed, runner, project, measured: None }
    }

    pub fn scores(&mut self) -> Result<Arc<Predicted>> {
        let Asked { dataset, disease, .. } = self.asked;
        let predicted = self.scores_by(&self.model)?;
        let (job, new) = (self.job(&self.model), self.asked.new_disease());
        self.project.finish(Finished::ranked(&job, new, predicted.clone()));
        let selected = disease.map(|disease| ("disease".into(), dataset[disease].name.clone()));
        self.project.settings.extend(selected);
        Ok(predicted)
    }

    pub fn scores_by(&self, model: &Model) -> Result<Arc<Predicted>> {
        let job = self.job(model);
        let kept = self.project.results.scores(&job, self.asked.new_disease());
        kept_or(kept, "these scores", || self.runner.run(&job).map(Arc::new))
    }

    pub fn worth(&self) -> Worth {
        let loaded = self.project.data.dataset.clone();
        Worth::new(loaded, self.model.clone(), self.seed, self.asked.is_new)
    }

    pub fn evaluation(&mut self, job: &Evaluate) -> Result<Arc<Evaluation>> {
        if let Some(evaluation) = &self.measured {
            return Ok(evaluation.clone());
        }
        let kept = self.project.results.evaluation(job);
        let evaluation = kept_or(kept, "this evaluation", || self.runner.run(job).map(Arc::new))?;
        self.project.results.add(Finished::measured(job, None, evaluation.clone()));
        Ok(self.measured.insert(evaluation).clone())
    }

    pub fn hit_rates(&mut self) -> Result<Arc<HitRates>> {
        let worth = self.worth();
        let kept = self.project.results.hit_rates(&worth);
        let rates = kept_or(kept, "these hit rates", || {
            let evaluation = self.evaluation(&worth.job()?)?;
            Ok(Arc::new(HitRates::new(&evaluation)))
        })?;
        self.project.results.add(Finished::rated(&worth, rates.clone()));
        Ok(rates)
    }

    fn job(&self, model: &Model) -> Predict {
        Predict { dataset: self.asked.dataset.clone(), model: model.clone(), seed: self.seed }
    }
}
