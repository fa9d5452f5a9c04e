//! From scores to ranked candidates, and to the tables that hold them.

use commensal_data::export::{self, Cell, Format};
use commensal_data::{Dataset, DiseaseId, Links, MicrobeId, Pair};

use crate::Scores;

/// Whose candidates are ranked against each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Focus {
    Disease(DiseaseId),
    Microbe(MicrobeId),
    Overall,
}

/// A pair that is not in the loaded data.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Candidate {
    pub pair: Pair,
    /// From 1. Tied scores share the first of their places.
    pub rank: usize,
    pub score: f32,
}

/// The best `top` candidates.
pub fn candidates(scores: &Scores, known: &Links, focus: Focus, top: usize) -> Vec<Candidate> {
    let (microbes, diseases) = known.shape();
    let only = |index: usize| index..index + 1;
    let (rows, columns) = match focus {
        Focus::Disease(disease) => (0..microbes, only(disease.index())),
        Focus::Microbe(microbe) => (only(microbe.index()), 0..diseases),
        Focus::Overall => (0..microbes, 0..diseases),
    };
    let mut ranked: Vec<_> = columns
        .flat_map(|disease| rows.clone().map(move |microbe| Pair::new(microbe, disease)))
        .filter(|&pair| !known.contains(pair))
        .map(|pair| Candidate { pair, rank: 0, score: scores[pair.cell()] })
        .collect();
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
    ranked
}

/// A yes-or-no column: whether each candidate is among these links.
pub struct Mark<'a> {
    pub heading: &'a str,
    pub links: &'a Links,
}

pub fn table(dataset: &Dataset, ranked: &[Candidate], marks: &[Mark], format: Format) -> Vec<u8> {
    let header = ["disease", "rank", "microbe", "score"];
    let rows = ranked.iter().map(|&Candidate { pair, rank, score }| {
        let (microbe, disease) = (&dataset[pair.microbe].name, &dataset[pair.disease].name);
        let marks = marks.iter().map(move |m| if m.links.contains(pair) { "yes" } else { "no" });
        [disease.into(), rank.into(), microbe.into(), score.into()]
            .into_iter()
            .chain(marks.map(Cell::from))
    });
    export::table(format, header.into_iter().chain(marks.iter().map(|mark| mark.heading)), rows)
}

/// A microbes x diseases matrix, with its names.
pub fn matrix(dataset: &Dataset, values: &Scores, format: Format) -> Vec<u8> {
    let microbes = dataset.microbes.iter().map(|microbe| microbe.name.as_str());
    let diseases = dataset.diseases.iter().map(|disease| disease.name.as_str());
    let rows = microbes.enumerate().map(|(row, name)| {
        let numbers = (0..values.ncols()).map(move |column| values[(row, column)].into());
        std::iter::once(Cell::from(name)).chain(numbers)
    });
    export::table(format, std::iter::once("microbe").chain(diseases), rows)
}
