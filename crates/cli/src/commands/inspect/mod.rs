//! `commensal inspect`

mod json;
mod text;

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use commensal_data::export;
use commensal_data::import::Imported;

use crate::input::Data;
use crate::output::{self, Targets};
use crate::runner::Runner;

#[derive(Args)]
pub struct Inspect {
    #[command(flatten)]
    data: Data,

    /// Print the whole report as JSON
    #[arg(long)]
    json: bool,

    /// List every merge, unmatched name and filter value
    #[arg(long)]
    all: bool,

    /// Write one row a link
    #[arg(long, value_name = "LINKS.tsv")]
    links: Option<PathBuf>,
}

impl Inspect {
    pub fn run(&self) -> Result<()> {
        let mut targets = Targets::beside(self.data.paths())?;
        targets.files(&self.links)?;
        if self.json {
            targets.standard_output()?;
        }
        let Imported { dataset, report } = self.data.load(&Runner::default())?;
        if let Some(path) = &self.links {
            output::write(path, &export::links(&dataset, output::format_of(path)))?;
        }
        match (self.json, targets.is_printing()) {
            (true, _) => output::print_json(&json::of(&dataset, &report)),
            (false, false) => output::print(text::of(&dataset, &report, self.all)),
            (false, true) => Ok(()),
        }
    }
}
