//! What to evaluate: the flags, and the checked form of them that a manifest keeps.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail};
use clap::Args;
use commensal_data::{Dataset, SourceFile};
use commensal_engine::evaluation::external::{self, ReadScores};
use commensal_engine::evaluation::{Axis, Entry, Metric, Plan, Protocol, Split, Sweep};
use commensal_engine::methods::Model;
use commensal_engine::run::Seed;
use serde::{Deserialize, Serialize};

use crate::arguments::{Settings, assignment, by_name, choice};
use crate::runner::Runner;
use crate::{input, output};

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

#[derive(Clone, Serialize, Deserialize)]
#[serde(untagged)]
pub enum FoldsFrom {
    Count(usize),
    File(PathBuf),
}

impl From<&str> for FoldsFrom {
    fn from(text: &str) -> Self {
        text.parse().map_or_else(|_| Self::File(text.into()), Self::Count)
    }
}

impl FoldsFrom {
    pub fn file(&self) -> Option<&PathBuf> {
        match self {
            Self::Count(_) => None,
            Self::File(path) => Some(path),
        }
    }
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Recipe {
    #[serde(serialize_with = "with_defaults")]
    methods: Vec<Model>,
    protocol: Protocol,
    split: Split,
    pub folds: FoldsFrom,
    first_folds: Option<usize>,
    year: Option<u16>,
    seed: Seed,
    /// Each like `key=1,2`.
    sweep: Vec<String>,
    pub scores: Vec<(String, PathBuf)>,
    #[serde(with = "by_name")]
    pub metric: Metric,
}

/// Spells out every setting, so that a later change of a default cannot change the run.
fn with_defaults<S: serde::Serializer>(models: &[Model], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(models.iter().map(|model| {
        let method = model.description();
        let settings = method.parameters.iter().map(|p| (p.key, model.text(p)));
        serde_json::json!({"method": method.name, "settings": serde_json::Value::from_iter(settings)})
    }))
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

fn only(models: &[Model]) -> Result<&Model> {
    match models {
        [model] => Ok(model),
        _ => bail!("a sweep takes one method, not {}", models.len()),
    }
}

impl Recipe {
    pub fn plan(&self) -> Result<Plan> {
        let Self { split, first_folds, year, seed, .. } = *self;
        let plan = Plan { split, first_folds, year, seed, ..Plan::default() };
        Ok(match &self.folds {
            &FoldsFrom::Count(folds) => Plan { folds, ..plan },
            FoldsFrom::File(path) => Plan { supplied: Some(input::read(path)?), ..plan },
        })
    }

    pub fn sweep(&self) -> Result<Option<Sweep>> {
        if self.sweep.is_empty() {
            return Ok(None);
        }
        let axes = self.sweep.iter().map(|axis| axis.parse()).collect::<Result<Vec<Axis>, _>>()?;
        Ok(Some(Sweep::new(only(&self.methods)?.clone(), axes)?))
    }

    pub fn entries(
        &self,
        dataset: &Arc<Dataset>,
        plan: &Plan,
        runner: &Runner,
    ) -> Result<Vec<Entry>> {
        let mut entries = match self.sweep()? {
            Some(sweep) => sweep.entries(self.protocol),
            None => {
                self.methods.iter().map(|model| Entry::new(model.clone(), self.protocol)).collect()
            }
        };
        for (name, folder) in &self.scores {
            let (dataset, plan, name) = (dataset.clone(), plan.clone(), name.clone());
            entries.push(runner.run(&ReadScores {
                dataset,
                plan,
                name,
                files: score_files(folder)?,
            })?);
        }
        Ok(entries)
    }
}

fn score_files(folder: &Path) -> Result<Vec<SourceFile>> {
    let list =
        || folder.read_dir()?.map(|entry| Ok(entry?.path())).collect::<std::io::Result<Vec<_>>>();
    let mut paths = list().with_context(|| format!("{}: cannot list it", folder.display()))?;
    paths.retain(|path| external::is_score_file(&path.to_string_lossy()));
    paths.sort();
    paths.iter().map(|path| input::read(path)).collect()
}
