//! A supplied similarity matrix, and its alignment with a dataset by name.

use std::collections::HashMap;

use super::matrix::Grid;
use super::values::{is_missing, value};
use super::{FileReport, Report, Side, check_pairs};
use crate::error::quoted;
use crate::names::{self, Vocabulary};
use crate::{Dataset, DiseaseSimilarity, Error, Result, Row, Supplied};

/// How far from symmetric or from [0, 1] rounding may have left a value.
const ROUNDING: f32 = 1e-3;

pub struct Square {
    source: String,
    names: Vec<String>,
    /// Row by row, with columns in the rows' order. Only the upper triangle is filled.
    values: Vec<f32>,
    /// The pairs of names that have a value in neither triangle.
    gaps: usize,
}

impl Square {
    pub fn new(grid: &Grid) -> Result<Self> {
        let order = grid.rows.len();
        if order != grid.across.len() {
            return Err(grid.part.table.error(format!(
                "a similarity matrix must be square, but it has {order} rows and {} columns",
                grid.across.len()
            )));
        }
        let names: Vec<_> = grid.down.iter().map(|name| name.to_string()).collect();
        let across = Lookup::new(grid.across.iter().map(|name| &**name));
        let columns = grid.rows.iter().enumerate().map(|(index, row)| {
            let found = across.rows_of(&names[index]);
            let column = found.iter().find(|&&column| column == index).or(found.first());
            column.copied().ok_or_else(|| {
                row.error(format!("{} has a row but no column", quoted(&names[index])))
            })
        });
        let columns = columns.collect::<Result<Vec<_>>>()?;

        let cell = |index: usize, other: usize| {
            let (row, column) = (&grid.rows[index], columns[other]);
            let (cell, heading) = (grid.cells[column], &grid.across[column]);
            if is_missing(row.cell(cell)) {
                return Ok(None);
            }
            match value(row, cell, heading)? as f32 {
                value if (-ROUNDING..=1.0 + ROUNDING).contains(&value) => Ok(Some(value)),
                _ => Err(fault(row, cell, heading, "is not between 0 and 1")),
            }
        };
        let (mut values, mut gaps) = (vec![0.0; order * order], 0);
        for (index, other) in (0..order).flat_map(|i| (0..=i).map(move |j| (i, j))) {
            let (above, below) = (cell(other, index)?, cell(index, other)?);
            if above.zip(below).is_some_and(|(above, below)| (above - below).abs() > ROUNDING) {
                let (row, column) = (&grid.rows[index], columns[other]);
                let cause = "differs from its mirror image; it must be symmetric";
                return Err(fault(row, grid.cells[column], &grid.across[column], cause));
            }
            gaps += usize::from(above.or(below).is_none() && index != other);
            let similarity = above.or(below).unwrap_or(f32::from(index == other));
            values[other * order + index] = similarity.clamp(0.0, 1.0);
        }
        Ok(Self { source: grid.part.title(), names, values, gaps })
    }

    /// Gives the similarity to `side`, or else to the side that has more of its names.
    pub fn attach(
        &self,
        side: Option<Side>,
        dataset: &mut Dataset,
        vocabulary: &Vocabulary,
        report: &mut Report,
    ) -> Result<()> {
        let members = |side| (side, self.members(side, dataset, vocabulary));
        let found = |members: &[Vec<usize>]| members.iter().filter(|rows| !rows.is_empty()).count();
        let (side, members) = side.map(members).unwrap_or_else(|| {
            std::cmp::max_by_key(members(Side::Microbe), members(Side::Disease), |m| found(&m.1))
        });
        let refuse = |cause: String| Err(Error::in_file(&self.source, cause));
        match members.len() - found(&members) {
            0 => {}
            missing if missing < members.len() => report.notes.push(format!(
                "{} lacks {missing} of the {} {side}s; each of those resembles only itself.",
                self.source,
                members.len(),
            )),
            _ => return refuse(format!("none of its names is a {side} of the loaded links")),
        }
        let nodes = (members.len(), &*format!("{side}s"));
        check_pairs(nodes, nodes).or_else(refuse)?;
        let supplied = self.aligned(&members);
        match (side, &dataset.disease_similarity, &dataset.microbe_similarity) {
            (Side::Disease, DiseaseSimilarity::Supplied(first), _)
            | (Side::Microbe, _, Some(first)) => {
                return refuse(format!("{} is a {side} similarity too; load one", first.source));
            }
            (Side::Disease, ..) => {
                dataset.disease_similarity = DiseaseSimilarity::Supplied(supplied);
            }
            (Side::Microbe, ..) => dataset.microbe_similarity = Some(supplied),
        }
        if let Self { source, gaps: gaps @ 1.., .. } = self {
            report
                .notes
                .push(format!("{source} has no value for {gaps} of its pairs; those are 0."));
        }
        let read_as = format!("a {side} similarity");
        report.files.push(FileReport::whole(&self.source, read_as, self.names.len()));
        Ok(())
    }

    /// For each node of a side, the rows that stand for it.
    fn members(&self, side: Side, dataset: &Dataset, vocabulary: &Vocabulary) -> Vec<Vec<usize>> {
        let lookup = Lookup::new(self.names.iter().map(String::as_str));
        let spelt = |spellings: &[String]| {
            let mut rows: Vec<_> = spellings.iter().flat_map(|name| lookup.rows_of(name)).collect();
            rows.sort_unstable();
            rows.dedup();
            rows.into_iter().copied().collect::<Vec<_>>()
        };
        if side == Side::Microbe {
            return dataset.microbes.iter().map(|microbe| spelt(&microbe.spellings)).collect();
        }
        let ids: Vec<_> =
            self.names.iter().map(|name| Some(vocabulary.ontology.find(name)?.id)).collect();
        let members = dataset.diseases.iter().map(|disease| {
            match (spelt(&disease.spellings), &disease.term) {
                (rows, Some(term)) if rows.is_empty() => {
                    (0..ids.len()).filter(|&row| ids[row].as_ref() == Some(&term.id)).collect()
                }
                (rows, _) => rows,
            }
        });
        members.collect()
    }

    /// Merged names get the mean of their rows.
    fn aligned(&self, members: &[Vec<usize>]) -> Supplied {
        let order = members.len();
        let cell = |a: usize, b: usize| self.values[a.min(b) * self.names.len() + a.max(b)];
        let mut values = vec![0.0; order * order];
        for (i, rows) in members.iter().enumerate() {
            for (j, columns) in members[..i].iter().enumerate() {
                let block = rows.iter().flat_map(|&a| columns.iter().map(move |&b| cell(a, b)));
                let mean = block.sum::<f32>() / (rows.len() * columns.len()).max(1) as f32;
                values[i * order + j] = mean;
                values[j * order + i] = mean;
            }
            values[i * order + i] =
                rows.iter().map(|&a| cell(a, a)).reduce(f32::max).unwrap_or(1.0);
        }
        Supplied { source: self.source.clone(), order, values }
    }
}

fn fault(row: &Row, cell: usize, heading: &str, cause: &str) -> Error {
    row.error(format!("the similarity {:.30} under {} {cause}", row.cell(cell), quoted(heading)))
}

/// Finds names exactly as typed, or failing that in another case or spacing.
struct Lookup<'a> {
    exact: HashMap<&'a str, Vec<usize>>,
    loose: HashMap<String, Vec<usize>>,
}

impl<'a> Lookup<'a> {
    fn new(names: impl Iterator<Item = &'a str>) -> Self {
        let mut lookup = Self { exact: HashMap::new(), loose: HashMap::new() };
        for (index, name) in names.enumerate() {
            lookup.exact.entry(name).or_default().push(index);
            lookup.loose.entry(names::key(name)).or_default().push(index);
        }
        lookup
    }

    fn rows_of(&self, name: &str) -> &[usize] {
        self.exact.get(name).or_else(|| self.loose.get(&names::key(name))).map_or(&[], |rows| rows)
    }
}
