//! What an evaluation's tasks cost.

use super::{Entry, Evaluate, Protocol, Source};
use crate::Result;
use crate::methods::{Model, Size};
use crate::run::{Context, Cost};

/// Of one entry's metrics on one fold.
const SECONDS_A_PAIR: f64 = 30e-9;

/// When it is kept for other trials. Its features become bytes, in a buffer that grows by doubling.
pub(super) fn first_stage(model: &Model, size: Size) -> Cost {
    let [first, _] = model.cost(size);
    first.beside(2.0 * first.bytes)
}

/// Of each entry on one fold.
pub(super) fn trials<'a>(entries: impl Iterator<Item = &'a Entry>, size: Size) -> Vec<Cost> {
    let mut prepared = Vec::new();
    let mut scoring = |entry: &Entry| {
        let Source::Model(model, protocol) = &entry.source else { return Cost::default() };
        let [first, second] = model.cost(size);
        if *protocol == Protocol::AsPublished || prepared.contains(&model.first_stage()) {
            return second.beside(first.bytes);
        }
        prepared.push(model.first_stage());
        first.then(second)
    };
    entries
        .map(|entry| scoring(entry).then(Cost::new(0.0, SECONDS_A_PAIR * size.pairs())))
        .collect()
}

impl Evaluate {
    /// Of the first stages and of the trials, if every entry fits in memory.
    pub(super) fn admitted(
        &self,
        size: Size,
        folds: usize,
        context: &Context,
    ) -> Result<[Cost; 2]> {
        let (mut prepared, trials) = (Vec::new(), trials(self.entries.iter(), size));
        for (entry, &trial) in self.entries.iter().zip(&trials) {
            let Source::Model(model, protocol) = &entry.source else { continue };
            model.admit(size, trial, context)?;
            if *protocol == Protocol::AsPublished && !prepared.contains(&model.first_stage()) {
                model.admit(size, first_stage(model, size), context)?;
                prepared.push(model.first_stage());
            }
        }
        let first_stages = prepared.iter().map(|model| first_stage(model, size)).collect();
        Ok([first_stages, trials.repeat(folds)].map(|tasks| context.cost_of_map(&tasks)))
    }
}
