//! Grows the deep forest, with each layer's forests spread over threads or workers.

use commensal_learn::Binned;
use commensal_learn::cascade::{Cascade, Growth};
use commensal_learn::forest::{Fitted, Forest, Recipe, Splitter};
use serde::{Deserialize, Serialize};

use crate::Result;
use crate::run::{Context, Seed, Tasks};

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

pub(super) async fn grow(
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
