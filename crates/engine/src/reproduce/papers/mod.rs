//! Each paper's experiments and figures, as data. Methods and studies go by their registry names.

mod daegcndf;
mod sabmda;

use crate::evaluation::Metric::{self, SampledAuc, SampledAupr};
use crate::methods::Model;
use crate::{Error, Result};

pub const PAPERS: &[&Paper] = &[&sabmda::PAPER, &daegcndf::PAPER];

pub struct Paper {
    /// The name of its method, by which the command line also names the paper.
    pub name: &'static str,
    pub(super) title: &'static str,
    pub(super) citation: &'static str,
    /// Whether its authors published their ten folds.
    pub(super) has_folds: bool,
    pub(super) second: Second,
    /// The quickest first, so that a report in progress soon has something to show.
    pub experiments: &'static [Experiment],
}

/// The dataset on which a paper repeats its cross-validation.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Second {
    Hmdd,
    Hmdad,
}

pub struct Experiment {
    /// As `--only` names it.
    pub name: &'static str,
    pub title: &'static str,
    /// What the paper reports.
    pub(super) claim: &'static str,
    /// Those that hold for every row.
    pub(super) departures: &'static [&'static str],
    pub(super) design: Design,
}

pub(super) enum Design {
    /// The paper's own method is the first line, and the others are tested against it.
    Lines(Cut, &'static [Line]),
    /// A study of the paper's method on ten folds, with the figures at its default settings, and a
    /// remark on the row of each `key=value`.
    Study(&'static str, Figures, &'static [(&'static str, &'static str)]),
    Cases(&'static [Case]),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Cut {
    TenFolds,
    FiveFolds,
    Diseases,
    /// Ten folds of the second dataset.
    Second,
}

pub(super) type Figures = &'static [(Metric, f64)];

pub(super) struct Line {
    pub method: &'static str,
    pub settings: &'static [(&'static str, &'static str)],
    pub published: Figures,
    /// Where the figures are from, unless the paper states them.
    pub remark: &'static str,
}

pub(super) struct Case {
    /// None for the best pairs of all diseases.
    pub disease: Option<&'static str>,
    /// Whether the disease's links are removed first.
    pub hidden: bool,
    pub top: usize,
    /// How many of those the authors found in the literature.
    pub confirmed: Option<usize>,
}

const fn line(method: &'static str, published: Figures) -> Line {
    Line { method, settings: &[], published, remark: "" }
}

const DSAE_RF: Line = Line {
    remark: "The published figures are from its own paper (Wang et al., 2023).",
    ..line("dsae-rf", &[(SampledAuc, 0.9448), (SampledAupr, 0.9431)])
};
const DSAE_RF_PAPER: Line = Line { settings: &[("preset", "paper")], ..DSAE_RF };

const OWN_FOLDS: &str = "The authors' folds for this experiment are not known, so ours are drawn \
    at random.";
const OUR_TEST: &str = "Our p-values are from the corrected resampled t-test (Nadeau and Bengio, \
    2003), which allows for folds that share training links.";
const OWN_NEGATIVES: &str = "As published, a method that samples its own negatives is tested on a \
    share of them, and the others on the fold's random ones.";
const NO_LITERATURE: &str = "The authors searched the literature for each candidate. That cannot \
    be repeated by a program, so candidates are looked up in the sources that were given.";

impl Paper {
    pub fn named(name: &str) -> Result<&'static Self> {
        PAPERS.iter().copied().find(|paper| paper.name == name).ok_or_else(|| {
            let names: Vec<_> = PAPERS.iter().map(|paper| paper.name).collect();
            Error::Refused(format!("there is no paper {name:?}; choose from {}", names.join(", ")))
        })
    }

    /// Every method that it runs, at its defaults or at its quick settings.
    pub fn models(&self, quick: bool) -> Result<Vec<Model>> {
        let lines = self.experiments.iter().flat_map(|experiment| match experiment.design {
            Design::Lines(_, lines) => lines,
            Design::Study(..) | Design::Cases(_) => &[],
        });
        let names: indexmap::IndexSet<_> = lines.map(|line| line.method).collect();
        let model = |name| {
            let model = Model::new(name)?;
            let settings = if quick { model.description().quick } else { &[] };
            model.with_all(settings.iter().copied())
        };
        names.into_iter().map(model).collect()
    }

    /// The experiments with these names, in the paper's order; with no name, all.
    pub fn choose(&self, names: &[String]) -> Result<Vec<&'static Experiment>> {
        let all: Vec<_> = self.experiments.iter().map(|experiment| experiment.name).collect();
        if let Some(name) = names.iter().find(|name| !all.contains(&name.as_str())) {
            let (paper, all) = (self.name, all.join(", "));
            let cause = format!("{paper} has no experiment {name:?}; choose from {all}");
            return Err(Error::Refused(cause));
        }
        let is_chosen = |one: &&Experiment| names.is_empty() || names.iter().any(|n| n == one.name);
        Ok(self.experiments.iter().filter(is_chosen).collect())
    }
}
