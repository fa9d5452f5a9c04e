//! From users' files to one [`Dataset`], with a report of how they were read.

mod assemble;
mod clues;
mod columns;
mod contents;
mod context;
mod curation;
mod entries;
mod filter;
mod groups;
mod hits;
mod left_out;
mod list;
mod matrix;
mod microbes;
mod nameless;
mod nodes;
mod numbered;
mod question;
mod records;
mod shapes;
mod similarity;
mod summary;
pub mod taxa;
mod values;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use self::contents::Contents;
pub use self::curation::{Decision, Decisions, Match, Merge, Unmatched, matches, narrow};
pub use self::filter::{Facet, Filter, Property, UNKNOWN, names_file};
pub use self::left_out::KEEP_ALL;
pub use self::question::{QUESTIONS, Question};
pub use self::summary::Summary;
use crate::names::Vocabulary;
use crate::{Dataset, DiseaseSimilarity, Error, Result, SourceFile};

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

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, strum::Display,
)]
#[strum(serialize_all = "lowercase")]
pub enum Side {
    Microbe,
    Disease,
}

impl Side {
    const CHOICES: [(&str, &str, Self); 2] =
        [("microbes", "Microbes", Self::Microbe), ("diseases", "Diseases", Self::Disease)];

    fn other(self) -> Self {
        if self == Self::Microbe { Self::Disease } else { Self::Microbe }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Input {
    pub file: SourceFile,
    /// Set where the user said that this is a similarity; otherwise its content decides.
    pub similarity_of: Option<Side>,
    /// By [`Question::key`].
    pub answers: BTreeMap<String, String>,
}

impl From<SourceFile> for Input {
    fn from(file: SourceFile) -> Self {
        Self { file, similarity_of: None, answers: BTreeMap::new() }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Options {
    pub names: Names,
    /// Each disease resembles only itself.
    pub no_disease_similarity: bool,
    pub filter: Filter,
    pub decisions: Decisions,
    /// Also keeps other hosts, absences, and comparisons without healthy controls.
    pub keep_all: bool,
}

impl Options {
    /// For a file that the data is checked against: the same studies, corrections and roll-up,
    /// but no filter.
    pub fn for_other_source(&self) -> Self {
        let filter = Filter { roll_up_to_genus: self.filter.roll_up_to_genus, ..Filter::default() };
        let (keep_all, decisions) = (self.keep_all, self.decisions.clone());
        Self { filter, decisions, keep_all, ..Self::default() }
    }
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
    pub merges: Vec<Merge>,
    pub unmatched: Vec<Unmatched>,
    /// Each reason for which [`Options::filter`] left reports out, with their number.
    pub filtered: Vec<(String, usize)>,
    pub facets: Vec<Facet>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FileReport {
    pub name: String,
    pub read_as: String,
    pub rows: usize,
    pub kept: usize,
    /// Each reason, with its number of rows.
    pub left_out: Vec<(String, usize)>,
}

impl FileReport {
    fn whole(name: &str, read_as: String, rows: usize) -> Self {
        Self { name: name.to_owned(), read_as, rows, kept: rows, left_out: Vec::new() }
    }

    fn reasons(&self) -> String {
        let reasons = self.left_out.iter().map(|(reason, rows)| format!("{reason}: {rows}"));
        reasons.collect::<Vec<_>>().join("; ")
    }

    fn leave_out(&mut self, reason: &str) {
        match self.left_out.iter_mut().find(|(known, _)| known == reason) {
            Some((_, count)) => *count += 1,
            None => self.left_out.push((reason.to_owned(), 1)),
        }
    }
}

/// Reads and merges the inputs.
pub fn import(inputs: &[&Input], options: &Options, vocabulary: &Vocabulary) -> Result<Imported> {
    let Contents { mut records, files, squares } = contents::read(inputs, options, vocabulary)?;
    let mut report = Report { files, ..Report::default() };
    if records.rows.is_empty() {
        return Err(no_links(inputs, &report));
    }

    report.notes.append(&mut records.notes);
    let mut dataset = assemble::dataset(records, options, vocabulary, &mut report)?;
    for (square, side) in squares {
        square.attach(side, &mut dataset, vocabulary, &mut report)?;
    }
    if options.no_disease_similarity {
        dataset.disease_similarity = DiseaseSimilarity::None;
    }
    Ok(Imported { dataset, report })
}

/// Scores and similarities are dense, however sparse their files were.
pub fn check_pairs(down: (usize, &str), across: (usize, &str)) -> std::result::Result<(), String> {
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
        (Some(file), _) if !file.left_out.is_empty() => {
            let cause =
                format!("it holds no links, as all rows were left out ({})", file.reasons());
            Error::in_file(&file.name, cause)
        }
        (Some(file), _) if contents::names_only(file) => Error::in_file(
            &file.name,
            "it holds no links, only names; load it together with a file of links",
        ),
        (Some(file), _) => Error::in_file(&file.name, "it holds no links"),
        (None, Some(input)) => Error::in_file(
            &input.file.name,
            "this is a similarity matrix; load it together with a file of links",
        ),
        (None, None) => Error::new("there is no file to read"),
    }
}
