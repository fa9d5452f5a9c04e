//! The small file that says which data and folds a set of scores is for.

use commensal_data::export::{self, Cell, Format};
use commensal_data::{Dataset, DiseaseSimilarity, SourceFile, Table};

use crate::evaluation::{Folds, Plan};
use crate::{Digest, Result};

pub const STAMP: &str = "stamp.tsv";

const DATA: &str = "data_hash";
const FOLDS: &str = "folds_hash";
const PLAN: &str = "folds";

/// Names the data by its content, wherever its files lay and whatever they were called.
pub fn data_hash(dataset: &Dataset) -> Digest {
    let mut content = dataset.clone();
    content.studies.iter_mut().for_each(|study| study.source.clear());
    if let DiseaseSimilarity::Supplied(supplied) = &mut content.disease_similarity {
        supplied.source.clear();
    }
    if let Some(supplied) = &mut content.microbe_similarity {
        supplied.source.clear();
    }
    Digest::of(&content)
}

pub(super) struct Stamp {
    data: String,
    folds: String,
    /// In words, so that a refusal can say how to get the same folds again.
    plan: String,
}

impl Stamp {
    pub fn new(dataset: &Dataset, plan: &Plan, folds: &Folds) -> Self {
        let cut = match (folds.year, &plan.supplied) {
            (Some(year), _) => format!("the links after {year}"),
            (None, Some(_)) => format!("{} supplied folds", folds.count()),
            (None, None) => format!("{} folds of {}", plan.folds, folds.split),
        };
        let first = plan.first_folds.map(|first| format!(", stopping after {first},"));
        let cut = cut + &first.unwrap_or_default();
        Self {
            data: data_hash(dataset).to_string(),
            folds: folds.key().to_string(),
            plan: format!("{cut} with seed {}", plan.seed.0),
        }
    }

    pub fn file(&self) -> SourceFile {
        let rows = [(DATA, &self.data), (FOLDS, &self.folds), (PLAN, &self.plan)];
        let rows = rows.map(|(key, value)| [Cell::from(key), value.into()]);
        SourceFile::new(STAMP, export::table(Format::Tsv, ["key", "value"], rows))
    }

    /// Refuses a stamp of other data or other folds.
    pub fn check(&self, file: &SourceFile) -> Result<()> {
        let table = Table::read(file)?;
        let value = |key: &str| {
            let row = table.rows().find(|row| row.cell(0) == key);
            let absent =
                || table.error(format!("it has no {key}; copy it from the exported folds"));
            row.map(|row| row.cell(1)).ok_or_else(absent)
        };
        let cause = if value(DATA)? != self.data {
            "these scores are for other data (the data hash differs); \
            load the same files and similarities, and treat names the same way"
                .into()
        } else if value(FOLDS)? != self.folds {
            format!("these scores are for other folds: {:.100}, not {}", value(PLAN)?, self.plan)
        } else {
            return Ok(());
        };
        Err(table.error(cause).into())
    }
}
