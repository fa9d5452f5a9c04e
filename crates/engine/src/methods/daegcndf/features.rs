//! What the forests see of a pair: its code, its disease's embedding and its microbe's.

use commensal_data::Pair;
use serde::{Deserialize, Serialize};

use super::codes::Codes;
use super::gcn::Embeddings;
use crate::Result;

#[derive(Serialize, Deserialize)]
pub struct Features {
    /// Microbes of one group have the same features.
    pub(super) group_of: Vec<u32>,
    pub(super) codes: Option<Codes>,
    pub(super) embeddings: Option<Embeddings>,
}

impl Features {
    pub(super) fn groups(&self) -> usize {
        self.group_of.iter().max().map_or(0, |&last| last as usize + 1)
    }

    /// The features of each disease and group, row after row.
    pub(super) async fn rows(&self, places: &[[u32; 2]]) -> Result<Vec<f32>> {
        let codes = match &self.codes {
            Some(codes) => Some(codes.of(places).await?),
            None => None,
        };
        let mut rows = Vec::new();
        for (index, &[disease, group]) in places.iter().enumerate() {
            if let Some(codes) = &codes {
                rows.extend_from_slice(codes.column(index).as_slice());
            }
            if let Some(Embeddings { diseases, groups }) = &self.embeddings {
                rows.extend_from_slice(diseases.column(disease as usize).as_slice());
                rows.extend_from_slice(groups.column(group as usize).as_slice());
            }
        }
        Ok(rows)
    }
}

/// A pair's disease and group.
pub fn place(group_of: &[u32], pair: Pair) -> [u32; 2] {
    [pair.disease.index() as u32, group_of[pair.microbe.index()]]
}
