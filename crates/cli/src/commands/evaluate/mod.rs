//! `commensal evaluate`

mod json;
mod manifest;
mod recipe;
mod text;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, bail};
use clap::Args;
use commensal_data::export::Format;
use commensal_data::{Dataset, SourceFile};
use commensal_engine::evaluation::external::{self, STAMP};
use commensal_engine::evaluation::{
    Evaluate as EvaluateJob, Evaluation, Folds, Metric, Plan, Sweep,
};
use commensal_engine::figure;
use commensal_engine::project::Finished;

use self::manifest::{Hashes, Manifest};
use self::recipe::Choices;
use crate::input::{self, Data};
use crate::output;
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
    #[arg(long, value_name = "FILE", conflicts_with_all = recipe::FLAGS)]
    #[arg(conflicts_with_all = input::FIXED)]
    manifest: Option<PathBuf>,

    #[command(flatten)]
    choices: Choices,

    #[command(flatten)]
    runner: Runner,
}

/// What a run found, and how to show it.
struct Report {
    evaluation: Arc<Evaluation>,
    sweep: Option<Sweep>,
    metric: Metric,
}

impl Evaluate {
    pub fn run(&self) -> Result<()> {
        let earlier = self.manifest.as_deref().map(Manifest::read).transpose()?;
        let (data, recipe) = match &earlier {
            Some(earlier) => (self.data.or(&earlier.data), earlier.settings.clone()),
            None => (self.data.clone(), self.choices.recipe()?),
        };
        let (sweep, plan) = (recipe.sweep()?, recipe.plan()?);
        let inputs: Vec<_> =
            data.paths().chain(recipe.folds.file()).chain(&self.manifest).collect();
        self.out
            .iter()
            .chain(&self.export_folds)
            .try_for_each(|path| output::check_folder(path))?;
        if let Some(folder) = &self.out {
            output::check_inside(folder, [manifest::NAME, manifest::FOLDS], &inputs)?;
        }

        self.save.check(inputs.iter().copied(), [])?;

        let mut project = data.open(&self.runner)?;
        let dataset = project.data.dataset.clone();
        if let (Some(path), Some(earlier)) = (&self.manifest, &earlier) {
            earlier.check_data(path, &dataset)?;
        }
        let folds = Folds::new(&dataset, &plan)?;
        if let Some(folder) = &self.export_folds {
            self.export(folder, &dataset, &plan, &inputs)?;
            if !(self.json
                || self.save.is_asked()
                || self.out.is_some()
                || self.choices.names_a_contestant())
            {
                return Ok(());
            }
        }
        let entries = recipe.entries(&dataset, &plan, &self.runner)?;
        let hashes = Hashes::new(&dataset, &folds, &entries);
        if let (Some(path), Some(earlier)) = (&self.manifest, &earlier) {
            earlier.check_rest(path, &hashes)?;
        }

        let job = EvaluateJob::new(dataset, plan, entries);
        let kept = project.results.evaluation(&job);
        let evaluation = kept_or(kept, "this evaluation", || self.runner.run(&job).map(Arc::new))?;
        project.finish(Finished::measured(&job, sweep.as_ref(), evaluation.clone()));
        self.save.write(&project)?;
        let report = Report { evaluation, sweep, metric: recipe.metric };
        report.evaluation.notes.iter().for_each(|note| output::note(note));
        if let Some(folder) = &self.out {
            let mut files = report.files();
            files.push(SourceFile::new(manifest::FOLDS, folds.table(&job.dataset)));
            files.push(Manifest::new(hashes, &data, &recipe)?.file()?);
            output::check_inside(folder, files.iter().map(|file| file.name.as_str()), &inputs)?;
            files.iter().try_for_each(|file| output::write_inside(folder, file))?;
        }
        if self.json { output::print_json(&report.json()) } else { output::print(report.text()) }
    }

    fn export(
        &self,
        folder: &Path,
        dataset: &Dataset,
        plan: &Plan,
        inputs: &[&PathBuf],
    ) -> Result<()> {
        external::export_folds(dataset, plan, MOST_CELLS, &self.runner.context()?, |file| {
            // A new stamp would vouch for the files that the earlier export left.
            let differs = |old: Vec<u8>| old != file.bytes;
            if file.name == STAMP && std::fs::read(folder.join(STAMP)).is_ok_and(differs) {
                bail!("{}: it holds other folds; choose an empty folder", folder.display());
            }
            output::check_inside(folder, [file.name.as_str()], inputs)?;
            output::write_inside(folder, &file)
        })
    }
}

impl Report {
    fn files(&self) -> Vec<SourceFile> {
        let evaluation = &self.evaluation;
        let mut files = vec![
            SourceFile::new("results.json", format!("{:#}\n", self.json())),
            SourceFile::new("leaderboard.tsv", evaluation.leaderboard_table(Format::Tsv)),
            SourceFile::new("per-fold.tsv", evaluation.folds_table(Format::Tsv)),
            SourceFile::new("hit-rate.tsv", evaluation.hit_rate_table(Format::Tsv)),
        ];
        let mut draw = |stem: &str, figure: figure::Figure| {
            files.push(SourceFile::new(format!("{stem}.svg"), figure.svg));
        };
        figure::evaluation::all(evaluation)
            .into_iter()
            .for_each(|(stem, figure)| draw(stem, figure));
        if let Some(sweep) = &self.sweep {
            sweep
                .figure(evaluation, self.metric)
                .into_iter()
                .for_each(|figure| draw("sweep", figure));
            files.push(SourceFile::new("sweep.tsv", sweep.table(evaluation, Format::Tsv)));
        }
        files
    }

    /// Every two rows, the better first. A sweep has too many, and is compared with `degree` alone.
    fn pairs(&self) -> Vec<(usize, usize)> {
        let order = self.evaluation.leaderboard(self.metric);
        let degree = self.evaluation.degree;
        if self.sweep.is_some() {
            return order
                .into_iter()
                .filter(|&row| row != degree)
                .map(|row| (row, degree))
                .collect();
        }
        let later = |place: usize| order[place + 1..].iter().copied();
        (order.iter().enumerate())
            .flat_map(|(place, &a)| later(place).map(move |b| (a, b)))
            .collect()
    }
}
