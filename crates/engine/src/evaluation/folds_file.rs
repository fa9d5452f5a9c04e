//! Folds as a table: `fold`, `microbe`, `disease`, and `label` (1 for a link, 0 for a sampled negative).

use std::collections::{BTreeMap, HashMap};

use commensal_data::export::{self, Cell, Format};
use commensal_data::{Dataset, Error, Links, Pair, Result, Row, SourceFile, Table};

use super::{Fold, Plan, Split};

const COLUMNS: [&str; 4] = ["fold", "microbe", "disease", "label"];
const NO_COLUMNS: &str = "folds need the columns fold, microbe and disease";
const MERGED: &str = "; if these folds tell merged spellings apart, read the names literally";

pub(crate) fn write(folds: &[Fold], dataset: &Dataset) -> Vec<u8> {
    let mut rows = Vec::new();
    for (index, fold) in folds.iter().enumerate() {
        for (pairs, label) in [(&fold.held_out, 1), (&fold.negatives, 0)] {
            rows.extend(pairs.iter().map(|pair| {
                let (microbe, disease) = (&dataset[pair.microbe].name, &dataset[pair.disease].name);
                [Cell::Count(index), microbe.into(), disease.into(), Cell::Count(label)]
            }));
        }
    }
    export::table(Format::Csv, COLUMNS, rows)
}

/// Folds come in the order of their numbers. Without `label`, every row is a link.
pub(super) fn read(file: &SourceFile, dataset: &Dataset, links: &Links) -> Result<Vec<Fold>> {
    let table = Table::read(file)?;
    // A title has one cell.
    let mut rows = table.rows().skip_while(|row| row.width() == 1);
    let header = rows.next().ok_or_else(|| table.error(NO_COLUMNS))?;
    let columns =
        COLUMNS.map(|name| header.cells().position(|cell| cell.eq_ignore_ascii_case(name)));
    let [Some(fold), Some(microbe), Some(disease), label] = columns else {
        return Err(header.error(NO_COLUMNS));
    };
    let mut microbes = Finder::new(microbe, |name| Ok(dataset.find_microbe(name)?.index()));
    let mut diseases = Finder::new(disease, |name| Ok(dataset.find_disease(name)?.index()));
    microbes.known.extend(dataset.microbes.iter().map(|node| node.name.as_str()).zip(0..));
    diseases.known.extend(dataset.diseases.iter().map(|node| node.name.as_str()).zip(0..));

    let mut folds = BTreeMap::<u32, Fold>::new();
    let mut first_seen = HashMap::new();
    for row in rows {
        let number = row.number(fold).filter(|&number| f64::from(number as u32) == number);
        let number = number.ok_or_else(|| row.error("the fold is not a whole number"))? as u32;
        let pair = Pair::new(microbes.find(row)?, diseases.find(row)?);
        let fault = |fault: &str| {
            let (microbe, disease) = (&dataset[pair.microbe].name, &dataset[pair.disease].name);
            Err(row.error(format!("{microbe:?} with {disease:?} {fault}")))
        };
        let fold = folds.entry(number).or_default();
        match (label.map_or(Some(1.0), |label| row.number(label)), links.contains(pair)) {
            (Some(1.0), true) => fold.held_out.push(pair),
            (Some(0.0), false) => {
                fold.negatives.push(pair);
                continue;
            }
            (Some(1.0), false) => return fault("is not a link of the loaded data"),
            (Some(0.0), true) => return fault(&format!("has the label 0, but is a link{MERGED}")),
            _ => return Err(row.error("the label is neither 0 nor 1")),
        }
        let (other, place) = *first_seen.entry(pair).or_insert((number, row.number));
        if other != number {
            return fault(&format!(
                "is in fold {number}, and in fold {other} at row {place}{MERGED}"
            ));
        }
    }
    if !(1..=Plan::MOST_FOLDS).contains(&folds.len()) {
        let (found, most) = (folds.len(), Plan::MOST_FOLDS);
        return Err(table.error(format!("it has {found} folds; there must be 1 to {most}")));
    }
    let finish = |(number, mut fold): (u32, Fold)| {
        for pairs in [&mut fold.held_out, &mut fold.negatives] {
            pairs.sort_unstable();
            pairs.dedup();
        }
        match fold.held_out.is_empty() {
            true => Err(table.error(format!("fold {number} holds out no link"))),
            false => Ok(fold),
        }
    };
    folds.into_iter().map(finish).collect()
}

/// The split that supplied folds make. Whole nodes held out are recognised, since as a split of
/// links nothing in them would count.
pub(super) fn split(
    file: &str,
    folds: &[Fold],
    links: &Links,
    asked: Split,
    notes: &mut Vec<String>,
) -> Result<Split> {
    let never = links.len() - folds.iter().map(|fold| fold.held_out.len()).sum::<usize>();
    if never > 0 {
        notes.push(format!("Links in no fold of {file} stay in training: {never} in all."));
    }
    let holds_out_whole = |split: &Split| {
        folds.iter().all(|fold| {
            let in_scope = fold.scope(*split);
            links.pairs().filter(|&pair| in_scope(pair)).count() == fold.held_out.len()
        })
    };
    match asked {
        Split::Links => {
            let found = [Split::Diseases, Split::Microbes].into_iter().find(holds_out_whole);
            notes.extend(found.map(|split| format!("{file} holds out whole {split}.")));
            Ok(found.unwrap_or(asked))
        }
        Split::Diseases | Split::Microbes if !holds_out_whole(&asked) => {
            Err(Error::in_file(file, format!("its folds do not hold out whole {asked}")))
        }
        _ => Ok(asked),
    }
}

/// Finds the nodes that one column names, and searches for each spelling only once.
struct Finder<'a, F> {
    column: usize,
    known: HashMap<&'a str, usize>,
    search: F,
}

impl<'a, F: Fn(&str) -> Result<usize>> Finder<'a, F> {
    fn new(column: usize, search: F) -> Self {
        Self { column, known: HashMap::new(), search }
    }

    fn find(&mut self, row: Row<'a>) -> Result<usize> {
        let name = row.name(self.column);
        if let Some(&node) = self.known.get(name) {
            return Ok(node);
        }
        let node = (self.search)(name).map_err(|cause| row.error(cause.to_string()))?;
        self.known.insert(name, node);
        Ok(node)
    }
}
