//! Another program's score matrices, aligned by name.

use std::collections::HashMap;
use std::sync::Arc;

use commensal_data::{Dataset, Pair, Row, SourceFile, Table, quoted};
use serde::{Deserialize, Serialize};

use super::stamp::{STAMP, Stamp};
use super::{base_name, fold_file};
use crate::evaluation::{Entry, Folds, Plan, Source};
use crate::run::{Context, Job};
use crate::{Error, Result, Scores};

/// Whether [`ReadScores`] has a use for a file of this name.
pub fn is_score_file(name: &str) -> bool {
    base_name(name) == STAMP || fold_of(name).is_some()
}

/// Whether files of these names are meant as scores, and not as data.
pub fn is_score_set<'a>(names: impl IntoIterator<Item = &'a str>) -> bool {
    names.into_iter().any(is_score_file)
}

/// The N of `fold-N-scores.tsv`, which may also be CSV, and gzipped.
fn fold_of(name: &str) -> Option<usize> {
    let (fold, extension) = base_name(name).strip_prefix("fold-")?.split_once("-scores.")?;
    fold.parse().ok().filter(|_| ["tsv", "csv", "tsv.gz", "csv.gz"].contains(&extension))
}

#[derive(Clone, Serialize, Deserialize)]
pub struct ReadScores {
    pub dataset: Arc<Dataset>,
    pub plan: Plan,
    /// The entry's label.
    pub name: String,
    /// The stamp, and a matrix for each fold. Others are ignored.
    pub files: Vec<SourceFile>,
}

impl Job for ReadScores {
    type Output = Entry;

    async fn run(&self, context: &Context) -> Result<Entry> {
        let folds = Folds::new(&self.dataset, &self.plan)?;
        let stamp = self.only(STAMP, |name| base_name(name) == STAMP)?;
        Stamp::new(&self.dataset, &self.plan, &folds).check(stamp)?;
        let mut matrices = Vec::new();
        for fold in 0..folds.count() {
            context.stage("Reading the scores", fold, folds.count());
            let file = self.only(&fold_file(fold, "scores"), |name| fold_of(name) == Some(fold))?;
            matrices.push(align(&Table::read(file)?, &self.dataset, &folds.tested(fold))?);
        }
        Ok(Entry { label: self.name.clone(), source: Source::External(Arc::new(matrices)) })
    }
}

impl ReadScores {
    fn only(&self, wanted: &str, is_it: impl Fn(&str) -> bool) -> Result<&SourceFile> {
        let mut found = self.files.iter().filter(|file| is_it(&file.name));
        let fault = match (found.next(), found.next()) {
            (Some(file), None) => return Ok(file),
            (Some(one), Some(other)) => format!("have both {} and {}", one.name, other.name),
            (None, _) if wanted == STAMP => {
                format!("lack {STAMP}; copy it from the exported folds")
            }
            (None, _) => format!("lack {wanted}"),
        };
        Err(Error::Refused(format!("the scores of {:?} {fault}", self.name)))
    }
}

/// Where a table holds each pair's score. Names that the data lacks are ignored.
struct Layout {
    /// Whether diseases are in rows.
    transposed: bool,
    /// For each microbe or disease, its row below the header, or its column.
    rows: Vec<Option<usize>>,
    columns: Vec<Option<usize>>,
}

impl Layout {
    fn new(table: &Table, dataset: &Dataset) -> Result<Self> {
        let microbes: HashMap<_, _> =
            dataset.microbes.iter().map(|m| m.name.as_str()).zip(0..).collect();
        let diseases: HashMap<_, _> =
            dataset.diseases.iter().map(|d| d.name.as_str()).zip(0..).collect();
        let header = table.rows().next().expect("a table is never empty");
        // R writes no heading above the names.
        let is_name = |name| microbes.contains_key(name) || diseases.contains_key(name);
        let shift = usize::from(
            is_name(header.name(0)) && table.rows().any(|row| row.width() > header.width()),
        );
        if let Some(row) = table.rows().find(|row| row.width() > header.width() + shift) {
            let (found, named) = (row.width() - 1, header.width() + shift - 1);
            return Err(row.error(format!("it has {found} values under {named} names")).into());
        }
        let across: Vec<_> =
            (1 - shift..header.width()).map(|at| (header.name(at), header)).collect();
        let down: Vec<_> = table.rows().skip(1).map(|row| (row.name(0), row)).collect();

        let known = |nodes: &HashMap<&str, usize>| {
            across.iter().filter(|(name, _)| nodes.contains_key(name)).count()
        };
        let transposed = known(&microbes) > known(&diseases);
        let (in_rows, in_columns) =
            if transposed { (&diseases, &microbes) } else { (&microbes, &diseases) };
        Ok(Self {
            transposed,
            rows: places(&down, in_rows)?,
            columns: places(&across, in_columns)?,
        })
    }
}

fn places(names: &[(&str, Row)], nodes: &HashMap<&str, usize>) -> Result<Vec<Option<usize>>> {
    let mut places = vec![None; nodes.len()];
    for (place, (name, row)) in names.iter().enumerate() {
        if nodes.get(name).is_some_and(|&node| places[node].replace(place).is_some()) {
            return Err(row.error(format!("{name:?} is named twice")).into());
        }
    }
    Ok(places)
}

/// Each tested pair's place in the order of their scores. The metrics depend on nothing else,
/// and the scores themselves could tie or overflow in single precision.
fn align(table: &Table, dataset: &Dataset, tested: &[Pair]) -> Result<Scores> {
    let layout = Layout::new(table, dataset)?;
    let rows: Vec<_> = table.rows().skip(1).collect();
    let mut scored = Vec::with_capacity(tested.len());
    for &pair in tested {
        let (microbe, disease) = (&dataset[pair.microbe].name, &dataset[pair.disease].name);
        let mut ends = [(pair.microbe.index(), microbe), (pair.disease.index(), disease)];
        ends.rotate_left(usize::from(layout.transposed));
        let [(down, row_name), (across, column_name)] = ends;
        let missing = |part, name| {
            table.error(format!("test pairs are missing: it has no {part} for {name:?}"))
        };
        let row = rows[layout.rows[down].ok_or_else(|| missing("row", row_name))?];
        let column = 1 + layout.columns[across].ok_or_else(|| missing("column", column_name))?;
        let score = row.number(column).ok_or_else(|| {
            row.error(match row.cell(column) {
                "" => format!("the score of the test pair {microbe:?} and {disease:?} is missing"),
                cell => format!("{} under {column_name:?} is not a finite number", quoted(cell)),
            })
        })?;
        scored.push((score, pair));
    }
    scored.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
    let mut scores = Scores::zeros(dataset.microbes.len(), dataset.diseases.len());
    for (place, tied) in scored.chunk_by(|a, b| a.0 == b.0).enumerate() {
        // Consecutive bit patterns stay distinct past 2^24, where whole numbers would not.
        let score = f32::from_bits(1f32.to_bits() + place as u32);
        tied.iter().for_each(|(_, pair)| scores[pair.cell()] = score);
    }
    Ok(scores)
}
