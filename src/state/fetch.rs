//! Bytes from the user's disk, from this site and from other sites.

use commensal_data::SourceFile;
use commensal_data::names::Term;
use commensal_engine::jobs::FindTerms;
use commensal_engine::{Error, Result};
use gloo_net::http::Request;
use web_sys::{AbortController, ReferrerPolicy, RequestCredentials};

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
