//! What learns from the pairs' features: forests, or one of the paper's other classifiers.

use commensal_learn::Cuts;
use commensal_learn::cascade::Cascade;
use commensal_learn::classifier::{Classifier, Kind, MOST_EPOCHS};
use serde::{Deserialize, Serialize};

use super::cascade;
use crate::Result;
use crate::run::{Context, Event, Seed};

pub(crate) enum Learner {
    Forests(cascade::Settings),
    Standard(Kind),
}

#[derive(Serialize, Deserialize)]
pub(super) enum Learnt {
    Forests(Cuts, Cascade),
    Standard(Box<Classifier>),
}

impl Learner {
    /// `rows` is row-major, with a row for each label.
    pub(super) async fn fit(
        &self,
        rows: Vec<f32>,
        labels: &[bool],
        seed: Seed,
        context: &Context,
    ) -> Result<Learnt> {
        match self {
            Self::Forests(settings) => {
                let cuts = Cuts::fit(&rows, rows.len() / labels.len());
                let binned = cuts.bin(&rows);
                drop(rows);
                let cascade = cascade::grow(settings, binned, labels, seed, context).await?;
                Ok(Learnt::Forests(cuts, cascade))
            }
            Self::Standard(kind) => {
                let stage = "Training the classifier";
                context.stage(stage, 0, 1);
                let on_epoch = &mut |epoch: usize, value| {
                    let curve = "MLP: cross-entropy".into();
                    context.emit(Event::Loss { curve, step: epoch as u32, value });
                    context.stage(stage, epoch, MOST_EPOCHS);
                };
                let seed = seed.derive("classifier").0;
                let classifier = Classifier::fit(*kind, &rows, labels, seed, on_epoch).await?;
                Ok(Learnt::Standard(Box::new(classifier)))
            }
        }
    }
}

impl Learnt {
    pub fn score(&self, rows: &[f32]) -> Vec<f32> {
        match self {
            Self::Forests(cuts, cascade) => cascade.score(&cuts.bin(rows)),
            Self::Standard(classifier) => classifier.score(rows),
        }
    }
}
