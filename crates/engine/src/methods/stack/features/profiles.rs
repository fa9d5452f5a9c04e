//! Microbes that have exactly a microbe's diseases, or those and one more. This serves the many
//! rarely reported microbes, which are no anchors.

use std::collections::HashMap;

use super::{Graph, Sheet};
use crate::methods::Driver::SimilarMicrobes;

/// Longer profiles are hardly ever repeated.
const LONGEST: usize = 7;

/// Keyed by profile.
pub struct Profiles(HashMap<u128, Matches>);

#[derive(Default)]
struct Matches {
    exact: f32,
    /// Those with one more disease: each one's clade, and that disease.
    longer: Vec<(usize, usize)>,
}

/// A short profile's diseases, as the digits of one number.
fn key(profile: impl Iterator<Item = usize>) -> u128 {
    profile.fold(0, |key, disease| key << 16 | (disease as u128 + 1))
}

impl Profiles {
    pub fn new(graph: &Graph) -> Self {
        let mut matches = HashMap::<_, Matches>::new();
        for (microbe, &clade) in graph.background.tree.clades.iter().enumerate() {
            let profile = graph.profile(microbe);
            if profile.len() <= LONGEST {
                matches.entry(key(profile.clone())).or_default().exact += 1.0;
                for extra in profile.clone() {
                    let rest = key(profile.clone().filter(|&disease| disease != extra));
                    matches.entry(rest).or_default().longer.push((clade, extra));
                }
            }
        }
        Self(matches)
    }

    pub fn describe(&self, graph: &Graph, sheet: &mut Sheet) {
        let matches = |microbe: usize| {
            let profile = graph.profile(microbe);
            (1..=LONGEST).contains(&profile.len()).then(|| &self.0[&key(profile)])
        };
        sheet.microbe(None, |microbe| matches(microbe).map_or(0.0, |found| found.exact - 1.0));
        sheet.rows(SimilarMicrobes, |microbe, row| {
            let Some(Matches { exact, longer }) = matches(microbe) else { return };
            let own = graph.background.tree.clades[microbe];
            for &(_, disease) in longer.iter().filter(|&&(clade, _)| clade != own) {
                row[disease] += 1.0 / (exact + 1.0);
            }
        });
    }
}
