//! `commensal predict`

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, anyhow};
use clap::Args;
use commensal_data::names::Ontology;
use commensal_data::{Dataset, DiseaseId, assets};
use commensal_engine::jobs::Predict as PredictJob;
use commensal_engine::methods::{METHODS, Model};
use commensal_engine::ranking::{self, Focus, Mark};
use commensal_engine::run::Seed;

use crate::arguments::Settings;
use crate::input::Data;
use crate::output;
use crate::runner::Runner;

#[derive(Args)]
pub struct Predict {
    #[command(flatten)]
    data: Data,

    /// Rank microbes for this disease [default: for each disease in turn]
    #[arg(long, value_name = "NAME", group = "focus")]
    disease: Option<String>,

    /// Rank for a Disease Ontology term with no links, or hide a loaded disease's links and mark
    /// those that come back
    #[arg(long, value_name = "NAME", group = "focus")]
    new_disease: Option<String>,

    /// How many candidates a ranking has
    #[arg(long, value_name = "K", default_value = "20")]
    top: NonZeroUsize,

    /// Mark the candidates that this other source lists
    #[arg(long, value_name = "FILE")]
    check_against: Option<PathBuf>,

    /// Write the ranking here [default: standard output]
    #[arg(long, value_name = "RANKING.tsv")]
    out: Option<PathBuf>,

    /// Write every score, microbes in rows
    #[arg(long, value_name = "SCORES.tsv")]
    matrix: Option<PathBuf>,

    /// `commensal methods` lists them
    #[arg(long, value_name = "NAME", default_value = METHODS[0].name, help_heading = "Method")]
    method: String,

    #[command(flatten)]
    settings: Settings,

    #[command(flatten)]
    runner: Runner,
}

impl Predict {
    pub fn run(&self) -> Result<()> {
        let mut model = Model::new(&self.method)?;
        self.settings.apply(std::slice::from_mut(&mut model))?;
        let inputs = self.data.paths().chain(&self.check_against);
        output::check_targets(self.out.iter().chain(&self.matrix), inputs)?;

        let mut dataset = self.data.load(&self.runner)?.dataset;
        let mut disease =
            self.disease.as_ref().map(|name| dataset.find_disease(name)).transpose()?;
        let mut marks = Vec::new();
        if let Some(name) = &self.new_disease {
            let new = find_or_add(&mut dataset, name)?;
            let all = dataset.links();
            if !all.microbes_of(new).is_empty() {
                marks.push(("hidden_link", all));
            }
            dataset = dataset.without(|pair| pair.disease == new);
            disease = Some(new);
        }
        if let Some(path) = &self.check_against {
            let other = self.data.load_other(path, &self.runner)?;
            marks.push(("reported_elsewhere", dataset.links_listed_in(&other.dataset)));
        }

        let job = PredictJob { dataset: Arc::new(dataset), model, seed: Seed(self.settings.seed) };
        let (scores, dataset) = (self.runner.run(&job)?.scores, &job.dataset);

        if let Some(path) = &self.matrix {
            output::write(path, &ranking::matrix(dataset, &scores, output::format_of(path)))?;
            if output::is_standard(path) && self.out.is_none() {
                return Ok(());
            }
        }
        let links = dataset.links();
        let ranked: Vec<_> = (links
            .diseases()
            .filter(|&d| disease.is_none_or(|chosen| chosen == d)))
        .flat_map(|d| ranking::candidates(&scores, &links, Focus::Disease(d), self.top.get()))
        .collect();
        let marks: Vec<_> = marks.iter().map(|(heading, links)| Mark { heading, links }).collect();
        let path = self.out.as_deref().unwrap_or(Path::new("-"));
        output::write(path, &ranking::table(dataset, &ranked, &marks, output::format_of(path)))
    }
}

fn find_or_add(dataset: &mut Dataset, name: &str) -> Result<DiseaseId> {
    dataset.find_disease(name).or_else(|absent| {
        let term = Ontology::read(assets::ONTOLOGY)?.find(name);
        let term = term.ok_or_else(|| anyhow!("not a Disease Ontology term, and {absent}"))?;
        Ok(dataset.find_disease(&term.id).unwrap_or_else(|_| dataset.add_disease(term)))
    })
}
