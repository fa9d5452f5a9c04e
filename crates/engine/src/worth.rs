//! What a place in a ranking is worth: how often cross-validation finds a hidden link there.

use std::sync::Arc;

use commensal_data::Dataset;
use serde::{Deserialize, Serialize};

use crate::evaluation::{
    Band, DEGREE_BANDS, Entry, Evaluate, Evaluation, HitRate, Plan, Protocol, RANK_BANDS, Split,
};
use crate::methods::Model;
use crate::run::{Context, Job, Seed};
use crate::{Digest, Error, Result, VERSION};

/// With fewer candidates than this, a band of diseases takes the rate of all diseases.
const FEWEST_CANDIDATES: usize = 100;

/// Cross-validates one model, leak-free.
#[derive(Clone, Serialize, Deserialize)]
pub struct Worth {
    pub dataset: Arc<Dataset>,
    pub model: Model,
    pub seed: Seed,
    pub(crate) split: Split,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct HitRates {
    pub split: Split,
    pub folds: usize,
    /// By degree band, then by rank band.
    pub(crate) rates: [[Option<HitRate>; RANK_BANDS.len()]; DEGREE_BANDS.len()],
}

impl HitRates {
    /// For a [`place`](crate::ranking::place) among the candidates of a disease with `degree` links.
    pub fn at(&self, place: usize, degree: usize) -> Option<HitRate> {
        self.rates[Band::find(&DEGREE_BANDS, degree)][Band::find(&RANK_BANDS, place)]
    }

    /// The band of ranks that a place's rate is measured over.
    pub fn band(place: usize) -> Band {
        RANK_BANDS[Band::find(&RANK_BANDS, place)]
    }

    pub fn new(evaluation: &Evaluation) -> Self {
        let rate = |degree, rank| {
            let own = evaluation.hit_rate(0, rank, Some(degree));
            let own = own.filter(|rate| rate.candidates >= FEWEST_CANDIDATES);
            own.or_else(|| evaluation.hit_rate(0, rank, None))
        };
        let rates = std::array::from_fn(|degree| std::array::from_fn(|rank| rate(degree, rank)));
        Self { split: evaluation.split, folds: evaluation.folds.len(), rates }
    }
}

impl Worth {
    /// `loaded` has every link, even those that a new disease's ranking hides, so that one result
    /// serves all new diseases.
    pub fn new(loaded: Arc<Dataset>, model: Model, seed: Seed, is_for_new_disease: bool) -> Self {
        let split = if is_for_new_disease { Split::Diseases } else { Split::Links };
        Self { dataset: loaded, model, seed, split }
    }

    /// Names the result by its inputs.
    pub fn key(&self) -> Digest {
        Digest::of(&(VERSION, "worth", self))
    }

    /// The model is its first row. Data that is too small to cross-validate is refused.
    pub fn job(&self) -> Result<Evaluate> {
        let entries = vec![Entry::new(self.model.clone(), Protocol::LeakFree)];
        Ok(Evaluate::new(self.dataset.clone(), self.plan()?, entries))
    }

    /// Small data gets fewer folds.
    fn plan(&self) -> Result<Plan> {
        let (links, usual) = (self.dataset.links(), Plan::default());
        let groups = match self.split {
            Split::Diseases => {
                links.diseases().filter(|&d| !links.microbes_of(d).is_empty()).count()
            }
            _ => links.len(),
        };
        if groups < 2 {
            return Err(Error::Refused(format!("hit rates need at least two {}", self.split)));
        }
        Ok(Plan { split: self.split, folds: usual.folds.min(groups), seed: self.seed, ..usual })
    }
}

impl Job for Worth {
    type Output = HitRates;

    async fn run(&self, context: &Context) -> Result<HitRates> {
        Ok(HitRates::new(&self.job()?.run(&context.without_partials()).await?))
    }
}
