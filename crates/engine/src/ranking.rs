//! From scores to ranked candidates, and to the tables that hold them.

mod table;
mod versus;

use commensal_data::names::Rank;
use commensal_data::{Dataset, DiseaseId, Links, MicrobeId, Pair};
use serde::{Deserialize, Serialize};

pub(crate) use self::table::Row;
pub use self::table::{Table, matrix};
pub use self::versus::Versus;
use crate::Scores;

/// Added to both places in the specific order, so that a step among the first few counts for little.
const DAMPING: f32 = 10.0;

/// Whose candidates are ranked against each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Focus {
    Disease(DiseaseId),
    Microbe(MicrobeId),
    Overall,
}

impl Focus {
    pub fn holds(self, pair: Pair) -> bool {
        match self {
            Self::Disease(disease) => pair.disease == disease,
            Self::Microbe(microbe) => pair.microbe == microbe,
            Self::Overall => true,
        }
    }
}

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
    strum::VariantArray,
    strum::VariantNames,
)]
#[strum(serialize_all = "lowercase")]
pub enum Order {
    #[default]
    Score,
    /// Favours candidates that score higher than their numbers of links would place them.
    Specific,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Query {
    pub focus: Focus,
    pub order: Order,
    /// Only microbes of this rank.
    pub rank: Option<Rank>,
    pub top: usize,
}

impl Query {
    /// The best `top` by score, of any rank.
    pub fn new(focus: Focus, top: usize) -> Self {
        Self { focus, order: Order::Score, rank: None, top }
    }
}

/// A pair that is not in the loaded data.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Candidate {
    pub pair: Pair,
    /// From 1, among those that the query asks for. Ties share the first of their places.
    pub rank: usize,
    pub score: f32,
}

pub fn candidates(
    scores: &Scores,
    dataset: &Dataset,
    known: &Links,
    query: &Query,
) -> Vec<Candidate> {
    let (microbes, diseases) = known.shape();
    let only = |index: usize| index..index + 1;
    let (rows, columns) = match query.focus {
        Focus::Disease(disease) => (0..microbes, only(disease.index())),
        Focus::Microbe(microbe) => (only(microbe.index()), 0..diseases),
        Focus::Overall => (0..microbes, 0..diseases),
    };
    let rank_of = |row: usize| dataset.microbes[row].taxon.as_ref().map(|taxon| taxon.rank);
    let rows: Vec<_> =
        rows.filter(|&row| query.rank.is_none() || rank_of(row) == query.rank).collect();
    // Cutting as it goes passes over most of a large matrix with one comparison a cell.
    let (mut ranked, mut floor) = (Vec::new(), f32::NEG_INFINITY);
    for disease in columns {
        let column = &scores.as_slice()[disease * microbes..][..microbes];
        let contenders = rows.iter().filter(|&&row| column[row].total_cmp(&floor).is_ge());
        let unknown =
            contenders.map(|&row| Pair::new(row, disease)).filter(|&p| !known.contains(p));
        ranked.extend(unknown.map(|pair| Candidate { pair, rank: 0, score: scores[pair.cell()] }));
        if query.order == Order::Score && ranked.len() / 2 > query.top {
            keep_best(&mut ranked, query.top);
            floor = ranked.last().map_or(floor, |last| last.score);
        }
    }
    if query.order == Order::Specific {
        discount_popularity(&mut ranked, known);
    }
    keep_best(&mut ranked, query.top);
    ranked.iter_mut().for_each(|candidate| candidate.score = scores[candidate.pair.cell()]);
    ranked
}

/// A candidate's place by score among all those of its disease, which is what hit rates go by.
/// Ties get the middle of their places.
pub fn place(scores: &Scores, known: &Links, pair: Pair) -> usize {
    let (own, microbes) = (scores[pair.cell()], scores.nrows());
    let column = &scores.as_slice()[pair.disease.index() * microbes..][..microbes];
    let halves = |score: f32| usize::from(score > own) + usize::from(score >= own);
    let all: usize = column.iter().map(|&score| halves(score)).sum();
    let linked = known.microbes_of(pair.disease).iter().map(|m| halves(column[m.index()]));
    (all - linked.sum::<usize>()) / 2 + 1
}

/// Replaces each score by √(place by link counts) / (place by score). Places, unlike scores, mean
/// the same for every method; and the root keeps the rarest microbes from leading on rarity alone.
fn discount_popularity(ranked: &mut Vec<Candidate>, known: &Links) {
    let popularity = |Pair { microbe, disease }: Pair| {
        known.diseases_of(microbe).len() as u64 * known.microbes_of(disease).len().max(1) as u64
    };
    let mut counts: Vec<_> = ranked.iter().map(|candidate| popularity(candidate.pair)).collect();
    counts.sort_unstable();
    keep_best(ranked, usize::MAX);
    for candidate in ranked {
        let own = popularity(candidate.pair);
        let by_counts = counts.len() - counts.partition_point(|&count| count <= own) + 1;
        candidate.score = (by_counts as f32 + DAMPING).sqrt() / (candidate.rank as f32 + DAMPING);
    }
}

/// Sorts by score, cuts and numbers.
fn keep_best(ranked: &mut Vec<Candidate>, top: usize) {
    let order =
        |a: &Candidate, b: &Candidate| b.score.total_cmp(&a.score).then(a.pair.cmp(&b.pair));
    if top < ranked.len() {
        ranked.select_nth_unstable_by(top, order);
        ranked.truncate(top);
    }
    ranked.sort_unstable_by(order);
    for place in 0..ranked.len() {
        let tied = place > 0 && ranked[place - 1].score == ranked[place].score;
        ranked[place].rank = if tied { ranked[place - 1].rank } else { place + 1 };
    }
}
