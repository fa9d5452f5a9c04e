//! What learns from the pairs' features: forests, or one of the paper's other classifiers.

use std::ops::Range;
use std::sync::Arc;

use commensal_learn::classifier::{Classifier, Kind, MOST_EPOCHS};
use serde::{Deserialize, Serialize};

use super::cascade;
use crate::Result;
use crate::run::{Context, Event, Seed, Tasks};

/// Query rows that travel to the workers at a time.
const SENT: usize = 16 * ROWS_A_TASK;
const ROWS_A_TASK: usize = 1024;

pub(crate) enum Learner {
    Forests(cascade::Settings),
    Standard(Kind),
}

/// Trains, and scores `queries` further rows, as [`cascade::score`] does.
pub(super) async fn score(
    kind: Kind,
    rows: &[f32],
    labels: &[bool],
    queries: usize,
    mut fetch: impl AsyncFnMut(Range<usize>) -> Result<Vec<f32>>,
    seed: Seed,
    [context, scoring]: &[Context; 2],
) -> Result<Vec<f32>> {
    let stage = "Training the classifier";
    context.stage(stage, 0, 1);
    let on_epoch = &mut |epoch: usize, value| {
        context.emit(Event::Loss { curve: "MLP: cross-entropy".into(), step: epoch as u32, value });
        context.stage(stage, epoch, MOST_EPOCHS);
    };
    let seed = seed.derive("classifier").0;
    let classifier = Arc::new(Classifier::fit(kind, rows, labels, seed, on_epoch).await?);

    let mut scores = Vec::with_capacity(queries);
    for batch in cascade::pieces(0..queries, SENT) {
        let context = scoring.part(batch.clone(), queries);
        let tasks = Classify { classifier: classifier.clone(), rows: fetch(batch).await? };
        scores.extend(context.map(cascade::SCORING, &tasks).await?.into_iter().flatten());
    }
    Ok(scores)
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Classify {
    classifier: Arc<Classifier>,
    rows: Vec<f32>,
}

impl Classify {
    fn parts(&self) -> impl Iterator<Item = &[f32]> {
        self.rows.chunks(ROWS_A_TASK * self.classifier.width())
    }
}

impl Tasks for Classify {
    type Output = Vec<f32>;

    fn count(&self) -> usize {
        self.parts().count()
    }

    async fn run(&self, task: usize, _: &Context) -> Result<Vec<f32>> {
        Ok(self.classifier.score(self.parts().nth(task).unwrap_or_default()))
    }
}
