//! The ten folds of SABMDA's authors: as they published them, or as a table of folds.

use commensal_data::{Dataset, Pair, SourceFile, Table};

use super::inputs::REPOSITORY;
use crate::evaluation::{Fold, Folds, Plan, folds_file};
use crate::{Error, Result};

const COUNT: usize = 10;
/// Their [`Folds::key`].
const KEY: &str = "7fcfb835f6fdc6743690aaa6739f7196cc0a6a053fac72a971192ad9c600db90";

pub(super) fn missing() -> String {
    format!(
        "The authors' folds were not given, so ten are drawn at random. Add testpos0.txt to \
        testpos9.txt and testneg0.txt to testneg9.txt from SABMDA/code/ in {REPOSITORY}."
    )
}

/// Removes the files that hold folds, and returns them as a table if they are the authors'.
pub(super) fn take(files: &mut Vec<SourceFile>, mdaid: &Dataset) -> Result<Option<SourceFile>> {
    let table = match files.iter().position(is_table) {
        Some(place) => Some(files.remove(place)),
        None => join(files, mdaid)?,
    };
    let plan = Plan { supplied: table, ..Plan::default() };
    if let Some(SourceFile { name, .. }) = &plan.supplied
        && Folds::new(mdaid, &plan)?.key().to_string() != KEY
    {
        return Err(Error::Refused(format!(
            "{name}: these are not the authors' folds, which are in SABMDA/code/ in {REPOSITORY}"
        )));
    }
    Ok(plan.supplied)
}

fn is_table(file: &SourceFile) -> bool {
    Table::read(file).is_ok_and(|table| {
        let header = table.rows().next();
        header.is_some_and(|row| row.cells().any(|cell| cell.eq_ignore_ascii_case("fold")))
    })
}

fn join(files: &mut Vec<SourceFile>, mdaid: &Dataset) -> Result<Option<SourceFile>> {
    let names =
        (0..COUNT).flat_map(|fold| ["pos", "neg"].map(|kind| format!("test{kind}{fold}.txt")));
    let take = |name: String| match files.iter().position(|file| file.name.ends_with(&name)) {
        Some(place) => Ok(files.remove(place)),
        None => Err(name),
    };
    let found: Vec<_> = names.map(take).collect();
    if found.iter().all(|file| file.is_err()) {
        return Ok(None);
    }
    let read = |file: &std::result::Result<SourceFile, String>| match file {
        Ok(file) => pairs(file, mdaid),
        Err(name) => Err(Error::Refused(format!("the authors' folds lack {name}"))),
    };
    let fold =
        |[links, unknown]: &[_; 2]| Ok(Fold { held_out: read(links)?, negatives: read(unknown)? });
    let folds = found.as_chunks().0.iter().map(fold).collect::<Result<Vec<_>>>()?;
    Ok(Some(SourceFile::new("testpos*.txt and testneg*.txt", folds_file::write(&folds, mdaid))))
}

/// NumPy's text: a line of diseases' places over a line of microbes', counted from 0.
fn pairs(file: &SourceFile, mdaid: &Dataset) -> Result<Vec<Pair>> {
    let text = String::from_utf8_lossy(&file.bytes);
    let places = |line: &str, count: usize| -> Option<Vec<usize>> {
        let place = |word: &str| {
            let number: f64 = word.parse().ok()?;
            Some(number as usize).filter(|&place| place as f64 == number && place < count)
        };
        line.split_whitespace().map(place).collect()
    };
    let read = || {
        let (diseases, microbes) = text.trim().split_once('\n')?;
        let diseases = places(diseases, mdaid.diseases.len())?;
        let microbes = places(microbes, mdaid.microbes.len())?;
        let pairs = microbes.iter().zip(&diseases).map(|(&m, &d)| Pair::new(m, d));
        (microbes.len() == diseases.len()).then(|| pairs.collect())
    };
    let cause = "it is not a line of disease numbers over a line of as many microbe numbers";
    read().ok_or_else(|| commensal_data::Error::in_file(&file.name, cause).into())
}
