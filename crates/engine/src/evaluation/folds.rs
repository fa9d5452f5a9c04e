//! Which links each fold holds out, and what is left to learn from.

use std::collections::{BTreeSet, HashSet};

use commensal_data::{Dataset, Links, Pair};
use rand::RngExt;
use rand::seq::SliceRandom;
use serde::{Deserialize, Serialize};

use super::kernels::SuppliedKernels;
use super::test_set::TestSet;
use super::years::Years;
use super::{Plan, Split, folds_file};
use crate::run::Seed;
use crate::{Digest, Error, Result, Training};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Fold {
    /// Sorted, and never empty.
    pub held_out: Vec<Pair>,
    /// The unknown pairs of the sampled metrics; sorted.
    pub negatives: Vec<Pair>,
}

/// Methods that take a dataset expect the one that the folds were cut from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Folds {
    pub split: Split,
    /// The year split's last year of training.
    pub year: Option<u16>,
    pub folds: Vec<Fold>,
    pub notes: Vec<String>,
    pub(super) links: Links,
    pub(super) kernels: SuppliedKernels,
}

impl Folds {
    pub fn new(dataset: &Dataset, plan: &Plan) -> Result<Self> {
        let (links, mut split, mut notes) = (dataset.links(), plan.split, Vec::new());
        let years = (split == Split::Year).then(|| Years::new(dataset, plan.year)).transpose()?;
        let mut folds = match (&plan.supplied, &years) {
            (Some(file), Some(years)) => {
                let folds = folds_file::read(file, dataset, &links)?;
                if folds.len() > 1 || folds[0].held_out != years.fold(&mut notes).held_out {
                    let cause = format!("it is not the links first reported after {}", years.last);
                    return Err(commensal_data::Error::in_file(&file.name, cause).into());
                }
                folds
            }
            (Some(file), None) => {
                let folds = folds_file::read(file, dataset, &links)?;
                split = folds_file::split(&file.name, &folds, &links, split, &mut notes)?;
                folds
            }
            (None, Some(years)) => vec![years.fold(&mut notes)],
            (None, None) => deal(&links, plan)?,
        };
        match plan.first_folds {
            Some(0) => return Err(Error::Refused("at least the first fold must be run".into())),
            Some(first) if first < folds.len() => {
                notes.push(format!("The run stops after {first} of the {} folds.", folds.len()));
                folds.truncate(first);
            }
            _ => {}
        }
        for (index, fold) in folds.iter_mut().enumerate() {
            if fold.held_out.len() == links.len() {
                return Err(Error::Refused(format!("fold {index} leaves no link to learn from")));
            }
            if fold.negatives.is_empty() {
                fold.negatives = sample_negatives(&links, split, fold, plan.seed.derive(index));
            }
        }
        let kernels = SuppliedKernels::find(dataset, &links, &mut notes);
        Ok(Self { split, year: years.map(|years| years.last), folds, notes, links, kernels })
    }

    pub fn count(&self) -> usize {
        self.folds.len()
    }

    /// Names the folds, however they were made.
    pub fn key(&self) -> Digest {
        Digest::of(&(self.split, self.year, &self.folds))
    }

    /// The dataset with no trace of the fold's held-out links, nor of any later year's evidence.
    pub fn training(&self, dataset: &Dataset, fold: usize) -> Result<Training> {
        let mut rest = dataset.clone();
        if let Some(last) = self.year {
            rest.evidence.retain(|row| dataset.study(row).year.is_none_or(|year| year <= last));
        }
        let held_out = &self.folds[fold].held_out;
        let mut training =
            Training::new(rest.without(|pair| held_out.binary_search(&pair).is_ok()))?;
        self.kernels.recompute(&mut training);
        Ok(training)
    }

    /// Every pair whose score some metric of the fold reads; sorted.
    pub fn tested(&self, fold: usize) -> Vec<Pair> {
        let Fold { held_out, negatives } = &self.folds[fold];
        let mut pairs = [&held_out[..], negatives].concat();
        pairs.extend(TestSet::new(self, fold).unknown_pairs());
        pairs.sort_unstable();
        pairs.dedup();
        pairs
    }

    /// CSV with the columns `fold`, `microbe`, `disease` and `label`, for [`Plan::supplied`].
    pub fn table(&self, dataset: &Dataset) -> Vec<u8> {
        folds_file::write(&self.folds, dataset)
    }
}

/// Shuffles the links, diseases or microbes, and deals them out in turn.
fn deal(links: &Links, plan: &Plan) -> Result<Vec<Fold>> {
    let Plan { split, folds: count, seed, .. } = *plan;
    if !(2..=Plan::MOST_FOLDS).contains(&count) {
        let most = Plan::MOST_FOLDS;
        return Err(Error::Refused(format!("there must be 2 to {most} folds, not {count}")));
    }
    let mut groups = indexmap::IndexMap::<_, Vec<_>>::new();
    for (index, pair) in links.pairs().enumerate() {
        groups.entry(split.node(pair).unwrap_or(index)).or_default().push(pair);
    }
    if groups.len() < count {
        let (found, linked) =
            (groups.len(), if split == Split::Links { "" } else { " with links" });
        return Err(Error::Refused(format!(
            "{count} folds need at least {count} {split}{linked}, but the data has {found}"
        )));
    }
    let mut groups: Vec<_> = groups.into_values().collect();
    groups.shuffle(&mut seed.generator("folds"));
    let fold = |first| {
        let mut held_out: Vec<_> =
            groups[first..].iter().step_by(count).flatten().copied().collect();
        held_out.sort_unstable();
        Fold { held_out, negatives: Vec::new() }
    };
    Ok((0..count).map(fold).collect())
}

impl Split {
    /// The end of a pair that this split holds out whole, if it does.
    pub(super) fn node(self, pair: Pair) -> Option<usize> {
        match self {
            Self::Diseases => Some(pair.disease.index()),
            Self::Microbes => Some(pair.microbe.index()),
            Self::Links | Self::Year => None,
        }
    }
}

impl Fold {
    /// Tells whether a pair belongs to a node that is held out whole. Where none is, all do.
    pub(super) fn scope(&self, split: Split) -> impl Fn(Pair) -> bool + use<> {
        let nodes: HashSet<_> = self.held_out.iter().filter_map(|&pair| split.node(pair)).collect();
        move |pair| split.node(pair).is_none_or(|node| nodes.contains(&node))
    }
}

/// As many unknown pairs as the fold holds out links, or all if there are fewer.
fn sample_negatives(links: &Links, split: Split, fold: &Fold, seed: Seed) -> Vec<Pair> {
    let (in_scope, (microbes, diseases)) = (fold.scope(split), links.shape());
    let rows = (0..microbes).filter(|&m| split != Split::Microbes || in_scope(Pair::new(m, 0)));
    let columns = (0..diseases).filter(|&d| split != Split::Diseases || in_scope(Pair::new(0, d)));
    let (rows, columns): (Vec<_>, Vec<_>) = (rows.collect(), columns.collect());
    let unknown = rows.len() * columns.len() - links.pairs().filter(|&pair| in_scope(pair)).count();

    let mut generator = seed.generator("negatives");
    let mut draw = |nodes: &[usize]| nodes[generator.random_range(0..nodes.len())];
    let mut negatives = BTreeSet::new();
    while negatives.len() < fold.held_out.len().min(unknown) {
        let pair = Pair::new(draw(&rows), draw(&columns));
        if !links.contains(pair) {
            negatives.insert(pair);
        }
    }
    negatives.into_iter().collect()
}
