//! MNNMDA (Liu et al., Computational and Structural Biotechnology Journal, 2023): one pass of the
//! bounded nuclear norm completion that SABMDA ends with, on other similarities.

use commensal_compute::Precision;
use commensal_data::Links;
use strum::VariantNames;

use super::sabmda::bnnr::{Bnnr, Stop};
use super::sabmda::joint::Joint;
use super::{Description, Examples, Kind, Method, Model, Parameter, Prepared, Size};
use crate::run::{Context, Cost, Seed};
use crate::similarity::{Fused, Kernel, Profiles};
use crate::{Matrix, Result, Scores, Training};

/// A Gaussian kernel is never 0, but it can underflow, and a 0 would count as not observed.
const LEAST_SIMILARITY: f32 = 1e-12;

const ALPHA: Parameter = Parameter {
    key: "alpha",
    help: "How closely the observed entries are fitted.",
    default: "1",
    kind: Kind::Real(0.001, 10_000.0),
};
const BETA: Parameter = Parameter {
    key: "beta",
    help: "The penalty that holds scores between 0 and 1.",
    default: "100",
    kind: Kind::Real(0.001, 10_000.0),
};
const TOL1: Parameter = Parameter {
    key: "tol1",
    help: "To stop, a round must change the matrix by at most this share.",
    default: "0.1",
    kind: Kind::Real(0.0, 1.0),
};
const TOL2: Parameter = Parameter {
    key: "tol2",
    help: "To stop, that share must also be this close to the round before's.",
    default: "0.01",
    kind: Kind::Real(0.0, 1.0),
};
const ROUNDS: Parameter = Parameter {
    key: "rounds",
    help: "The most rounds that are run.",
    default: "299",
    kind: Kind::Whole(2, 10_000),
};
const SIMILARITY: Parameter = Parameter {
    key: "similarity",
    help: "The Gaussian kernels averaged with the functional and semantic similarities, or alone.",
    default: "averaged",
    kind: Kind::Choice(Similarity::VARIANTS),
};

#[derive(Clone, Copy, PartialEq, strum::EnumString, strum::VariantNames)]
#[strum(serialize_all = "kebab-case")]
enum Similarity {
    Averaged,
    Gaussian,
}

pub struct Mnnmda {
    bnnr: Bnnr,
    similarity: Similarity,
}

impl Method for Mnnmda {
    const DESCRIPTION: Description = Description {
        name: "mnnmda",
        title: "MNNMDA",
        summary: "Fills the gaps in the table of links and similarities with the simplest pattern \
            that fits them (Liu et al., 2023).",
        parameters: &[ALPHA, BETA, TOL1, TOL2, ROUNDS, SIMILARITY],
        studies: &[],
        quick: &[],
    };

    /// FS and DS, if they are used. The authors read them from fixed files, but rebuild the
    /// kernels in each fold.
    type Features = Option<Fused>;

    fn new(model: &Model) -> Self {
        let stop =
            Stop { rounds: model.get(&ROUNDS), change: model.get(&TOL1), drift: model.get(&TOL2) };
        Self {
            bnnr: Bnnr { alpha: model.get(&ALPHA), beta: model.get(&BETA), passes: 1, stop },
            similarity: model.get(&SIMILARITY),
        }
    }

    fn cost(&self, size: Size) -> [Cost; 2] {
        [size.similarities(), size.similarities().then(self.bnnr.cost(size, Precision::Single))]
    }

    async fn prepare(
        &self,
        training: &Training,
        _: Seed,
        context: &Context,
    ) -> Result<Prepared<Option<Fused>>> {
        context.stage("Computing similarities", 0, 1);
        Ok((self.similarity == Similarity::Averaged).then(|| Fused::priors(training)).into())
    }

    async fn score(
        &self,
        priors: Option<Fused>,
        examples: Examples<'_>,
        _: Seed,
        context: &Context,
    ) -> Result<Scores> {
        let links = &examples.training.links;
        let (mut joint, block) = Joint::new(with_kernels(priors, links), links, Precision::Single);
        let target = joint.with_links(&block);
        let usual = self.bnnr.usual_shrinks();
        let report = |round| context.stage("Completing the matrix", round, usual.max(round + 1));
        let bounded = self.bnnr.pass(&mut joint, &target, &report)?;
        Ok(joint.expand(&joint.link_block(&bounded)))
    }
}

/// Each side's Gaussian kernel, averaged with its prior if there is one.
fn with_kernels(priors: Option<Fused>, links: &Links) -> Fused {
    let (microbes, diseases) = links.shape();
    let share = if priors.is_some() { 0.5 } else { 1.0 };
    let mut fused = priors.unwrap_or_else(|| Fused {
        microbes: Matrix::zeros(microbes, microbes),
        diseases: Matrix::zeros(diseases, diseases),
        twins: vec![0; microbes],
    });
    for (side, profiles) in [
        (&mut fused.microbes, Profiles::of_microbes(links)),
        (&mut fused.diseases, Profiles::of_diseases(links)),
    ] {
        profiles.add_kernels(&[Kernel::Gaussian], side);
        side.apply(|sum| *sum = if *sum == 0.0 { LEAST_SIMILARITY } else { *sum * share });
    }
    fused
}
