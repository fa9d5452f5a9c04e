//! The NCBI taxonomy of microbes: ranks and lineages.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use super::{asset_rows, asset_text, damaged};
use crate::Result;

const ASSET: &str = "the NCBI taxonomy";

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
    strum::VariantArray,
)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Rank {
    Domain,
    Phylum,
    Class,
    Order,
    Family,
    Genus,
    Species,
    /// Anything below a species.
    Strain,
    Other,
}

/// A taxon with its lineage, so that a dataset outlives the taxonomy's version.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Taxon {
    pub id: u32,
    pub rank: Rank,
    pub name: String,
    /// Its ancestors of the main ranks, nearest first.
    pub lineage: Vec<Ancestor>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ancestor {
    pub id: u32,
    pub rank: Rank,
    pub name: String,
}

pub struct Taxonomy {
    /// Each taxon with its parent's id.
    nodes: HashMap<u32, (Ancestor, u32)>,
}

impl Taxonomy {
    pub fn read(bytes: &[u8]) -> Result<Self> {
        let text = asset_text(ASSET, bytes)?;
        let rows = asset_rows(ASSET, &text, ["id", "parent", "rank", "name", "synonyms"])?;
        let nodes = rows.map(|[id, parent, rank, name, _]| {
            let node =
                Ancestor { id: id.parse().ok()?, rank: rank.parse().ok()?, name: name.into() };
            Some((node.id, (node, parent.parse().ok()?)))
        });
        Ok(Self { nodes: nodes.collect::<Option<_>>().ok_or_else(|| damaged(ASSET))? })
    }

    pub fn by_id(&self, id: u32) -> Option<Taxon> {
        let (node, parent) = self.nodes.get(&id)?;
        let lineage = std::iter::successors(self.nodes.get(parent), |(_, up)| self.nodes.get(up));
        let lineage = lineage.take(16).map(|(ancestor, _)| ancestor.clone()).collect();
        Some(Taxon { id, rank: node.rank, name: node.name.clone(), lineage })
    }
}
