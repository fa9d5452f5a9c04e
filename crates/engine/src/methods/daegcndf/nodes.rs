//! Each node's row of similarities, with equal microbes held once.

use commensal_data::{Links, MicrobeId, Pair};

use super::features::place;
use crate::Matrix;
use crate::methods::groups::{Groups, column_key};
use crate::similarity::Fused;

/// A pair's raw features are its disease's column, and then its microbe's group's.
pub struct Nodes {
    /// Diseases x diseases.
    pub diseases: Matrix,
    /// Microbes x groups. A group's microbes have the same links and the same similarities.
    pub groups: Matrix,
    pub group_of: Vec<u32>,
    /// Each group's microbes.
    pub members: Vec<Vec<usize>>,
}

impl Nodes {
    pub fn new(fused: Fused, links: &Links) -> Self {
        let key = |m: MicrobeId| (links.diseases_of(m), column_key(&fused.microbes, m.index()));
        let alike = Groups::new(links.microbes().map(key));
        Self {
            diseases: fused.diseases,
            groups: fused.microbes.select_columns(&alike.firsts()),
            group_of: alike.rows(),
            members: alike.members,
        }
    }

    /// Of a pair's raw features.
    pub fn width(&self) -> usize {
        self.diseases.nrows() + self.groups.nrows()
    }

    /// A pair's disease and group.
    pub fn place(&self, pair: Pair) -> [u32; 2] {
        place(&self.group_of, pair)
    }

    /// The raw features of each pair, row after row.
    pub fn rows(&self, pairs: &[Pair]) -> Vec<f32> {
        let mut rows = Vec::with_capacity(pairs.len() * self.width());
        for &pair in pairs {
            let [disease, group] = self.place(pair);
            rows.extend_from_slice(self.diseases.column(disease as usize).as_slice());
            rows.extend_from_slice(self.groups.column(group as usize).as_slice());
        }
        rows
    }
}
