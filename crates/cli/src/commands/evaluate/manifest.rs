//! The record of a run, from which it can be repeated exactly.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use commensal_data::{Dataset, SourceFile};
use commensal_engine::evaluation::{Entry, Folds, Source, external};
use commensal_engine::{Digest, VERSION};
use serde::{Deserialize, Serialize};

use super::recipe::{FoldsFrom, Recipe};
use crate::input::{self, Data};
use crate::output;

pub const NAME: &str = "manifest.json";
/// The copy of the folds that lies beside it.
pub const FOLDS: &str = "folds.csv";

#[derive(Serialize, Deserialize)]
pub struct Manifest {
    version: String,
    #[serde(flatten)]
    hashes: Hashes,
    pub data: Data,
    pub settings: Recipe,
}

#[derive(Serialize, Deserialize)]
pub struct Hashes {
    data_hash: String,
    folds_hash: String,
    /// One for each set of external scores.
    score_hashes: Vec<String>,
}

impl Hashes {
    pub fn new(dataset: &Dataset, folds: &Folds, entries: &[Entry]) -> Self {
        let external = entries.iter().filter(|entry| matches!(entry.source, Source::External(_)));
        Self {
            data_hash: external::data_hash(dataset).to_string(),
            folds_hash: folds.key().to_string(),
            score_hashes: external.map(|entry| Digest::of(entry).to_string()).collect(),
        }
    }
}

impl Manifest {
    /// Paths become absolute, so that the run can be repeated from any folder.
    pub fn new(hashes: Hashes, data: &Data, recipe: &Recipe) -> Result<Self> {
        let mut settings = recipe.clone();
        if let FoldsFrom::File(path) = &mut settings.folds {
            *path = FOLDS.into();
        }
        for (_, folder) in &mut settings.scores {
            *folder = std::path::absolute(&folder)?;
        }
        Ok(Self { version: VERSION.into(), hashes, data: data.absolute()?, settings })
    }

    pub fn file(&self) -> Result<SourceFile> {
        let text = serde_json::to_string_pretty(self).context("the manifest cannot be written")?;
        Ok(SourceFile::new(NAME, text + "\n"))
    }

    pub fn read(path: &Path) -> Result<Self> {
        let SourceFile { name, bytes } = input::read(path)?;
        let mut manifest: Self = serde_json::from_slice(&bytes)
            .with_context(|| format!("{name}: it is not a manifest of commensal evaluate"))?;
        if let FoldsFrom::File(folds) = &mut manifest.settings.folds {
            *folds = path.with_file_name("").join(&folds);
        }
        if manifest.version != VERSION {
            let version = &manifest.version;
            output::note(&format!("{name} is from version {version}, so figures may differ."));
        }
        Ok(manifest)
    }

    pub fn check_data(&self, path: &Path, dataset: &Dataset) -> Result<()> {
        let same = self.hashes.data_hash == external::data_hash(dataset).to_string();
        ensure!(same, "{}: that run used other data (the data hash differs)", path.display());
        Ok(())
    }

    pub fn check_rest(&self, path: &Path, now: &Hashes) -> Result<()> {
        let (then, path) = (&self.hashes, path.display());
        ensure!(then.folds_hash == now.folds_hash, "{path}: that run used other folds");
        ensure!(then.score_hashes == now.score_hashes, "{path}: that run used other scores");
        Ok(())
    }
}
