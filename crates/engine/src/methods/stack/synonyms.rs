//! Keeps a taxon's names apart. Under literal names one report is often listed under two of them,
//! and finding it under the other would be no prediction.

use std::cmp::Reverse;

use commensal_data::{Links, MicrobeId, Pair};

use super::lessons::Case;
use super::tree::Tree;

/// Each turn costs a pass over all links. A taxon's further names share the last turn, where they
/// are still neither relatives nor similar microbes to each other.
const MOST_TURNS: usize = 8;

/// A taxon's names take turns, the most reported first. Each is scored without the others' links.
pub struct Turns {
    /// Each microbe's own turn, and the number of turns that its taxon needs.
    microbes: Vec<(usize, usize)>,
}

impl Turns {
    pub fn new(tree: &Tree, links: &Links) -> Self {
        let mut order: Vec<_> = links.microbes().collect();
        order.sort_by_key(|&microbe| Reverse(links.diseases_of(microbe).len()));
        let (mut needed, mut turns) = (vec![0; tree.parents.len()], vec![0; order.len()]);
        for microbe in order.into_iter().map(MicrobeId::index) {
            let needed = &mut needed[tree.clades[microbe]];
            *needed = MOST_TURNS.min(*needed + 1);
            turns[microbe] = *needed - 1;
        }
        Self {
            microbes: turns
                .into_iter()
                .zip(&tree.clades)
                .map(|(turn, &clade)| (turn, needed[clade]))
                .collect(),
        }
    }

    pub fn count(&self) -> usize {
        self.microbes.iter().map(|&(_, needed)| needed).max().unwrap_or(0)
    }

    /// The microbes that are scored in this turn.
    pub fn microbes(&self, turn: usize) -> Vec<usize> {
        (0..self.microbes.len()).filter(|&microbe| self.microbes[microbe].0 == turn).collect()
    }

    /// The cases of the pairs that are scored, in any turn.
    pub fn cases(&self, links: &Links) -> Vec<Case> {
        let mut occurs = Case::ALL.map(|_| false);
        for turn in 0..self.count() {
            let visible = self.visible(links, turn);
            // A microbe's part in a case is only whether it has links.
            let mut microbes: Vec<_> =
                self.microbes(turn).into_iter().map(MicrobeId::new).collect();
            microbes.sort_by_key(|&microbe| visible.diseases_of(microbe).is_empty());
            for &microbe in microbes.first().into_iter().chain(microbes.last()) {
                for disease in visible.diseases() {
                    occurs[Case::of(&visible, Pair { microbe, disease }) as usize] = true;
                }
            }
        }
        Case::ALL.into_iter().filter(|&case| occurs[case as usize]).collect()
    }

    /// Their links, and those of the first name of every other taxon.
    pub fn visible(&self, links: &Links, turn: usize) -> Links {
        links.with_pairs(links.pairs().filter(|pair| {
            let (own, needed) = self.microbes[pair.microbe.index()];
            own == if turn < needed { turn } else { 0 }
        }))
    }
}
