//! Each node's row of similarities, with equal microbes held once.

use commensal_data::{Links, MicrobeId, Pair};
use indexmap::IndexMap;

use super::features::place;
use crate::Matrix;
use crate::similarity::Fused;

/// A pair's raw features are its disease's column, and then its microbe's group's.
pub struct Nodes {
    /// Diseases x diseases.
    pub diseases: Matrix,
    /// Microbes x groups. A group's microbes have the same links and the same similarities.
    pub groups: Matrix,
    pub group_of: Vec<u32>,
    /// Each group's microbes.
    pub members: Vec<Vec<MicrobeId>>,
}

impl Nodes {
    pub fn new(fused: Fused, links: &Links) -> Self {
        let mut members = IndexMap::<_, Vec<_>>::new();
        let group_of = links.microbes().map(|microbe| {
            let bits: Vec<_> =
                fused.microbes.column(microbe.index()).iter().map(|x| x.to_bits()).collect();
            let group = members.entry((links.diseases_of(microbe), bits));
            let index = group.index() as u32;
            group.or_default().push(microbe);
            index
        });
        let group_of = group_of.collect();
        let members: Vec<_> = members.into_values().collect();
        let firsts: Vec<_> = members.iter().map(|group| group[0].index()).collect();
        let groups = fused.microbes.select_columns(&firsts);
        Self { diseases: fused.diseases, groups, group_of, members }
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

pub fn unknown_pairs(links: &Links) -> Vec<Pair> {
    let of_microbe = |microbe| links.diseases().map(move |disease| Pair { microbe, disease });
    links.microbes().flat_map(of_microbe).filter(|&pair| !links.contains(pair)).collect()
}
