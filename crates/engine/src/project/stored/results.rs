//! Version 1 of the finished results.

use std::collections::{BTreeMap, BTreeSet};

use commensal_data::Dataset;
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::data::File;
use super::form::{Block, Fault, Form, damaged, ensure, record, words};
use crate::evaluation::{self as live, Metric, hits};
use crate::project::{self, archive::Entries};
use crate::{Scores, methods, run, worth};

words! {
    Split for live::Split { Links, Diseases, Microbes, Year }
    Protocol for live::Protocol { LeakFree, AsPublished }
    Omission for live::Omission { NoPositive, NoNegative }
}

record! {
    Ranked for project::Ranked {
        model: Model, seed: Seed, new_disease: Option<String>, predicted: Box<Predicted>,
    }
    Rated for project::Rated { model: Model, seed: Seed, rates: Box<HitRates> }
    HitRates for worth::HitRates { split: Split, folds: usize, rates: Vec<Vec<Option<HitRate>>> }
    HitRate for live::HitRate { rate: f64, chance: f64, candidates: usize }
    Measured for project::Measured { plan: Plan, grid: Option<Grid>, evaluation: Box<Evaluation> }
    Plan for live::Plan {
        split: Split, folds: usize, supplied: Option<File>, year: Option<u16>, seed: Seed,
        // A file may lack it, and then every fold was run.
        first_folds: Option<usize>,
    }
    Axis for live::Axis { key: String, values: Vec<String> }
    Evaluation for live::Evaluation {
        rows: Vec<Row>, degree: usize, split: Split, year: Option<u16>, folds: Vec<FoldSize>,
        unverified: Vec<String>, notes: Vec<String>,
    }
    FoldSize for live::FoldSize { training: usize, held_out: usize, counted: usize }
    Row for live::Row {
        label: String, protocol: Protocol, external: bool, model: Option<Model>,
        folds: Vec<Option<FoldResult>>,
    }
    FoldResult for live::FoldResult {
        metrics: Metrics, roc: Vec<(f32, f32)>, precision_recall: Vec<(f32, f32)>,
        one_class_diseases: usize, hits: Hits,
    }
    Count for hits::Count { candidates: usize, hits: f64, by_chance: f64 }
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Finished {
    Scores(Ranked),
    HitRates(Rated),
    Evaluation(Measured),
}

impl Form<project::Finished> for Finished {
    fn store(live: &project::Finished, blocks: &mut Entries) -> Self {
        match live {
            project::Finished::Ranked(own) => Self::Scores(Form::store(own, blocks)),
            project::Finished::Rated(own) => Self::HitRates(Form::store(own, blocks)),
            project::Finished::Measured(own) => Self::Evaluation(Form::store(own, blocks)),
        }
    }

    fn restore(self, blocks: &mut Entries) -> Result<project::Finished, Fault> {
        match self {
            Self::Scores(own) => own.restore(blocks).map(project::Finished::Ranked),
            Self::HitRates(own) => own.restore(blocks).map(project::Finished::Rated),
            Self::Evaluation(own) => own.restore(blocks).map(project::Finished::Measured),
        }
    }
}

#[derive(Serialize, Deserialize)]
pub struct Seed(u64);

impl Form<run::Seed> for Seed {
    fn store(live: &run::Seed, _: &mut Entries) -> Self {
        Self(live.0)
    }

    fn restore(self, _: &mut Entries) -> Result<run::Seed, Fault> {
        Ok(run::Seed(self.0))
    }
}

#[derive(Serialize, Deserialize)]
pub struct Model {
    method: String,
    /// Every one, so that a later change of a default cannot mislabel a result.
    settings: BTreeMap<String, String>,
}

impl Form<methods::Model> for Model {
    fn store(live: &methods::Model, _: &mut Entries) -> Self {
        let settings = live.all_settings().map(|(key, value)| (key.into(), value.into()));
        Self { method: live.description().name.into(), settings: settings.collect() }
    }

    fn restore(self, _: &mut Entries) -> Result<methods::Model, Fault> {
        let model = methods::Model::new(&self.method).and_then(|new| new.with_all(self.settings));
        model.map_err(|cause| Fault::Unknown(cause.to_string()))
    }
}

#[derive(Serialize, Deserialize)]
pub struct Grid {
    model: Model,
    axes: Vec<Axis>,
}

impl Form<(methods::Model, Vec<live::Axis>)> for Grid {
    fn store((model, axes): &(methods::Model, Vec<live::Axis>), blocks: &mut Entries) -> Self {
        Self { model: Form::store(model, blocks), axes: Form::store(axes, blocks) }
    }

    fn restore(self, blocks: &mut Entries) -> Result<(methods::Model, Vec<live::Axis>), Fault> {
        Ok((self.model.restore(blocks)?, self.axes.restore(blocks)?))
    }
}

/// Both blocks run through all microbes of one disease before the next.
#[derive(Serialize, Deserialize)]
pub struct Predicted {
    microbes: usize,
    diseases: usize,
    scores: Block,
    drivers: Option<Block>,
}

impl Form<methods::Predicted> for Predicted {
    fn store(live: &methods::Predicted, blocks: &mut Entries) -> Self {
        let (microbes, diseases) = live.scores.shape();
        let scores = Block::of_numbers(live.scores.as_slice(), blocks);
        let drivers = (!live.drivers.is_empty()).then(|| Form::store(&live.drivers.codes, blocks));
        Self { microbes, diseases, scores, drivers }
    }

    fn restore(self, blocks: &mut Entries) -> Result<methods::Predicted, Fault> {
        let Self { microbes, diseases, scores, drivers } = self;
        let scores: Vec<f32> = scores.restore(blocks)?;
        let codes: Option<Vec<u8>> = drivers.restore(blocks)?;
        let whole = microbes.checked_mul(diseases) == Some(scores.len())
            && codes.iter().all(|codes| codes.len() == scores.len());
        ensure(whole, "some scores are missing")?;
        let drivers = codes.map(|codes| methods::Drivers { microbes, codes }).unwrap_or_default();
        Ok(methods::Predicted { scores: Scores::from_vec(microbes, diseases, scores), drivers })
    }
}

/// By the metrics' names.
#[derive(Serialize, Deserialize)]
pub struct Metrics(BTreeMap<String, Value>);

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum Value {
    Measured(f64),
    Omitted(Omission),
}

impl Form<Vec<Result<f64, live::Omission>>> for Metrics {
    fn store(live: &Vec<Result<f64, live::Omission>>, blocks: &mut Entries) -> Self {
        let values = live.iter().map(|value| match value {
            Ok(value) => Value::Measured(*value),
            Err(cause) => Value::Omitted(Form::store(cause, blocks)),
        });
        Self(Metric::VARIANTS.iter().map(Metric::to_string).zip(values).collect())
    }

    fn restore(mut self, blocks: &mut Entries) -> Result<Vec<Result<f64, live::Omission>>, Fault> {
        let value = |metric: &Metric| match self.0.remove(&metric.to_string()) {
            Some(Value::Measured(value)) => Ok(Ok(value)),
            Some(Value::Omitted(cause)) => cause.restore(blocks).map(Err),
            None => Err(damaged(format!("a fold has no {metric}"))),
        };
        Metric::VARIANTS.iter().map(value).collect()
    }
}

#[derive(Serialize, Deserialize)]
pub struct Hits(Vec<Vec<Count>>);

impl Form<hits::Hits> for Hits {
    fn store(live: &hits::Hits, blocks: &mut Entries) -> Self {
        Self(Form::store(&live.0, blocks))
    }

    fn restore(self, blocks: &mut Entries) -> Result<hits::Hits, Fault> {
        self.0.restore(blocks).map(hits::Hits)
    }
}

/// What jobs guarantee, and the rest of the program relies on.
pub fn check(result: &project::Finished, dataset: &Dataset) -> Result<(), Fault> {
    match result {
        project::Finished::Ranked(ranked) => {
            let (microbes, diseases) = ranked.predicted.scores.shape();
            let (known, added) =
                (dataset.diseases.len(), usize::from(ranked.new_disease.is_some()));
            let fits = (known..=known + added).contains(&diseases);
            ensure(fits && microbes == dataset.microbes.len(), "some scores are of other data")
        }
        project::Finished::Rated(_) => Ok(()),
        project::Finished::Measured(project::Measured { evaluation, .. }) => {
            let is_whole = |row: &live::Row| {
                let alike = |curve: fn(&live::FoldResult) -> usize| {
                    let lengths = row.finished().map(curve).filter(|&length| length > 0);
                    lengths.collect::<BTreeSet<_>>().len() <= 1
                };
                row.folds.len() == evaluation.folds.len()
                    && alike(|fold| fold.roc.len())
                    && alike(|fold| fold.precision_recall.len())
            };
            let rows = &evaluation.rows;
            let whole = evaluation.degree < rows.len() && rows.iter().all(is_whole);
            ensure(whole && !evaluation.folds.is_empty(), "an evaluation is incomplete")
        }
    }
}
