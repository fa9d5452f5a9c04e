//! The taxonomy of a dataset's microbes.

use std::collections::HashMap;

use commensal_data::Microbe;
use commensal_data::names::{self, Rank};

/// The clade above all others, and its own parent.
const ROOT: usize = 0;

/// Species and anything unknown; genera; and wider taxa.
pub const TIERS: usize = 3;

/// A parent has a lower number than its children.
pub struct Tree {
    pub parents: Vec<usize>,
    /// Each microbe's own clade. Synonyms share one.
    pub clades: Vec<usize>,
    pub ranks: Vec<Option<Rank>>,
    pub tiers: Vec<usize>,
}

impl Tree {
    pub fn new(microbes: &[Microbe]) -> Self {
        let mut parents = vec![ROOT];
        let mut grow = |parent| {
            parents.push(parent);
            parents.len() - 1
        };
        let (mut by_id, mut by_name) = (HashMap::new(), HashMap::new());
        for taxon in microbes.iter().filter_map(|microbe| microbe.taxon.as_ref()) {
            let above = taxon.lineage.iter().rev().map(|ancestor| (ancestor.id, &ancestor.name));
            above.chain([(taxon.id, &taxon.name)]).fold(ROOT, |parent, (id, name)| {
                *by_id.entry(id).or_insert_with(|| {
                    let clade = grow(parent);
                    by_name.insert(names::key(name), clade);
                    clade
                })
            });
        }
        // A name that did not resolve goes under its first word, which is mostly a genus.
        let clades = microbes.iter().map(|microbe| match &microbe.taxon {
            Some(taxon) => by_id[&taxon.id],
            None => {
                let key = names::key(&microbe.name);
                let parent = key.split_once(' ').map_or(ROOT, |(first, _)| {
                    *by_name.entry(first.to_owned()).or_insert_with(|| grow(ROOT))
                });
                *by_name.entry(key).or_insert_with(|| grow(parent))
            }
        });
        let clades = clades.collect();
        let ranks: Vec<_> =
            microbes.iter().map(|microbe| Some(microbe.taxon.as_ref()?.rank)).collect();
        let tiers = ranks.iter().map(|rank| match rank {
            Some(Rank::Species | Rank::Strain | Rank::Other) | None => 0,
            Some(Rank::Genus) => 1,
            Some(_) => 2,
        });
        Self { parents, clades, tiers: tiers.collect(), ranks }
    }

    /// A microbe's own clade and those above it, ending in repeats of the root.
    pub fn path<const N: usize>(&self, microbe: usize) -> [usize; N] {
        let mut next = self.clades[microbe];
        std::array::from_fn(|_| {
            let clade = next;
            next = self.parents[clade];
            clade
        })
    }
}
