//! The flags that say what to evaluate.

use anyhow::{Result, bail};
use clap::Args;
use commensal_engine::evaluation::{Axis, Metric, Plan, Protocol, Split, Sweep};
use commensal_engine::methods::Model;
use commensal_engine::run::Seed;

use super::recipe::{FoldsFrom, Recipe, only};
use crate::arguments::{Settings, assignment, choice};
use crate::output;

/// The ids of the flags that make a recipe.
pub const FLAGS: [&str; 12] = [
    "split",
    "folds",
    "year",
    "protocol",
    "metric",
    "method",
    "scores",
    "sweep",
    "study",
    "changes",
    "seed",
    "first_folds",
];

#[derive(Args)]
#[command(next_help_heading = "Evaluation")]
pub struct Choices {
    /// What a fold holds out [default: links]
    #[arg(long, value_parser = choice::<Split>())]
    split: Option<Split>,

    /// How many folds, or a file of them [default: 10]
    #[arg(long, value_name = "N|FOLDS.csv")]
    folds: Option<FoldsFrom>,

    /// Run only the first N of those folds
    #[arg(long, value_name = "N")]
    first_folds: Option<usize>,

    /// Hold out the links first reported after this year [default: about the last fifth]
    #[arg(long)]
    year: Option<u16>,

    /// `as-published` prepares from all links, as the papers do; the leak-free figures follow
    #[arg(long, default_value_t, value_parser = choice::<Protocol>())]
    protocol: Protocol,

    /// The metric by which to order, compare and draw a sweep
    #[arg(long, default_value_t, value_parser = choice::<Metric>())]
    metric: Metric,

    /// `commensal methods` lists them; `degree` is always added [default: the default method]
    #[arg(long, value_name = "NAME,NAME", value_delimiter = ',', help_heading = "Method")]
    method: Vec<String>,

    /// Add another program's scores for the exported folds
    #[arg(long, value_name = "NAME=DIR", value_parser = assignment, help_heading = "Method")]
    scores: Vec<(String, String)>,

    /// Try each value of a setting; give it twice for a grid
    #[arg(long, value_name = "KEY=V,V", help_heading = "Method")]
    sweep: Vec<String>,

    /// Run a ready-made ablation or sweep; `commensal methods` lists them
    #[arg(long, value_name = "NAME", conflicts_with = "sweep", help_heading = "Method")]
    study: Option<String>,

    #[command(flatten)]
    settings: Settings,
}

impl Choices {
    pub fn names_a_contestant(&self) -> bool {
        !self.method.is_empty() || !self.scores.is_empty() || self.sweeps()
    }

    fn sweeps(&self) -> bool {
        !self.sweep.is_empty() || self.study.is_some()
    }

    pub fn recipe(&self) -> Result<Recipe> {
        let split = match (self.split, self.year) {
            (None | Some(Split::Year), Some(_)) => Split::Year,
            (Some(split), Some(_)) => bail!("--year belongs to --split year, not {split}"),
            (split, None) => split.unwrap_or_default(),
        };
        if split == Split::Year && matches!(self.folds, Some(FoldsFrom::Count(_))) {
            output::note("The year split has one fold, so --folds is not used.");
        }
        if self.scores.iter().any(|(name, folder)| name.is_empty() || folder.is_empty()) {
            bail!("--scores needs both a name and a folder, as in mine=scores");
        }
        let methods = self.models()?;
        let sweep = match &self.study {
            Some(name) => Sweep::study(only(&methods)?.clone(), name)?
                .axes()
                .iter()
                .map(Axis::to_string)
                .collect(),
            None => self.sweep.clone(),
        };
        Ok(Recipe {
            methods,
            protocol: self.protocol,
            split,
            folds: self.folds.clone().unwrap_or(FoldsFrom::Count(Plan::default().folds)),
            first_folds: self.first_folds,
            year: self.year,
            seed: Seed(self.settings.seed),
            sweep,
            scores: self
                .scores
                .iter()
                .map(|(name, folder)| (name.clone(), folder.into()))
                .collect(),
            metric: self.metric,
        })
    }

    fn models(&self) -> Result<Vec<Model>> {
        let mut models =
            self.method.iter().map(|name| Model::new(name)).collect::<Result<Vec<_>, _>>()?;
        if models.is_empty() && (self.scores.is_empty() || self.sweeps()) {
            models.push(Model::default());
        }
        self.settings.apply(&mut models)?;
        Ok(models)
    }
}
