//! Two methods' rankings of the same candidates.

use std::collections::HashMap;

use commensal_data::export::{self, Cell, Format};
use commensal_data::{Dataset, Links, Pair};

use super::{Query, candidates};
use crate::Scores;

#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Versus {
    pub methods: [String; 2],
    /// The best candidates of each, in its order, with their ranks by both.
    pub tops: [Vec<(Pair, [usize; 2])>; 2],
}

impl Versus {
    pub fn new(
        sides: [(String, &Scores); 2],
        dataset: &Dataset,
        known: &Links,
        query: &Query,
    ) -> Self {
        let all = Query { top: usize::MAX, ..*query };
        let ranked = sides.each_ref().map(|(_, scores)| candidates(scores, dataset, known, &all));
        let ranks: [HashMap<_, _>; 2] =
            ranked.each_ref().map(|ranked| ranked.iter().map(|c| (c.pair, c.rank)).collect());
        let tops = ranked.map(|ranked| {
            let top = ranked.iter().take(query.top).map(|candidate| candidate.pair);
            top.map(|pair| (pair, ranks.each_ref().map(|ranks| ranks[&pair]))).collect()
        });
        Self { methods: sides.map(|(method, _)| method), tops }
    }

    /// The first method's top, and then the rest of the second's.
    pub fn rows(&self) -> Vec<(Pair, [usize; 2])> {
        let [first, second] = &self.tops;
        let further = second.iter().filter(|row| !first.contains(row));
        first.iter().chain(further).copied().collect()
    }

    /// How many candidates are in both tops.
    pub fn shared(&self) -> usize {
        2 * self.tops[0].len() - self.rows().len()
    }

    pub fn table(&self, dataset: &Dataset, format: Format) -> Vec<u8> {
        let [first, second] = self.methods.each_ref().map(|method| format!("rank_by_{method}"));
        let rows = self.rows().into_iter().map(|(pair, [first, second])| {
            let (microbe, disease) = (&dataset[pair.microbe].name, &dataset[pair.disease].name);
            [Cell::from(disease), microbe.into(), first.into(), second.into()]
        });
        export::table(format, ["disease", "microbe", &first, &second], rows)
    }
}
