//! `commensal match`

mod json;
mod questions;
mod text;

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, bail};
use clap::Args;
use commensal_data::assets;
use commensal_data::import::Input;
use commensal_data::import::taxa::Reading;
use commensal_engine::matching::{Match, ReadTaxa};

use self::questions::Answers;
use crate::input::{self, Data};
use crate::output::{self, Targets};
use crate::runner::Runner;

#[derive(Args)]
pub struct MatchTaxa {
    /// A list of names or lineages, or the results of LEfSe, MaAsLin, DESeq2, ANCOM-BC or the
    /// like; `-` is standard input
    #[arg(value_name = "TAXA")]
    taxa: PathBuf,

    #[command(flatten)]
    data: Data,

    /// Show which taxa are known for this disease [default: the one that they resemble most]
    #[arg(long, value_name = "NAME", help_heading = None)]
    disease: Option<String>,

    /// Print everything as JSON
    #[arg(long, help_heading = None)]
    json: bool,

    /// Draw the taxa and their effects beside the studies
    #[arg(long, value_name = "OUT.svg", help_heading = None)]
    figure: Option<PathBuf>,

    #[command(flatten)]
    answers: Answers,

    #[command(flatten)]
    runner: Runner,
}

impl MatchTaxa {
    pub fn run(&self) -> Result<()> {
        let mut targets = Targets::beside(self.data.paths().chain([&self.taxa]))?;
        targets.files(&self.figure)?;
        if self.json {
            targets.standard_output()?;
        }

        let input = Input { answers: self.answers.0.clone(), ..input::read(&self.taxa)?.into() };
        let job = ReadTaxa { input, taxonomy: assets::TAXONOMY.into() };
        let Reading { questions, list } = self.runner.run(&job)?;
        let Some(list) = list else { bail!(questions::unanswered(&questions)) };
        self.answers.check_used(&questions, &job.input.file.name, &list.read_as)?;

        let dataset = Arc::new(self.data.load(&self.runner)?.dataset);
        let disease = self.disease.as_ref().map(|name| dataset.find_disease(name)).transpose()?;
        let job = Match { dataset, list, disease };
        let matches = self.runner.run(&job)?;
        if let Some(path) = &self.figure {
            output::write(path, matches.figure.svg.as_bytes())?;
        }
        match (self.json, targets.is_printing()) {
            (true, _) => output::print_json(&json::of(&job, &matches)),
            (false, false) => output::print(text::of(&job, &matches)),
            (false, true) => Ok(()),
        }
    }
}
