//! Examples to learn from: links are hidden, and described beside a sample of unknown pairs.

use commensal_data::{Links, Pair};
use indexmap::IndexMap;
use rand::seq::SliceRandom;
use rand::{Rng, RngExt};

use super::background::Background;
use super::features::{Columns, View};
use crate::Result;

/// Links are dealt into so many parts, and one part is hidden at a time.
pub const PARTS: usize = 10;
/// Further deals of the same links teach little more.
pub const MOST_DEALS: usize = 4;

/// What a pair's ends are known by. Each case has a network of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Case {
    /// Both have links.
    Gap,
    NewDisease,
    NewMicrobe,
}

impl Case {
    pub const ALL: [Self; 3] = [Self::Gap, Self::NewDisease, Self::NewMicrobe];

    pub fn of(links: &Links, pair: Pair) -> Self {
        match (links.diseases_of(pair.microbe), links.microbes_of(pair.disease)) {
            (_, []) => Self::NewDisease,
            ([], _) => Self::NewMicrobe,
            _ => Self::Gap,
        }
    }

    fn deal(self, links: &Links, rng: &mut impl Rng) -> Vec<Vec<Pair>> {
        match self {
            Self::Gap => deal_evenly(links, rng),
            Self::NewDisease => deal_nodes(links, |pair| pair.disease.index(), 6, rng),
            Self::NewMicrobe => deal_nodes(links, |pair| pair.microbe.index(), 3, rng),
        }
    }
}

/// Each part takes the same share of every node's links. Otherwise a node with fewer visible links
/// than usual would have more hidden ones, and the network would learn that.
fn deal_evenly(links: &Links, rng: &mut impl Rng) -> Vec<Vec<Pair>> {
    let (mut pairs, (microbes, diseases)) = (Vec::from_iter(links.pairs()), links.shape());
    pairs.shuffle(rng);
    let (mut rows, mut columns) = (vec![[0; PARTS]; microbes], vec![[0; PARTS]; diseases]);
    let mut parts = vec![Vec::new(); PARTS];
    for (place, pair) in pairs.into_iter().enumerate() {
        let (row, column) = (&mut rows[pair.microbe.index()], &mut columns[pair.disease.index()]);
        let choices = (place..place + PARTS).map(|part| part % PARTS);
        let part = choices.min_by_key(|&part| row[part] + column[part]).unwrap_or_default();
        row[part] += 1;
        column[part] += 1;
        parts[part].push(pair);
    }
    parts
}

/// Each part takes all links of some nodes.
fn deal_nodes(
    links: &Links,
    node: fn(Pair) -> usize,
    parts: usize,
    rng: &mut impl Rng,
) -> Vec<Vec<Pair>> {
    let mut groups = IndexMap::<_, Vec<_>>::new();
    links.pairs().for_each(|pair| groups.entry(node(pair)).or_default().push(pair));
    let mut groups: Vec<_> = groups.into_values().collect();
    groups.shuffle(rng);
    let part = |first| groups.iter().skip(first).step_by(parts).flatten().copied().collect();
    (0..parts).map(part).collect()
}

#[derive(Default)]
pub struct Lessons {
    pub columns: Columns,
    pub labels: Vec<f32>,
    pub offsets: Vec<f32>,
}

impl Lessons {
    /// Hides parts until about `wanted` links have been hidden, or the deals are used up.
    pub fn new(
        background: &Background,
        links: &Links,
        case: Case,
        wanted: usize,
        rng: &mut impl Rng,
        report: &dyn Fn(usize, usize),
    ) -> Result<Self> {
        let (mut lessons, mut count) = (Self::default(), 0);
        let deals = if case == Case::Gap { MOST_DEALS } else { 1 };
        for _ in 0..deals {
            for part in case.deal(links, rng) {
                if count < wanted && (1..links.len()).contains(&part.len()) {
                    report(count, wanted.min(deals * links.len()));
                    count += part.len();
                    let hidden = links.with_pairs(part);
                    let visible =
                        links.with_pairs(links.pairs().filter(|&pair| !hidden.contains(pair)));
                    lessons.add(&View::new(background, visible)?, &hidden, case, rng);
                }
            }
        }
        Ok(lessons)
    }

    fn add(&mut self, view: &View, hidden: &Links, case: Case, rng: &mut impl Rng) {
        let graph = &view.graph;
        // A node that lost its last link must own a hidden one, which would be too easy to learn.
        // So a node counts if it has visible links, or on the side that is new, hidden ones.
        let microbes = Lottery::new(hidden.microbes().map(|microbe| match case {
            Case::NewMicrobe => hidden.diseases_of(microbe).len().min(1) as f32,
            _ => graph.degrees[microbe.index()],
        }));
        let diseases = Lottery::new(hidden.diseases().map(|disease| match case {
            Case::NewDisease => hidden.microbes_of(disease).len() as f32,
            _ => graph.sizes[disease.index()],
        }));
        let chance = |pair: Pair| {
            microbes.chances[pair.microbe.index()] * diseases.chances[pair.disease.index()]
        };
        let mut pairs: Vec<_> = hidden.pairs().filter(|&pair| chance(pair) > 0.0).collect();
        let draws_a_link = if case == Case::Gap { 8 } else { 4 };
        let draws = draws_a_link * pairs.len();
        let drawn = (0..draws).map(|_| Pair::new(microbes.draw(rng), diseases.draw(rng)));
        pairs.extend(drawn.filter(|&pair| !hidden.contains(pair) && !graph.links.contains(pair)));
        pairs.sort_unstable();
        view.describe(&pairs, &mut self.columns);
        self.labels.extend(pairs.iter().map(|&pair| f32::from(hidden.contains(pair))));
        self.offsets.extend(pairs.iter().map(|&pair| {
            // All of a new node's links are hidden, and not one part. A new disease's size cannot
            // be foreseen, so it is given, and the network learns only the order.
            let hidden_more = match case {
                Case::Gap => 1,
                Case::NewDisease => PARTS * hidden.microbes_of(pair.disease).len(),
                Case::NewMicrobe => PARTS,
            };
            // Unknown pairs are sampled, which raises the odds of a link by as much.
            graph.log_odds(pair) + (hidden_more as f32 / (draws as f32 * chance(pair))).ln()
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
