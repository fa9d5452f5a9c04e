//! From names as people type them to NCBI taxa and Disease Ontology terms.

mod index;
mod lineage;
mod ontology;
mod site;
mod suggest;
mod taxonomy;

pub use lineage::display_name;
pub(crate) use lineage::has_rank_prefix;
pub use ontology::{Ontology, Term};
pub use site::site;
pub use taxonomy::{Ancestor, Rank, Taxon, Taxonomy};

use unicode_normalization::UnicodeNormalization;

use crate::{Result, assets};

/// Other scripts' combining marks, such as Japanese voicing, make different words.
const ACCENTS: std::ops::RangeInclusive<char> = '\u{300}'..='\u{36f}';

/// A longer text is a paragraph, and comparing it letter by letter with every name would not end.
const LONGEST_NAME: usize = 500;

pub struct Vocabulary {
    pub ontology: Ontology,
    pub taxonomy: Taxonomy,
}

impl Vocabulary {
    /// From the bytes of two bundled assets.
    pub fn read(ontology: &[u8], taxonomy: &[u8]) -> Result<Self> {
        Ok(Self { ontology: Ontology::read(ontology)?, taxonomy: Taxonomy::read(taxonomy)? })
    }

    pub fn of_example() -> Result<Self> {
        Self::read(assets::EXAMPLE_ONTOLOGY, assets::EXAMPLE_TAXONOMY)
    }
}

/// What is left of a name without letter case, accents, stray spaces, underscores, curly
/// apostrophes and a final full stop.
pub fn key(name: &str) -> String {
    let name = name.trim_end().trim_end_matches('.');
    let mut key = String::with_capacity(name.len());
    for word in name.split(|c: char| c.is_whitespace() || c == '_').filter(|w| !w.is_empty()) {
        if !key.is_empty() {
            key.push(' ');
        }
        if word.bytes().all(|byte| byte.is_ascii() && byte != b'`') {
            key.extend(word.chars().map(|letter| letter.to_ascii_lowercase()));
            continue;
        }
        let letters = word.chars().map(|c| if "’‘`´".contains(c) { '\'' } else { c });
        let letters = letters.nfkd().filter(|c| !ACCENTS.contains(c));
        key.extend(letters.flat_map(char::to_lowercase));
    }
    key
}

/// A name without stray spaces, for display.
pub fn tidy(name: &str) -> String {
    name.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Up to three names that contain `wanted` or are spelt almost like it, the closest first.
pub fn nearest<'a>(wanted: &str, names: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    if wanted.trim().is_empty() || wanted.len() > LONGEST_NAME {
        return Vec::new();
    }
    let wanted = key(wanted);
    let mut near: Vec<_> = names
        .filter(|name| name.len() <= LONGEST_NAME)
        .filter_map(|name| {
            let key = key(name);
            let likeness = strsim::normalized_damerau_levenshtein(&wanted, &key);
            (likeness >= 0.75 || key.contains(&wanted)).then_some((likeness, name))
        })
        .collect();
    near.sort_by(|a, b| b.0.total_cmp(&a.0));
    near.into_iter().take(3).map(|(_, name)| name).collect()
}

/// The text of a bundled table.
fn asset_text(name: &str, bytes: &[u8]) -> Result<String> {
    let unpacked = crate::table::unpack(name, bytes).map_err(|_| damaged(name))?;
    String::from_utf8(unpacked.into_owned()).map_err(|_| damaged(name))
}

/// The rows of a bundled table whose header must be `columns`.
fn asset_rows<'a, const N: usize>(
    name: &str,
    text: &'a str,
    columns: [&str; N],
) -> Result<impl Iterator<Item = [&'a str; N]> + use<'a, N>> {
    let mut rows = text.lines().map(|line| {
        let mut cells = line.split('\t');
        [(); N].map(|()| cells.next().unwrap_or_default())
    });
    if rows.next() == Some(columns) { Ok(rows) } else { Err(damaged(name)) }
}

fn damaged(asset: &str) -> crate::Error {
    crate::Error::in_file(asset, "this bundled file is damaged; reload the page or reinstall")
}

fn items(list: &str) -> impl Iterator<Item = &str> {
    list.split('|').filter(|item| !item.is_empty())
}
