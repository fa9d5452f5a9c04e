//! A vote among the five nearest examples.

use serde::{Deserialize, Serialize};

use super::Table;
use super::distances::Anchors;

const VOTERS: usize = 5;
/// Distances that one vector comparison can dismiss.
const GROUP: usize = 32;

#[derive(Serialize, Deserialize)]
pub(super) struct Neighbours {
    examples: Anchors,
    labels: Vec<bool>,
}

impl Neighbours {
    pub fn fit(table: Table) -> Self {
        Self { examples: Anchors::new(table.cells, table.width), labels: table.labels.to_vec() }
    }

    /// Each row's share of positive voters.
    pub fn shares(&self, rows: &[f32]) -> Vec<f32> {
        let mut shares = Vec::new();
        self.examples.for_each(rows, &mut |distances| shares.push(self.vote(distances)));
        shares
    }

    /// Of equally near examples, the first votes.
    fn vote(&self, distances: &[f32]) -> f32 {
        let mut nearest = [(f32::INFINITY, false); VOTERS];
        for (distances, labels) in distances.chunks(GROUP).zip(self.labels.chunks(GROUP)) {
            let furthest = nearest[VOTERS - 1].0;
            if !distances.iter().fold(false, |any, &distance| any | (distance < furthest)) {
                continue;
            }
            for (&distance, &label) in distances.iter().zip(labels) {
                if distance < nearest[VOTERS - 1].0 {
                    let place = nearest.partition_point(|voter| voter.0 <= distance);
                    nearest.copy_within(place..VOTERS - 1, place + 1);
                    nearest[place] = (distance, label);
                }
            }
        }
        nearest.iter().filter(|voter| voter.1).count() as f32 / VOTERS.min(distances.len()) as f32
    }
}
