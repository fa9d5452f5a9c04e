//! The flags that filter the reports and correct names.

use clap::Args;
use clap::builder::PossibleValuesParser;
use commensal_data::import::{Decision, Decisions, Filter, Side, UNKNOWN};
use commensal_data::names::Rank;
use serde::{Deserialize, Serialize};
use strum::VariantNames;

use crate::arguments::assignment;

/// The ids of the flags that a manifest fixes. `--source` names files, which may have moved.
pub const FIXED: [&str; 10] = [
    "names",
    "keep_all",
    "rank",
    "body_site",
    "host",
    "direction",
    "min_studies",
    "genus",
    "rename",
    "keep_apart",
];

#[derive(Args, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Curation {
    /// Also keep other hosts, absences, and comparisons without healthy controls
    #[arg(long, help_heading = "Filters")]
    pub keep_all: bool,

    /// Keep microbes of these ranks
    #[arg(long, value_name = "RANK,RANK", value_delimiter = ',', help_heading = "Filters")]
    #[arg(value_parser = PossibleValuesParser::new([Rank::VARIANTS, &[UNKNOWN]].concat()), ignore_case = true)]
    rank: Vec<String>,

    /// Keep reports from these body sites; `commensal inspect` lists them
    #[arg(long, value_name = "SITE,SITE", value_delimiter = ',', help_heading = "Filters")]
    body_site: Vec<String>,

    /// Keep reports on these hosts; any but humans need --keep-all
    #[arg(long, value_name = "HOST,HOST", value_delimiter = ',', help_heading = "Filters")]
    host: Vec<String>,

    /// Keep reports of these directions
    #[arg(long, value_delimiter = ',', help_heading = "Filters")]
    #[arg(value_parser = ["raised", "lowered", UNKNOWN], ignore_case = true)]
    direction: Vec<String>,

    /// Keep reports from this file; may be repeated
    #[arg(long, value_name = "FILE", help_heading = "Filters")]
    source: Vec<String>,

    /// Keep links that at least this many studies report
    #[arg(long, value_name = "N", help_heading = "Filters")]
    min_studies: Option<usize>,

    /// Roll species and strains up to their genus
    #[arg(long, help_heading = "Filters")]
    genus: bool,

    /// Read a spelling as another name, or as a taxid or DOID; may be repeated
    #[arg(long, value_name = "OLD=NEW", value_parser = renaming, help_heading = "Data")]
    rename: Vec<(String, String)>,

    /// Keep a spelling as typed, unmerged and unmatched; may be repeated
    #[arg(long, value_name = "NAME", help_heading = "Data")]
    keep_apart: Vec<String>,
}

fn renaming(text: &str) -> Result<(String, String), String> {
    let names =
        Some(assignment(text)?).filter(|(old, new)| !old.is_empty() && !new.trim().is_empty());
    names.ok_or_else(|| "expected a name on each side of the =".into())
}

impl Curation {
    /// The `earlier` choices, but for the sources if they are named again.
    pub fn or(self, earlier: Self) -> Self {
        if self.source.is_empty() { earlier } else { Self { source: self.source, ..earlier } }
    }

    pub fn filter(&self) -> Filter {
        let set = |values: &[String]| values.iter().cloned().collect();
        Filter {
            ranks: set(&self.rank),
            body_sites: set(&self.body_site),
            hosts: set(&self.host),
            directions: set(&self.direction),
            sources: set(&self.source),
            least_studies: self.min_studies.unwrap_or_default(),
            roll_up_to_genus: self.genus,
        }
    }

    /// Each holds for whichever side has the spelling.
    pub fn decisions(&self) -> Decisions {
        let renamed = self.rename.iter().map(|(old, new)| (old, Decision::Match(new.clone())));
        let all = renamed.chain(self.keep_apart.iter().map(|name| (name, Decision::Apart)));
        let sided = all.flat_map(|(name, decision)| {
            [Side::Microbe, Side::Disease].map(|side| ((side, name.clone()), decision.clone()))
        });
        sided.collect()
    }
}
