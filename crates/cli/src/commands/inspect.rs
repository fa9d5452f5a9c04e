//! `commensal inspect`

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use commensal_data::export;
use commensal_data::import::{Imported, Summary};
use serde_json::json;

use crate::input::Data;
use crate::output;
use crate::runner::Runner;

#[derive(Args)]
pub struct Inspect {
    #[command(flatten)]
    data: Data,

    /// Print the report as JSON
    #[arg(long)]
    json: bool,

    /// Write one row a link
    #[arg(long, value_name = "LINKS.tsv")]
    links: Option<PathBuf>,
}

impl Inspect {
    pub fn run(&self) -> Result<()> {
        output::check_targets(&self.links, self.data.paths())?;
        let Imported { dataset, report } = self.data.load(&Runner::default())?;
        if let Some(path) = &self.links {
            output::write(path, &export::links(&dataset, output::format_of(path)))?;
            if output::is_standard(path) {
                return Ok(());
            }
        }
        let summary = Summary::of(&dataset);
        if self.json {
            let mut value = json!(summary);
            value["files"] = json!(report.files);
            value["notes"] = json!(report.notes);
            return output::print_json(&value);
        }
        let files = report
            .files
            .iter()
            .map(|file| format!("{}: {} ({} rows)\n", file.name, file.read_as, file.rows));
        let facts = output::columns(summary.facts().map(|(name, value)| [name.to_owned(), value]));
        output::print(files.collect::<String>() + "\n" + &facts)
    }
}
