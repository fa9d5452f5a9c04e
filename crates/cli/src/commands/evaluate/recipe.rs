//! What to evaluate, in the form that a manifest keeps.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail};
use commensal_data::{Dataset, SourceFile};
use commensal_engine::evaluation::external::{self, ReadScores};
use commensal_engine::evaluation::{Axis, Entry, Metric, Plan, Protocol, Split, Sweep};
use commensal_engine::methods::Model;
use commensal_engine::run::Seed;
use serde::{Deserialize, Serialize};

use crate::arguments::by_name;
use crate::input;
use crate::runner::Runner;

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
    pub methods: Vec<Model>,
    pub protocol: Protocol,
    pub split: Split,
    pub folds: FoldsFrom,
    pub first_folds: Option<usize>,
    pub year: Option<u16>,
    pub seed: Seed,
    /// Each like `key=1,2`.
    pub sweep: Vec<String>,
    pub scores: Vec<(String, PathBuf)>,
    #[serde(with = "by_name")]
    pub metric: Metric,
}

/// Spells out every setting, so that a later change of a default cannot change the run.
fn with_defaults<S: serde::Serializer>(models: &[Model], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(models.iter().map(|model| {
        let settings = serde_json::Value::from_iter(model.all_settings());
        serde_json::json!({"method": model.description().name, "settings": settings})
    }))
}

pub fn only(models: &[Model]) -> Result<&Model> {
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
