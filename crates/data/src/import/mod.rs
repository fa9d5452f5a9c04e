//! From users' files to one [`Dataset`], with a report of how they were read.

mod assemble;
mod columns;
mod list;
mod matrix;
mod records;
mod similarity;
mod summary;

use serde::{Deserialize, Serialize};

use self::matrix::Grid;
use self::records::Records;
use self::similarity::Square;
pub use self::summary::Summary;
use crate::names::Vocabulary;
use crate::{Dataset, DiseaseSimilarity, Error, Result, SourceFile, Table};

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
    strum::VariantNames,
)]
#[strum(serialize_all = "lowercase")]
pub enum Names {
    /// Spellings of one microbe or disease are merged.
    #[default]
    Resolve,
    /// Each spelling is its own row or column, as in the papers.
    Literal,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Side {
    Microbe,
    Disease,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Input {
    pub file: SourceFile,
    /// Set where the user said that this is a similarity; otherwise its content decides.
    pub similarity_of: Option<Side>,
}

impl From<SourceFile> for Input {
    fn from(file: SourceFile) -> Self {
        Self { file, similarity_of: None }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Options {
    pub names: Names,
    /// Each disease resembles only itself.
    pub no_disease_similarity: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Imported {
    pub dataset: Dataset,
    pub report: Report,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Report {
    pub files: Vec<FileReport>,
    pub notes: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FileReport {
    pub name: String,
    pub read_as: String,
    pub rows: usize,
}

/// Reads and merges the inputs.
pub fn import(inputs: &[&Input], options: &Options, vocabulary: &Vocabulary) -> Result<Imported> {
    let mut records = Records::default();
    let mut report = Report::default();
    let mut squares = Vec::new();
    for input in inputs {
        let table = Table::read(&input.file)?;
        if let (None, Some(list)) = (input.similarity_of, list::recognise(&table, vocabulary)) {
            report.files.push(list.read(&mut records)?);
            continue;
        }
        let grid = Grid::read(&table)?;
        if input.similarity_of.is_some() || grid.has_same_names_on_both_sides() {
            squares.push((Square::new(&grid)?, input.similarity_of));
        } else {
            report.files.push(grid.read_links(&mut records, vocabulary)?);
        }
    }
    if records.rows.is_empty() {
        return Err(no_links(inputs, &report));
    }

    report.notes.append(&mut records.notes);
    let mut dataset = assemble::dataset(records, options.names, vocabulary)?;
    for (square, side) in squares {
        square.attach(side, &mut dataset, vocabulary, &mut report)?;
    }
    if options.no_disease_similarity {
        dataset.disease_similarity = DiseaseSimilarity::None;
    }
    Ok(Imported { dataset, report })
}

/// Scores and similarities are dense, however sparse their files were.
fn check_pairs(down: (usize, &str), across: (usize, &str)) -> std::result::Result<(), String> {
    const MOST_PAIRS: usize = 100_000_000;
    let ((rows, down), (columns, across)) = (down, across);
    if rows.saturating_mul(columns) > MOST_PAIRS {
        return Err(format!(
            "{rows} {down} by {columns} {across} is more than the limit of {MOST_PAIRS} pairs"
        ));
    }
    Ok(())
}

fn no_links(inputs: &[&Input], report: &Report) -> Error {
    match (report.files.first(), inputs.first()) {
        (Some(file), _) => Error::in_file(&file.name, "it holds no links"),
        (None, Some(input)) => Error::in_file(
            &input.file.name,
            "this is a similarity matrix; load it together with a file of links",
        ),
        (None, None) => Error::new("there is no file to read"),
    }
}
