//! The taxa from which the hits could have been drawn.

use std::collections::BTreeSet;

use commensal_data::MicrobeId;
use commensal_data::import::taxa::TaxonList;
use serde::{Deserialize, Serialize};

use super::catalogue::{Catalogue, Hit};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Background {
    /// Whether it comes from the user's table, and not from the loaded data alone.
    pub is_tested: bool,
    pub taxa: usize,
    /// How many of its taxa are hits.
    pub hits: usize,
    /// All of that in words.
    pub text: String,
}

impl Background {
    /// A taxon that the data lacks can overlap with no disease, so it is left out on both sides.
    pub(super) fn of(
        list: &TaxonList,
        hits: &[Hit],
        catalogue: &Catalogue,
    ) -> (Self, BTreeSet<MicrobeId>) {
        let mut taxa: BTreeSet<_> = hits.iter().filter_map(|hit| hit.microbe).collect();
        let drawn = taxa.len();
        taxa.extend(list.others.iter().filter_map(|named| catalogue.find(named)));
        let is_tested = taxa.len() > drawn;
        let text = if is_tested {
            let caveat = if list.is_cut {
                " The table seems to hold only its more significant rows; the full one would \
                 give a truer background."
            } else {
                ""
            };
            format!(
                "The background is the {} taxa of your table that were tested and are in the \
                 loaded data, {drawn} of them hits.{caveat}",
                taxa.len()
            )
        } else {
            let (peers, ranks) = catalogue.peers(hits);
            taxa.extend(peers);
            let words = ranks.iter().map(|rank| rank.map_or("unknown".into(), |r| r.to_string()));
            let ranks = words.collect::<Vec<_>>().join(", ");
            let ranks = if ranks.is_empty() { "none" } else { &ranks };
            format!(
                "The background is the {} taxa of the loaded data at your taxa's ranks ({ranks}), \
                 {drawn} of them yours, as your list does not say which of its other taxa were \
                 tested. Common taxa overlap with most diseases, so these p-values are optimistic.",
                taxa.len()
            )
        };
        (Self { is_tested, taxa: taxa.len(), hits: drawn, text }, taxa)
    }
}
