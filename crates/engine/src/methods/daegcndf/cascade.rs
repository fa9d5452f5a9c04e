//! The deep forest, with its forests and its scoring spread over threads or workers.

use std::ops::Range;
use std::sync::Arc;

use commensal_learn::cascade::{Cascade, Growth};
use commensal_learn::forest::{Fitted, Forest, Recipe, Splitter};
use commensal_learn::{Binned, Cuts};
use serde::{Deserialize, Serialize};

use crate::run::{Context, Seed, Tasks};
use crate::{Error, Result};

pub(super) const SCORING: &str = "Scoring pairs";
/// Query rows held as `f32` at a time.
const FETCHED: usize = 4096;
/// Query rows, at a byte a feature, that travel to the workers at a time.
const SENT: usize = 16 * FETCHED;
const ROWS_A_TASK: usize = 2048;
/// The tasks that grow a plain forest.
const MOST_PARTS: usize = 32;

#[derive(Debug)]
pub(crate) struct Settings {
    /// One for each forest of a layer.
    recipes: Vec<Recipe>,
    /// The most that are grown.
    layers: usize,
}

impl Settings {
    /// A layer has `forests` random forests of `trees` each, then as many of extra trees.
    pub fn deep(forests: usize, trees: usize, layers: usize) -> Self {
        let kinds = [Splitter::Best, Splitter::Random];
        let recipes = kinds.map(|splitter| vec![Recipe::new(splitter, trees); forests]).concat();
        Self { recipes, layers }
    }

    /// One forest, as a single layer of equal parts, whose mean is the mean of all its trees.
    pub fn plain(recipe: Recipe) -> Self {
        let parts =
            (2..=MOST_PARTS).rfind(|&parts| recipe.trees.is_multiple_of(parts)).unwrap_or(1);
        Self { recipes: vec![Recipe { trees: recipe.trees / parts, ..recipe }; parts], layers: 1 }
    }

    /// Of one layer.
    pub fn trees(&self) -> usize {
        self.recipes.iter().map(|recipe| recipe.trees).sum()
    }

    /// Before growth stops by itself.
    pub fn usual_layers(&self) -> usize {
        self.layers.min(6)
    }

    /// The share of growth that is done after so many layers, if there are more to come.
    fn share(&self, layers: u32) -> f64 {
        let expected = self.usual_layers().max(layers as usize + 1).min(self.layers);
        f64::from(layers) / expected as f64
    }
}

/// Trains on `rows` (row-major, one for each label), and scores `queries` further rows.
/// `fetch` is asked for those in order, a few thousand at a time, and gives them row-major.
pub(super) async fn score(
    settings: &Settings,
    rows: &[f32],
    labels: &[bool],
    queries: usize,
    mut fetch: impl AsyncFnMut(Range<usize>) -> Result<Vec<f32>>,
    seed: Seed,
    [growing, scoring]: &[Context; 2],
) -> Result<Vec<f32>> {
    if rows.is_empty() || labels.is_empty() {
        return Err(Error::Refused("the forest has no pairs to learn from".into()));
    }
    let cuts = Cuts::fit(rows, rows.len() / labels.len());
    let cascade = Arc::new(grow(settings, cuts.bin(rows), labels, seed, growing).await?);

    let mut scores = Vec::with_capacity(queries);
    for batch in pieces(0..queries, SENT) {
        let context = scoring.part(batch.clone(), queries);
        let mut rows = cuts.bin(&[]);
        for piece in pieces(batch, FETCHED) {
            rows.append(&cuts.bin(&fetch(piece).await?));
        }
        let tasks = ScoreRows { cascade: cascade.clone(), rows };
        scores.extend(context.map(SCORING, &tasks).await?.into_iter().flatten());
    }
    Ok(scores)
}

async fn grow(
    settings: &Settings,
    rows: Binned,
    labels: &[bool],
    seed: Seed,
    context: &Context,
) -> Result<Cascade> {
    let mut growth = Growth::new(rows, labels, settings.layers);
    let mut layer = 0_u32;
    while let Some(rows) = growth.next_input() {
        layer += 1;
        let tasks = GrowForests {
            rows,
            labels: labels.to_vec(),
            recipes: settings.recipes.clone(),
            seed: seed.derive(("layer", layer)),
        };
        let stage = match settings.layers {
            1 => "Growing trees".into(),
            _ => format!("Deep forest, layer {layer}"),
        };
        let context = context.between(settings.share(layer - 1), settings.share(layer));
        growth.add(context.map(&stage, &tasks).await?);
    }
    Ok(growth.finish())
}

pub(super) fn pieces(whole: Range<usize>, size: usize) -> impl Iterator<Item = Range<usize>> {
    whole.clone().step_by(size).map(move |start| start..whole.end.min(start + size))
}

/// One layer.
#[derive(Serialize, Deserialize)]
pub(crate) struct GrowForests {
    rows: Binned,
    labels: Vec<bool>,
    recipes: Vec<Recipe>,
    seed: Seed,
}

impl Tasks for GrowForests {
    type Output = Fitted;

    fn count(&self) -> usize {
        self.recipes.len()
    }

    async fn run(&self, task: usize, _: &Context) -> Result<Fitted> {
        Ok(Forest::fit(
            &self.rows,
            &self.labels,
            &self.recipes[task],
            self.seed.derive(task as u64).0,
        ))
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct ScoreRows {
    cascade: Arc<Cascade>,
    rows: Binned,
}

impl Tasks for ScoreRows {
    type Output = Vec<f32>;

    fn count(&self) -> usize {
        self.rows.len().div_ceil(ROWS_A_TASK)
    }

    async fn run(&self, task: usize, _: &Context) -> Result<Vec<f32>> {
        let start = task * ROWS_A_TASK;
        Ok(self.cascade.score(&self.rows, start..self.rows.len().min(start + ROWS_A_TASK)))
    }
}
