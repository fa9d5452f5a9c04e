//! Nodes that a method cannot tell apart, so that it can hold each group of them once.

use std::hash::Hash;

use commensal_data::Links;
use indexmap::IndexMap;

use crate::{Matrix, Scores};

/// Numbered in order of first appearance.
pub struct Groups {
    /// Each node's group.
    pub of: Vec<usize>,
    /// Each group's nodes.
    pub members: Vec<Vec<usize>>,
}

impl Groups {
    /// Nodes with equal keys form a group.
    pub fn new(keys: impl Iterator<Item = impl Hash + Eq>) -> Self {
        let mut members = IndexMap::<_, Vec<_>>::new();
        let of = keys.enumerate().map(|(node, key)| {
            let group = members.entry(key);
            let index = group.index();
            group.or_default().push(node);
            index
        });
        Self { of: of.collect(), members: members.into_values().collect() }
    }

    pub fn firsts(&self) -> Vec<usize> {
        self.members.iter().map(|members| members[0]).collect()
    }

    /// Each node's group, as tensors number their rows.
    pub fn rows(&self) -> Vec<u32> {
        self.of.iter().map(|&group| group as u32).collect()
    }

    pub fn counts(&self) -> Vec<f32> {
        self.members.iter().map(|members| members.len() as f32).collect()
    }

    /// The links, groups x diseases, if a group's microbes all have the same.
    pub fn links(&self, links: &Links) -> Matrix {
        let mut dense = Matrix::zeros(self.members.len(), links.shape().1);
        links.pairs().map(|pair| pair.cell()).for_each(|(m, d)| dense[(self.of[m], d)] = 1.0);
        dense
    }

    /// A row for every microbe, from a row for each group.
    pub fn expand(&self, grouped: &Matrix) -> Scores {
        grouped.select_rows(&self.of)
    }
}

/// A key that columns share only if they are equal bit for bit.
pub fn column_key(matrix: &Matrix, column: usize) -> Vec<u32> {
    matrix.column(column).iter().map(|x| x.to_bits()).collect()
}
