//! Grows one forest's trees, depth first and without recursion.

use std::ops::Range;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::Recipe;
use super::search::Search;
use super::tree::{Child, Mixed, Split, Test, Tree};
use crate::Binned;

/// The group after the two classes. Its rows follow the splits without having a say in them.
const OUT_OF_BAG: usize = 2;

pub(super) struct Grower<'a> {
    rows: &'a Binned,
    labels: &'a [bool],
    recipe: &'a Recipe,
    random: Xoshiro256PlusPlus,
    search: Search<'a>,
    /// Row numbers: negative, positive and out of bag. A node owns a range of each.
    groups: [Vec<u32>; 3],
    /// For each row, the sum and the number of its out-of-bag shares.
    votes: Vec<(f32, u32)>,
}

struct Node {
    ranges: [Range<usize>; 3],
    depth: usize,
    /// Its split's place in the tree, and whether this is the right side.
    parent: Option<(usize, bool)>,
}

impl<'a> Grower<'a> {
    pub fn new(rows: &'a Binned, labels: &'a [bool], recipe: &'a Recipe, seed: u64) -> Self {
        Self {
            rows,
            labels,
            recipe,
            random: Xoshiro256PlusPlus::seed_from_u64(seed),
            search: Search::new(rows, recipe),
            groups: Default::default(),
            votes: vec![(0.0, 0); labels.len()],
        }
    }

    pub fn out_of_bag(&self) -> Vec<f32> {
        let mean = |&(sum, count)| if count == 0 { 0.5 } else { sum / count as f32 };
        self.votes.iter().map(mean).collect()
    }

    pub fn grow(&mut self) -> Tree {
        self.draw_rows();
        let mut tree = Tree::default();
        let mut path = Vec::new();
        let ranges = self.groups.each_ref().map(|group| 0..group.len());
        let mut pending = vec![Node { ranges, depth: 0, parent: None }];
        while let Some(node) = pending.pop() {
            if let Some((parent, right)) = node.parent {
                path.truncate(node.depth - 1);
                path.push((tree.splits[parent].test(), right));
            }
            let child = if let Some(test) = self.choose(&node) {
                let [left, right] = self.divide(&node, test, tree.splits.len());
                pending.extend([right, left]);
                tree.splits.push(Split::new(test));
                tree.depth = tree.depth.max(node.depth + 1);
                Child::Split
            } else {
                self.settle(&node, &path, &mut tree)
            };
            if tree.splits.is_empty() {
                tree.splits.push(Split::new(Test::ALWAYS));
                tree.splits[0].attach(false, child);
            } else if let Some((parent, right)) = node.parent {
                tree.splits[parent].attach(right, child);
            }
        }
        tree.splits.shrink_to_fit();
        tree
    }

    fn draw_rows(&mut self) {
        let count = self.labels.len() as u32;
        let mut group_of: Vec<_> = self.labels.iter().map(|&label| u8::from(label)).collect();
        if self.recipe.bootstrap {
            group_of.fill(OUT_OF_BAG as u8);
            for _ in 0..count {
                let row = self.random.random_range(0..count) as usize;
                group_of[row] = u8::from(self.labels[row]);
            }
        }
        self.groups.iter_mut().for_each(Vec::clear);
        for (row, group) in (0..).zip(group_of) {
            self.groups[usize::from(group)].push(row);
        }
    }

    fn choose(&mut self, node: &Node) -> Option<Test> {
        let [negative, positive] =
            [0, 1].map(|class| &self.groups[class][node.ranges[class].clone()]);
        let is_leaf = negative.is_empty()
            || positive.is_empty()
            || negative.len() + positive.len() < self.recipe.least_split
            || node.depth >= self.recipe.most_depth
            || (negative.len() + positive.len()) / 2 < self.recipe.least_leaf;
        if is_leaf { None } else { self.search.best([negative, positive], &mut self.random) }
    }

    /// Moves the rows that go left to the front of each range.
    fn divide(&mut self, node: &Node, test: Test, place: usize) -> [Node; 2] {
        let mut children = [false, true].map(|right| Node {
            ranges: node.ranges.clone(),
            depth: node.depth + 1,
            parent: Some((place, right)),
        });
        for (group, range) in node.ranges.iter().enumerate() {
            let members = &mut self.groups[group][range.clone()];
            let mut left = 0;
            for at in 0..members.len() {
                let bin = self.rows.row(members[at] as usize)[usize::from(test.feature)];
                members.swap(left, at);
                left += usize::from(bin <= test.threshold);
            }
            children[0].ranges[group].end = range.start + left;
            children[1].ranges[group].start = range.start + left;
        }
        children
    }

    /// Makes the node a leaf, which votes on its out-of-bag rows.
    fn settle(&mut self, node: &Node, path: &[(Test, bool)], tree: &mut Tree) -> Child {
        let [negative, positive] = [0, 1].map(|class| node.ranges[class].len());
        let share = positive as f32 / (negative + positive).max(1) as f32;
        for &row in &self.groups[OUT_OF_BAG][node.ranges[OUT_OF_BAG].clone()] {
            let (sum, count) = &mut self.votes[row as usize];
            *sum += share;
            *count += 1;
        }
        if negative > 0 && positive > 0 {
            tree.mixed.push(Mixed { path: path.to_vec(), share });
        }
        if negative == 0 && positive > 0 { Child::Positive } else { Child::Other }
    }
}
