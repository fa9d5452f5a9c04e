//! The finished results of one dataset. They are found by what was asked, and not by a digest, so
//! every release finds those of an earlier one.

use std::sync::Arc;

use commensal_data::Disease;
use serde::{Deserialize, Serialize};

use crate::evaluation::{Axis, Entry, Evaluate, Evaluation, Plan, Row, Source, Sweep};
use crate::jobs::Predict;
use crate::methods::{Model, Predicted};
use crate::run::Seed;
use crate::worth::{HitRates, Worth};

/// Past either limit the oldest go, as the page must hand all of them to a worker to save them.
const MOST_RESULTS: usize = 64;
const MOST_SCORES: usize = 10_000_000;

/// The latest first.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Results(pub(super) Vec<Finished>);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Finished {
    Ranked(Ranked),
    Rated(Rated),
    Measured(Measured),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ranked {
    pub model: Model,
    pub seed: Seed,
    /// The disease that was ranked for without links: its ontology id, or else its name. If the
    /// data lacks it, it is the last column.
    pub new_disease: Option<String>,
    pub predicted: Arc<Predicted>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rated {
    pub model: Model,
    pub seed: Seed,
    pub rates: Arc<HitRates>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Measured {
    pub plan: Plan,
    /// The parts of a [`Sweep`].
    pub grid: Option<(Model, Vec<Axis>)>,
    pub evaluation: Arc<Evaluation>,
}

impl Measured {
    pub fn sweep(&self) -> Option<Sweep> {
        self.grid.clone().and_then(|(model, axes)| Sweep::new(model, axes).ok())
    }

    fn rows(&self) -> impl Iterator<Item = impl PartialEq> {
        self.evaluation.rows.iter().map(|row| (&row.label, &row.model, row.protocol))
    }
}

impl Finished {
    pub fn ranked(job: &Predict, new_disease: Option<&Disease>, predicted: Arc<Predicted>) -> Self {
        let new_disease = new_disease.map(|disease| label(disease).into());
        Self::Ranked(Ranked { model: job.model.clone(), seed: job.seed, new_disease, predicted })
    }

    pub fn rated(job: &Worth, rates: Arc<HitRates>) -> Self {
        Self::Rated(Rated { model: job.model.clone(), seed: job.seed, rates })
    }

    pub fn measured(job: &Evaluate, sweep: Option<&Sweep>, evaluation: Arc<Evaluation>) -> Self {
        let grid = sweep.map(|sweep| (sweep.model().clone(), sweep.axes().to_vec()));
        Self::Measured(Measured { plan: job.plan.clone(), grid, evaluation })
    }

    fn answers_the_same(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Ranked(a), Self::Ranked(b)) => {
                (&a.model, a.seed, &a.new_disease) == (&b.model, b.seed, &b.new_disease)
            }
            (Self::Rated(a), Self::Rated(b)) => {
                (&a.model, a.seed, a.rates.split) == (&b.model, b.seed, b.rates.split)
            }
            (Self::Measured(a), Self::Measured(b)) => a.plan == b.plan && a.rows().eq(b.rows()),
            _ => false,
        }
    }
}

impl Results {
    pub fn all(&self) -> &[Finished] {
        &self.0
    }

    pub fn add(&mut self, result: Finished) {
        self.0.retain(|kept| !kept.answers_the_same(&result));
        let size = |result: &Finished| match result {
            Finished::Ranked(ranked) => ranked.predicted.scores.len(),
            _ => 0,
        };
        let mut scores = size(&result);
        self.0.retain(|kept| {
            scores += size(kept);
            size(kept) == 0 || scores <= MOST_SCORES
        });
        self.0.insert(0, result);
        self.0.truncate(MOST_RESULTS);
    }

    pub fn remove(&mut self, place: usize) {
        self.0.remove(place);
    }

    pub fn scores(&self, job: &Predict, new_disease: Option<&Disease>) -> Option<Arc<Predicted>> {
        let shape = (job.dataset.microbes.len(), job.dataset.diseases.len());
        self.0.iter().find_map(|result| match result {
            Finished::Ranked(kept)
                if (&kept.model, kept.seed) == (&job.model, job.seed)
                    && kept.new_disease.as_deref() == new_disease.map(label)
                    && kept.predicted.scores.shape() == shape =>
            {
                Some(kept.predicted.clone())
            }
            _ => None,
        })
    }

    pub fn hit_rates(&self, job: &Worth) -> Option<Arc<HitRates>> {
        self.0.iter().find_map(|result| match result {
            Finished::Rated(kept)
                if (&kept.model, kept.seed, kept.rates.split)
                    == (&job.model, job.seed, job.split) =>
            {
                Some(kept.rates.clone())
            }
            _ => None,
        })
    }

    pub fn evaluations(&self) -> impl Iterator<Item = &Measured> {
        self.0.iter().filter_map(|result| match result {
            Finished::Measured(measured) => Some(measured),
            _ => None,
        })
    }

    /// Never one with another program's scores, which may have changed under the same name.
    pub fn evaluation(&self, job: &Evaluate) -> Option<Arc<Evaluation>> {
        let is_of = |(row, entry): (&Row, &Entry)| {
            let source = row.model.clone().map(|model| Source::Model(model, row.protocol));
            row.label == entry.label && source.as_ref() == Some(&entry.source)
        };
        let kept = self.evaluations().find(|kept| {
            let rows = &kept.evaluation.rows;
            kept.plan == job.plan
                && rows.len() == job.entries.len()
                && rows.iter().zip(&job.entries).all(is_of)
        });
        kept.map(|kept| kept.evaluation.clone())
    }
}

fn label(disease: &Disease) -> &str {
    disease.term.as_ref().map_or(&disease.name, |term| &term.id)
}
