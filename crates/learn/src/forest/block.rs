//! Scores hundreds of rows at once, with one bit for each.
//!
//! A tree with pure leaves is a Boolean formula of its tests. With the answers to every possible
//! test tabled as bits, a split costs one bitwise selection for the whole block.

use std::array::from_fn;

use fearless_simd::{Level, dispatch};

use super::Forest;
use super::tree::{Child, Mixed, Test, Tree};
use crate::Binned;

const WORDS: usize = 8;
const ROWS: usize = 64 * WORDS;

/// A set of the block's rows, in one cache line.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Rows([u64; WORDS]);

impl Rows {
    const NONE: Self = Self([0; WORDS]);
    const ALL: Self = Self([u64::MAX; WORDS]);

    /// Takes `inside` for the rows of this set, and `outside` for the others.
    #[inline(always)]
    fn select(&self, inside: &Self, outside: &Self) -> Self {
        let mut chosen = *outside;
        for word in 0..WORDS {
            chosen.0[word] ^= self.0[word] & (inside.0[word] ^ outside.0[word]);
        }
        chosen
    }

    /// Adds `amount` to the total of each row in the set.
    fn credit(&self, amount: f32, totals: &mut [f32; ROWS]) {
        for (mut word, totals) in self.0.into_iter().zip(totals.as_chunks_mut::<64>().0) {
            while word != 0 {
                totals[word.trailing_zeros() as usize] += amount;
                word &= word - 1;
            }
        }
    }
}

pub(crate) struct Block {
    len: usize,
    /// For each feature and threshold, the rows that go left.
    left: Vec<[Rows; 256]>,
}

impl Block {
    /// Visits the rows in order, a block at a time.
    pub fn for_each(rows: &Binned, mut visit: impl FnMut(&mut Self)) {
        let mut block = Self { len: 0, left: Vec::new() };
        for start in (0..rows.len()).step_by(ROWS) {
            block.len = ROWS.min(rows.len() - start);
            block.table(0, rows, start);
            visit(&mut block);
        }
    }

    /// Makes `columns`, which has just this block's rows, the features from `first` on.
    pub fn replace_from(&mut self, first: usize, columns: &Binned) {
        self.table(first, columns, 0);
    }

    fn table(&mut self, first: usize, rows: &Binned, start: usize) {
        let width = self.left.len().max(first + rows.width());
        self.left.resize(width, [Rows::NONE; 256]);
        for (feature, left) in self.left[first..][..rows.width()].iter_mut().enumerate() {
            let bins = (start..start + self.len).map(|row| rows.row(row)[feature]);
            dispatch!(Level::new(), _ => table_feature(bins, left));
        }
    }

    /// Each row's mean share of positives.
    pub fn shares(&self, forest: &Forest) -> Vec<f32> {
        let trees = forest.trees.len().max(1);
        let depth = forest.trees.iter().map(|tree| tree.depth).max().unwrap_or(0);
        let mut stack = vec![Rows::NONE; depth + 3];
        stack[Child::Positive as usize] = Rows::ALL;
        // The rows' votes in binary, lowest digit first.
        let mut digits = vec![Rows::NONE; trees.ilog2() as usize + 1];
        let mut totals = [0.0; ROWS];
        dispatch!(Level::new(), _ => {
            for tree in &forest.trees {
                let mut carry = self.positives(tree, &mut stack);
                for digit in &mut digits {
                    let sum = Rows(from_fn(|word| digit.0[word] ^ carry.0[word]));
                    carry = carry.select(digit, &Rows::NONE);
                    *digit = sum;
                }
                for leaf in &tree.mixed {
                    self.reaching(leaf).credit(leaf.share, &mut totals);
                }
            }
        });
        for (place, digit) in digits.iter().enumerate() {
            digit.credit((1_usize << place) as f32, &mut totals);
        }
        totals[..self.len].iter().map(|total| total / trees as f32).collect()
    }

    #[inline(always)]
    fn going_left(&self, test: Test) -> &Rows {
        &self.left[usize::from(test.feature)][usize::from(test.threshold)]
    }

    /// The rows that reach a purely positive leaf. The two kinds of leaf lie at the bottom of
    /// `stack`, under their own numbers, so that no branch depends on the tree's shape.
    #[inline(always)]
    fn positives(&self, tree: &Tree, stack: &mut [Rows]) -> Rows {
        let mut top = Child::Positive as usize;
        for split in tree.splits.iter().rev() {
            let [left, right] = split.children().map(|child| {
                let is_split = child == Child::Split as usize;
                let place = std::hint::select_unpredictable(is_split, top, child);
                top -= usize::from(is_split);
                place
            });
            top += 1;
            stack[top] = self.going_left(split.test()).select(&stack[left], &stack[right]);
        }
        stack[top]
    }

    #[inline(always)]
    fn reaching(&self, leaf: &Mixed) -> Rows {
        leaf.path.iter().fold(Rows::ALL, |rows, &(test, right)| match right {
            true => self.going_left(test).select(&Rows::NONE, &rows),
            false => self.going_left(test).select(&rows, &Rows::NONE),
        })
    }
}

/// Fills `left` with the rows whose bin is at most each threshold.
#[inline(always)]
fn table_feature(bins: impl Iterator<Item = u8>, left: &mut [Rows; 256]) {
    let mut exactly = [Rows::NONE; 256];
    for (row, bin) in bins.enumerate() {
        exactly[usize::from(bin)].0[row / 64 % WORDS] |= 1 << (row % 64);
    }
    let mut so_far = Rows::NONE;
    for (left, exactly) in left.iter_mut().zip(&exactly) {
        so_far = exactly.select(&Rows::ALL, &so_far);
        *left = so_far;
    }
}
