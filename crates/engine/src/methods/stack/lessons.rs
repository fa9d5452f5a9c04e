//! Examples to learn from: links are hidden, and described beside a sample of unknown pairs.

use commensal_data::{Links, Pair};
use rand::seq::SliceRandom;
use rand::{Rng, RngExt};

use super::background::Background;
use super::features::{Columns, Graph, View};
use crate::Result;

/// What a pair's ends are known by. Each case has a network of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
pub enum Case {
    /// Both have links.
    Gap,
    NewDisease,
    NewMicrobe,
}

impl Case {
    pub const ALL: [Self; 3] = [Self::Gap, Self::NewDisease, Self::NewMicrobe];

    pub fn of(graph: &Graph, pair: Pair) -> Self {
        match (graph.degrees[pair.microbe.index()], graph.sizes[pair.disease.index()]) {
            (_, 0.0) => Self::NewDisease,
            (0.0, _) => Self::NewMicrobe,
            _ => Self::Gap,
        }
    }

    pub fn occurs_in(self, links: &Links) -> bool {
        match self {
            Self::Gap => true,
            Self::NewDisease => links.diseases().any(|d| links.microbes_of(d).is_empty()),
            Self::NewMicrobe => links.microbes().any(|m| links.diseases_of(m).is_empty()),
        }
    }

    /// The links that are hidden together.
    fn groups(self, links: &Links) -> Vec<Vec<Pair>> {
        let mut groups = indexmap::IndexMap::<_, Vec<_>>::new();
        for (place, pair) in links.pairs().enumerate() {
            let key = match self {
                Self::Gap => place,
                Self::NewDisease => pair.disease.index(),
                Self::NewMicrobe => pair.microbe.index(),
            };
            groups.entry(key).or_default().push(pair);
        }
        groups.into_values().collect()
    }
}

/// The log-odds that link counts alone give a pair. A network learns what to add to them.
pub fn baseline(graph: &Graph, pair: Pair) -> f32 {
    let (degree, size) = (graph.degrees[pair.microbe.index()], graph.sizes[pair.disease.index()]);
    (0.1 * (degree + 0.5) * (size + 0.5) / (graph.total + 1.0)).ln()
}

#[derive(Default)]
pub struct Lessons {
    pub columns: Columns,
    pub labels: Vec<f32>,
    pub offsets: Vec<f32>,
}

impl Lessons {
    pub fn new(
        background: &Background,
        links: &Links,
        case: Case,
        wanted: usize,
        rng: &mut impl Rng,
    ) -> Result<Self> {
        let (mut lessons, mut groups) = (Self::default(), case.groups(links));
        let parts = match case {
            Case::Gap => 10,
            Case::NewDisease => 8,
            _ => 4,
        };
        let most = match case {
            Case::Gap => 40,
            _ => parts,
        };
        for turn in 0..(wanted * parts).div_ceil(links.len()).clamp(2, most) {
            if turn % parts == 0 {
                groups.shuffle(rng);
            }
            let hidden = groups.iter().skip(turn % parts).step_by(parts).flatten().copied();
            let hidden = links.with_pairs(hidden);
            if !hidden.is_empty() && hidden.len() < links.len() {
                let visible =
                    links.with_pairs(links.pairs().filter(|&pair| !hidden.contains(pair)));
                lessons.add(&View::new(background, visible)?, &hidden, case, rng);
            }
        }
        Ok(lessons)
    }

    fn add(&mut self, view: &View, hidden: &Links, case: Case, rng: &mut impl Rng) {
        let graph = &view.graph;
        // A node that lost its last link must own a hidden one, which would be too easy to learn.
        // So a node counts if it has visible links, or on the side that is new, hidden ones.
        let degrees = hidden.microbes().map(|microbe| match case {
            Case::NewMicrobe => hidden.diseases_of(microbe).len().min(1) as f32,
            _ => graph.degrees[microbe.index()],
        });
        let sizes = hidden.diseases().map(|disease| match case {
            Case::NewDisease => hidden.microbes_of(disease).len() as f32,
            _ => graph.sizes[disease.index()],
        });
        let (microbes, diseases) = (Lottery::new(degrees), Lottery::new(sizes));
        let chance = |pair: Pair| {
            microbes.chances[pair.microbe.index()] * diseases.chances[pair.disease.index()]
        };
        let mut pairs: Vec<_> = hidden.pairs().filter(|&pair| chance(pair) > 0.0).collect();
        let draws = 8 * pairs.len();
        let drawn = (0..draws).map(|_| Pair::new(microbes.draw(rng), diseases.draw(rng)));
        pairs.extend(drawn.filter(|&pair| !hidden.contains(pair) && !graph.links.contains(pair)));
        pairs.sort_unstable();
        view.describe(&pairs, &mut self.columns);
        self.labels.extend(pairs.iter().map(|&pair| f32::from(hidden.contains(pair))));
        self.offsets.extend(pairs.iter().map(|&pair| {
            // All of a new node's links are to be found, and not a tenth. A new disease's size
            // cannot be foreseen, so it is given, and the network learns only the order.
            let hidden_more = match case {
                Case::Gap => 1.0,
                Case::NewDisease => 10.0 * hidden.microbes_of(pair.disease).len() as f32,
                Case::NewMicrobe => 10.0,
            };
            // Unknown pairs are sampled, which raises the odds of a link by as much.
            baseline(graph, pair) + (hidden_more / (draws as f32 * chance(pair))).ln()
        }));
    }
}

/// Draws nodes with many links more often, since their pairs are the hard ones to rank.
struct Lottery {
    chances: Vec<f32>,
    /// The running total of the chances, at each node that has any.
    bounds: Vec<(f32, usize)>,
}

impl Lottery {
    fn new(counts: impl Iterator<Item = f32>) -> Self {
        let mut chances: Vec<_> = counts.collect();
        let total = chances.iter().sum::<f32>().max(1.0);
        let (mut bound, mut bounds) = (0.0, Vec::new());
        for (node, chance) in chances.iter_mut().enumerate().filter(|(_, chance)| **chance > 0.0) {
            *chance /= total;
            bound += *chance;
            bounds.push((bound, node));
        }
        Self { chances, bounds }
    }

    fn draw(&self, rng: &mut impl Rng) -> usize {
        let ticket: f32 = rng.random();
        let place = self.bounds.partition_point(|&(bound, _)| bound <= ticket);
        self.bounds[place.min(self.bounds.len() - 1)].1
    }
}
