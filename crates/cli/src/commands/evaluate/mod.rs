//! `commensal evaluate`

mod choices;
mod json;
mod manifest;
mod recipe;
mod report;
mod text;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, bail};
use clap::Args;
use commensal_data::{Dataset, SourceFile};
use commensal_engine::evaluation::external::{self, STAMP};
use commensal_engine::evaluation::{Evaluate as EvaluateJob, Folds, Plan};
use commensal_engine::project::Finished;

use self::choices::Choices;
use self::manifest::{Hashes, Manifest};
use self::report::Report;
use crate::input::{self, Data};
use crate::output::{self, Targets};
use crate::project::{Save, kept_or};
use crate::runner::Runner;

/// The most microbe similarities to export, over all folds: about 2 GB.
const MOST_CELLS: u64 = 200_000_000;

#[derive(Args)]
pub struct Evaluate {
    #[command(flatten)]
    data: Data,

    /// Print the results as JSON
    #[arg(long)]
    json: bool,

    /// Write tables, figures, the folds and a manifest into this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,

    /// Write each fold's training matrix, similarities and test pairs, for another program
    #[arg(long, value_name = "DIR")]
    export_folds: Option<PathBuf>,

    #[command(flatten)]
    save: Save,

    /// Repeat the run that wrote this manifest; name the data again only if it has moved
    #[arg(long, value_name = "FILE", conflicts_with_all = choices::FLAGS)]
    #[arg(conflicts_with_all = input::FIXED)]
    manifest: Option<PathBuf>,

    #[command(flatten)]
    choices: Choices,

    #[command(flatten)]
    runner: Runner,
}

impl Evaluate {
    pub fn run(&self) -> Result<()> {
        let earlier = self.manifest.as_deref().map(Manifest::read).transpose()?;
        let (data, recipe) = match &earlier {
            Some(earlier) => (self.data.or(&earlier.data), earlier.settings.clone()),
            None => (self.data.clone(), self.choices.recipe()?),
        };
        let inputs = || data.paths().chain(recipe.folds.file()).chain(&self.manifest);
        self.check_outputs(Targets::beside(inputs())?, &data)?;
        let (sweep, plan) = (recipe.sweep()?, recipe.plan()?);

        let mut project = data.open(&self.runner)?;
        let dataset = project.data.dataset.clone();
        let earlier = self.manifest.as_ref().zip(earlier.as_ref());
        earlier.iter().try_for_each(|(path, earlier)| earlier.check_data(path, &dataset))?;
        let folds = Folds::new(&dataset, &plan)?;
        if let Some(folder) = &self.export_folds {
            self.export(folder, &dataset, &plan, Targets::beside(inputs())?)?;
            if !self.asks_for_results() {
                return Ok(());
            }
        }
        let entries = recipe.entries(&dataset, &plan, &self.runner)?;
        let hashes = Hashes::new(&dataset, &folds, &entries);
        earlier.iter().try_for_each(|(path, earlier)| earlier.check_rest(path, &hashes))?;

        let record = |folder| anyhow::Ok((folder, Manifest::new(hashes, &data, &recipe)?.file()?));
        let out = self.out.as_deref().map(record).transpose()?;

        let job = EvaluateJob::new(dataset, plan, entries);
        let kept = project.results.evaluation(&job);
        let evaluation = kept_or(kept, "this evaluation", || self.runner.run(&job).map(Arc::new))?;
        project.finish(Finished::measured(&job, sweep.as_ref(), evaluation.clone()));
        evaluation.notes.iter().for_each(|note| output::note(note));

        let report = Report { evaluation, sweep, metric: recipe.metric };
        let write_folder = |(folder, record)| {
            let mut files = report.files();
            files.extend([SourceFile::new(manifest::FOLDS, folds.table(&job.dataset)), record]);
            output::write_inside(folder, &files)
        };
        output::all([
            self.save.write(&project),
            out.map_or(Ok(()), write_folder),
            match self.json {
                true => output::print_json(&report.json()),
                false => output::print(report.text()),
            },
        ])
    }

    fn check_outputs(&self, mut targets: Targets, data: &Data) -> Result<()> {
        if let Some(folder) = &self.out {
            targets.folder(
                folder,
                &[&Report::FILES[..], &[manifest::NAME, manifest::FOLDS]].concat(),
            )?;
        }
        if let Some(folder) = &self.export_folds {
            targets.folder(folder, &[])?;
        }
        self.save.check(&mut targets, data)
    }

    fn asks_for_results(&self) -> bool {
        self.json || self.save.is_asked() || self.out.is_some() || self.choices.names_a_contestant()
    }

    fn export(
        &self,
        folder: &Path,
        dataset: &Dataset,
        plan: &Plan,
        mut targets: Targets,
    ) -> Result<()> {
        external::export_folds(dataset, plan, MOST_CELLS, &self.runner.context(), |file| {
            // A new stamp would vouch for the files that the earlier export left.
            let differs = |old: Vec<u8>| old != file.bytes;
            if file.name == STAMP && std::fs::read(folder.join(STAMP)).is_ok_and(differs) {
                bail!("{}: it holds other folds; choose an empty folder", folder.display());
            }
            targets.inside(folder, &file.name)?;
            output::write_inside(folder, &[file])
        })
    }
}
