//! Bytes from the user's disk, from this site and from public sources.

use commensal_data::SourceFile;
use commensal_data::names::Term;
use commensal_engine::jobs::FindTerms;
use commensal_engine::{Error, Result};
use gloo_net::http::Request;
use sha2::{Digest, Sha256};
use web_sys::{AbortController, ReferrerPolicy, RequestCredentials};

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
            let hash = || {
                Sha256::digest(&file.bytes)
                    .iter()
                    .map(|byte| format!("{byte:02x}"))
                    .collect::<String>()
            };
            if expected.is_some_and(|expected| expected != hash()) {
                return Err(refusal(name, "it is not the published file (its SHA-256 differs)"));
            }
            fetched.push(file);
        }
        Ok(fetched)
    }
}

pub(super) async fn read(file: &gloo_file::File) -> Result<SourceFile> {
    let name = file.name();
    SourceFile::check_size(&name, file.size())?;
    let bytes = gloo_file::futures::read_as_bytes(file).await;
    let bytes = bytes.map_err(|_| refusal(&name, "it is not a readable file"))?;
    Ok(SourceFile::new(name, bytes))
}

/// Searches the Disease Ontology, which is fetched for it.
pub async fn find_terms(query: String) -> Result<Vec<Term>> {
    let ontology = asset("ontology.tsv.gz").await?.bytes.into();
    crate::workers::run(&FindTerms { query, ontology }, &|_| ()).await
}

/// A file of this very build.
pub(super) async fn asset(name: &str) -> Result<SourceFile> {
    get(&crate::workers::address(name)).await.map_err(|error| {
        Error::Failed(format!("{error}. If the site has been updated, reload the page"))
    })
}

/// Stops a download when its job is cancelled.
struct AbortOnDrop(AbortController);

impl Drop for AbortOnDrop {
    fn drop(&mut self) {
        self.0.abort();
    }
}

/// Another site learns nothing from the request but the address.
pub(super) async fn get(url: &str) -> Result<SourceFile> {
    let path = url.split(['?', '#']).next().unwrap_or_default();
    let name = path.rsplit('/').find(|part| !part.is_empty()).unwrap_or(url);
    let abort = AbortController::new().ok().map(AbortOnDrop);
    let request = Request::get(url)
        .credentials(RequestCredentials::SameOrigin)
        .referrer_policy(ReferrerPolicy::NoReferrer)
        .abort_signal(abort.as_ref().map(|abort| abort.0.signal()).as_ref());
    let reply = request.send().await.map_err(|_| {
        refusal(name, "it could not be fetched; you may be offline, or its server may not allow it")
    })?;
    if !reply.ok() {
        return Err(refusal(name, &format!("its server answered with error {}", reply.status())));
    }
    let size = reply.headers().get("content-length").and_then(|size| size.parse().ok());
    SourceFile::check_size(name, size.unwrap_or_default())?;
    let bytes = reply.binary().await.map_err(|_| refusal(name, "the download was cut off"))?;
    Ok(SourceFile::new(name, bytes))
}

pub(super) fn refusal(name: &str, cause: &str) -> Error {
    commensal_data::Error::in_file(name, cause).into()
}
