//! Addresses of outside sources. A user's text never chooses the host, and is always escaped.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use crate::names::{Taxon, Term};
use crate::{Dataset, Pair, Study};

const PUBMED: &str = "https://pubmed.ncbi.nlm.nih.gov";
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'.').remove(b'-').remove(b'_').remove(b'/');

/// None unless the study is cited by a PubMed id or a DOI.
pub fn publication(study: &Study) -> Option<String> {
    let cited = study.publication.as_deref()?;
    // A shorter number is more likely a file's own numbering of its studies.
    if (5..=9).contains(&cited.len()) && cited.bytes().all(|byte| byte.is_ascii_digit()) {
        return Some(format!("{PUBMED}/{cited}/"));
    }
    let is_doi = cited.starts_with("10.") && cited.contains('/');
    is_doi.then(|| format!("https://doi.org/{}", utf8_percent_encode(cited, ESCAPED)))
}

/// A search for papers that name both. Without quotes, PubMed adds each name's synonyms.
pub fn pubmed_search(dataset: &Dataset, pair: Pair) -> String {
    // Brackets, as in `[Eubacterium] rectale`, are PubMed's own syntax.
    let plain = |name: &str| name.replace(['[', ']', '(', ')', '"'], "");
    let (microbe, disease) = (&dataset[pair.microbe].name, &dataset[pair.disease].name);
    let query = format!("({}) AND ({})", plain(microbe), plain(disease));
    format!("{PUBMED}/?term={}", utf8_percent_encode(&query, ESCAPED))
}

pub fn taxon(taxon: &Taxon) -> String {
    format!("https://www.ncbi.nlm.nih.gov/Taxonomy/Browser/wwwtax.cgi?id={}", taxon.id)
}

pub fn term(term: &Term) -> String {
    let id = term.id.replace(':', "_");
    format!("https://purl.obolibrary.org/obo/{}", utf8_percent_encode(&id, ESCAPED))
}
