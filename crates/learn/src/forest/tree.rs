//! A tree at four bytes a split.

use serde::{Deserialize, Serialize};

/// Rows whose bin is at most `threshold` go left.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Test {
    pub feature: u16,
    pub threshold: u8,
}

impl Test {
    /// Sends every row left. It stands above a root that is a leaf.
    pub const ALWAYS: Self = Self { feature: 0, threshold: u8::MAX };
}

/// What hangs on one side of a split.
#[derive(Clone, Copy)]
pub(super) enum Child {
    /// A leaf that is not purely positive. If it is mixed, [`Tree::mixed`] holds its share.
    Other = 0,
    Positive = 1,
    Split = 2,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Split {
    feature: u16,
    threshold: u8,
    /// Two bits for each [`Child`], the left one lowest.
    children: u8,
}

impl Split {
    pub fn new(Test { feature, threshold }: Test) -> Self {
        Self { feature, threshold, children: 0 }
    }

    #[inline(always)]
    pub fn test(self) -> Test {
        Test { feature: self.feature, threshold: self.threshold }
    }

    pub fn attach(&mut self, right: bool, child: Child) {
        self.children |= (child as u8) << (2 * u8::from(right));
    }

    /// The numbers of the left and the right [`Child`].
    #[inline(always)]
    pub fn children(self) -> [usize; 2] {
        [self.children & 3, self.children >> 2].map(usize::from)
    }
}

/// A leaf that holds both classes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Mixed {
    /// From the root: each test, and whether to go right.
    pub path: Vec<(Test, bool)>,
    pub share: f32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Tree {
    /// In preorder, so no split needs to say where its children are.
    pub splits: Vec<Split>,
    pub mixed: Vec<Mixed>,
    /// No path has more splits than this.
    pub depth: usize,
}
