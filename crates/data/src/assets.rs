//! The bundled files, which `tools/bundle.py` builds. See `assets/README.md` for credits.
//!
//! A program holds only those that it names, so the page can fetch the large ones on demand.

use crate::SourceFile;

pub const ONTOLOGY: &[u8] = include_bytes!("../assets/ontology.tsv.gz");
pub const TAXONOMY: &[u8] = include_bytes!("../assets/taxonomy.tsv.gz");

/// The example's own part of each vocabulary.
pub const EXAMPLE_ONTOLOGY: &[u8] = include_bytes!("../assets/example-ontology.tsv.gz");
pub const EXAMPLE_TAXONOMY: &[u8] = include_bytes!("../assets/example-taxonomy.tsv.gz");

pub const EXAMPLE_NAME: &str = "example";
pub const EXAMPLE_CREDIT: &str = "A 2022 extract of BugSigDB (Geistlinger et al., 2024; CC BY 4.0): \
    studies of a disease against healthy controls.";

pub fn example() -> SourceFile {
    SourceFile::new(EXAMPLE_NAME, include_bytes!("../assets/example-links.tsv.gz").to_vec())
}
