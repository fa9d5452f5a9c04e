//! Import and export, through the crate's public interface.

mod curation;
mod errors;
mod formats;
mod fuzz;
mod lists;
mod matrices;
mod names;
mod own_taxa;
mod properties;
mod real_data;
mod reports;
mod shapes;
mod similarities;
mod taxa;

use std::collections::BTreeSet;
use std::sync::LazyLock;

use commensal_data::import::{self, Imported, Input, Names, Options};
use commensal_data::names::Vocabulary;
use commensal_data::{Dataset, Result, SourceFile, assets};

static VOCABULARY: LazyLock<Vocabulary> =
    LazyLock::new(|| Vocabulary::read(assets::ONTOLOGY, assets::TAXONOMY).unwrap());

fn file(name: &str, bytes: impl AsRef<[u8]>) -> Input {
    SourceFile::new(name, bytes.as_ref()).into()
}

fn load(inputs: &[Input], names: Names) -> Result<Imported> {
    let inputs: Vec<_> = inputs.iter().collect();
    import::import(&inputs, &Options { names, ..Options::default() }, &VOCABULARY)
}

fn read(bytes: impl AsRef<[u8]>) -> Dataset {
    load(&[file("links.csv", bytes)], Names::Resolve).unwrap().dataset
}

/// Each link as `microbe > disease`.
fn links(dataset: &Dataset) -> BTreeSet<String> {
    let named = |pair: commensal_data::Pair| {
        format!("{} > {}", dataset[pair.microbe].name, dataset[pair.disease].name)
    };
    dataset.links().pairs().map(named).collect()
}

#[track_caller]
fn assert_links(bytes: impl AsRef<[u8]>, expected: &[&str]) {
    let expected = expected.iter().map(|&link| link.to_owned()).collect();
    assert_eq!(links(&read(&bytes)), expected, "{}", bytes.as_ref().escape_ascii());
}

/// Microbes, diseases and links.
fn counts(dataset: &Dataset) -> (usize, usize, usize) {
    (dataset.microbes.len(), dataset.diseases.len(), dataset.links().len())
}
