//! The public sources that the page offers to fetch.

use commensal_data::SourceFile;
use commensal_engine::{Digest, Result};
use sha2::{Digest as _, Sha256};

use super::fetch::{get, refusal};

pub struct PublicSource {
    /// As links and project files name it.
    pub(super) name: &'static str,
    pub title: &'static str,
    pub about: &'static str,
    /// The address of its files, less their names.
    folder: &'static str,
    /// Each name, with its SHA-256 where that is known.
    pub(super) files: &'static [(&'static str, Option<&'static str>)],
}

pub const PUBLIC_SOURCES: &[PublicSource] = &[
    PublicSource {
        name: "mdaid",
        title: "The papers' benchmark",
        about: "MDAID: HMDAD, Disbiome and Peryton as merged by Wang et al. (2023), with its disease similarity.",
        folder: "https://raw.githubusercontent.com/IamChenHailin/SABMDA/47ba35b26c7fa887720651e1895b540b5b85ca3d/SABMDA/Data/",
        files: &[
            ("MD_A.csv", Some("0f33b47b56a5ad559adf68b06f9195531f1759f57335b984ac1159f03e4df580")),
            ("DS.csv", Some("3167a8657f862a21dacbae8f1a58d3f97cb11ba7eede74f9bbd3e57400912430")),
        ],
    },
    PublicSource {
        name: "bugsigdb",
        title: "BugSigDB",
        about: "The full export of August 2025, about 20 MB (Geistlinger et al., 2024; CC BY 4.0).",
        folder: "https://raw.githubusercontent.com/waldronlab/BugSigDBExports/0004e7136219fb54a98d180d5c6066be6b3858f6/",
        files: &[("full_dump.csv", None)],
    },
];

impl PublicSource {
    pub(super) async fn fetch(&self) -> Result<Vec<SourceFile>> {
        let mut fetched = Vec::new();
        for &(name, expected) in self.files {
            let file = get(&format!("{}{name}", self.folder)).await?;
            let hash = || Digest(Sha256::digest(&file.bytes).into()).to_string();
            if expected.is_some_and(|expected| expected != hash()) {
                return Err(refusal(name, "it is not the published file (its SHA-256 differs)"));
            }
            fetched.push(file);
        }
        Ok(fetched)
    }
}
