//! Random forests and extra trees for two classes, on binned features.

mod block;
mod grower;
mod lanes;
mod search;
mod tree;

use serde::{Deserialize, Serialize};

pub(crate) use self::block::Block;
use self::grower::Grower;
use self::tree::Tree;
use crate::Binned;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Splitter {
    /// A random forest: the best threshold of each drawn feature.
    Best,
    /// Extra trees: one random threshold for each drawn feature.
    Random,
}

/// The impurity that a split lowers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Criterion {
    Entropy,
    Gini,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Recipe {
    pub splitter: Splitter,
    pub criterion: Criterion,
    pub trees: usize,
    /// Drawn for each split. `None` is the square root of the width.
    pub features: Option<usize>,
    pub most_depth: usize,
    /// The fewest rows in a leaf.
    pub least_leaf: usize,
    /// The fewest rows in a node that is split.
    pub least_split: usize,
    /// Each tree draws rows with replacement, and learns from the distinct ones, unweighted.
    pub bootstrap: bool,
}

impl Recipe {
    /// Bootstrapped trees, split by entropy until their leaves are pure.
    pub fn new(splitter: Splitter, trees: usize) -> Self {
        Self {
            splitter,
            criterion: Criterion::Entropy,
            trees,
            features: None,
            most_depth: usize::MAX,
            least_leaf: 1,
            least_split: 2,
            bootstrap: true,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Forest {
    trees: Vec<Tree>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fitted {
    pub forest: Forest,
    /// Each training row's mean share of positives in the trees that did not learn from it,
    /// or a half if all did.
    pub out_of_bag: Vec<f32>,
}

impl Forest {
    /// # Panics
    /// Unless there is one label for each row.
    pub fn fit(rows: &Binned, labels: &[bool], recipe: &Recipe, seed: u64) -> Fitted {
        assert_eq!(rows.len(), labels.len(), "each row has one label");
        let mut grower = Grower::new(rows, labels, recipe, seed);
        let forest = Self { trees: (0..recipe.trees).map(|_| grower.grow()).collect() };
        Fitted { forest, out_of_bag: grower.out_of_bag() }
    }

    /// Each row's mean share of positives in the leaves that it reaches.
    pub fn score(&self, rows: &Binned) -> Vec<f32> {
        let mut scores = Vec::with_capacity(rows.len());
        Block::for_each(rows, |block| scores.extend(block.shares(self)));
        scores
    }

    /// In all trees together.
    pub fn splits(&self) -> usize {
        self.trees.iter().map(|tree| tree.splits.len()).sum()
    }
}
