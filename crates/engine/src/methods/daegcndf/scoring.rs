//! Scores every pair, over threads or workers. Each task makes its own pairs' features, so that
//! the table of all of them is never held or sent.

use serde::{Deserialize, Serialize};

use super::features::Features;
use super::learner::Learnt;
use crate::run::{Context, Tasks};
use crate::{Result, Scores};

const CELLS_A_TASK: usize = 2048;

/// A cell is a disease and a group of equal microbes.
#[derive(Serialize, Deserialize)]
pub(crate) struct ScoreCells {
    features: Features,
    learnt: Learnt,
    groups: usize,
    diseases: usize,
}

pub(super) async fn every_pair(
    features: Features,
    learnt: Learnt,
    diseases: usize,
    context: &Context,
) -> Result<Scores> {
    let (groups, group_of) = (features.groups(), features.group_of.clone());
    let tasks = ScoreCells { features, learnt, groups, diseases };
    let scores = context.map("Scoring pairs", &tasks).await?.concat();
    Ok(Scores::from_fn(group_of.len(), diseases, |microbe, disease| {
        scores[disease * groups + group_of[microbe] as usize]
    }))
}

impl Tasks for ScoreCells {
    type Output = Vec<f32>;

    fn count(&self) -> usize {
        (self.groups * self.diseases).div_ceil(CELLS_A_TASK)
    }

    async fn run(&self, task: usize, _: &Context) -> Result<Vec<f32>> {
        let cells = (task * CELLS_A_TASK..self.groups * self.diseases).take(CELLS_A_TASK);
        let places: Vec<_> =
            cells.map(|cell| [(cell / self.groups) as u32, (cell % self.groups) as u32]).collect();
        Ok(self.learnt.score(&self.features.rows(&places).await?))
    }
}
