//! SABMDA (Chen and Chen, Briefings in Bioinformatics, 2025): two matrix completions in a row.

pub(super) mod bnnr;
pub(super) mod joint;
mod svt;

use strum::VariantNames;

use self::bnnr::{Bnnr, Stop};
use self::joint::Joint;
use self::svt::Svt;
use super::{Description, Examples, Kind, Method, Model, Parameter, Prepared, Size, Study};
use crate::run::{Context, Cost, Seed};
use crate::similarity::Fused;
use crate::{Result, Scores, Training};

const TAU: Parameter = Parameter {
    key: "tau",
    help: "SVT: how much each singular value is lowered. Higher keeps only broader patterns.",
    default: "10",
    kind: Kind::Real(0.001, 10_000.0),
};
const DELTA: Parameter = Parameter {
    key: "delta",
    help: "SVT: the length of a step.",
    default: "0.1",
    kind: Kind::Real(0.001, 1.99),
};
const STEPS: Parameter = Parameter {
    key: "steps",
    help: "SVT: the number of steps, the paper's n.",
    default: "500",
    kind: Kind::Whole(1, 100_000),
};
const ALPHA: Parameter = Parameter {
    key: "alpha",
    help: "BNNR: how closely the observed entries are fitted.",
    default: "1",
    kind: Kind::Real(0.001, 10_000.0),
};
const BETA: Parameter = Parameter {
    key: "beta",
    help: "BNNR: the penalty that holds scores between 0 and 1.",
    default: "50",
    kind: Kind::Real(0.001, 10_000.0),
};
const PASSES: Parameter = Parameter {
    key: "passes",
    help: "BNNR: how many times it runs. The paper describes one; its program makes three.",
    default: "3",
    kind: Kind::Whole(1, 100),
};
const STAGES: Parameter = Parameter {
    key: "stages",
    help: "Which completions run, and in what order.",
    default: "svt-bnnr",
    kind: Kind::Choice(Stages::VARIANTS),
};
const EXACT: Parameter = Parameter {
    key: "exact",
    help: "Take every SVT step, in double precision. Far slower; scores move by under 0.001.",
    default: "false",
    kind: Kind::Switch,
};

const STOP: Stop = Stop { rounds: 99, change: 0.1, drift: 0.01 };

/// The paper's ablations and sweeps.
const STUDIES: &[Study] = &[
    Study {
        name: "ablations",
        title: "Each stage alone, and the two swapped",
        axes: &[(STAGES.key, Stages::VARIANTS)],
    },
    Study {
        name: "tau-delta",
        title: "SVT's threshold by its step length",
        axes: &[(TAU.key, &["10", "50", "100", "150"]), (DELTA.key, &["0.1", "0.5", "1", "1.5"])],
    },
    Study {
        name: "steps",
        title: "SVT's number of steps",
        axes: &[(STEPS.key, &["50", "100", "200", "500", "1000", "2000"])],
    },
    Study {
        name: "alpha-beta",
        title: "BNNR's two weights",
        axes: &[(ALPHA.key, &["1", "10", "50", "100"]), (BETA.key, &["1", "10", "50", "100"])],
    },
];

#[derive(Clone, Copy, strum::EnumString, strum::VariantNames)]
#[strum(serialize_all = "kebab-case")]
enum Stages {
    SvtBnnr,
    Svt,
    Bnnr,
    BnnrSvt,
}

pub struct Sabmda {
    svt: Svt,
    bnnr: Bnnr,
    stages: Stages,
}

impl Method for Sabmda {
    const DESCRIPTION: Description = Description {
        name: "sabmda",
        title: "SABMDA",
        summary: "Fills the gaps in the table of links from patterns shared by similar microbes \
            and similar diseases (Chen and Chen, 2025).",
        parameters: &[TAU, DELTA, STEPS, ALPHA, BETA, PASSES, STAGES, EXACT],
        studies: STUDIES,
        quick: &[],
    };

    const SECOND_STAGE: &[Parameter] = Self::DESCRIPTION.parameters;

    type Features = Fused;

    fn new(model: &Model) -> Self {
        let (tau, delta, steps) = (model.get(&TAU), model.get(&DELTA), model.get(&STEPS));
        let (alpha, beta, passes) = (model.get(&ALPHA), model.get(&BETA), model.get(&PASSES));
        Self {
            svt: Svt { tau, delta, steps, exact: model.get(&EXACT) },
            bnnr: Bnnr { alpha, beta, passes, stop: STOP },
            stages: model.get(&STAGES),
        }
    }

    fn cost(&self, size: Size) -> [Cost; 2] {
        [size.similarities(), self.completions(size).into_iter().sum()]
    }

    async fn prepare(
        &self,
        training: &Training,
        _: Seed,
        context: &Context,
    ) -> Result<Prepared<Fused>> {
        context.stage("Computing similarities", 0, 1);
        Ok(Fused::new(training).into())
    }

    async fn score(
        &self,
        fused: Fused,
        examples: Examples<'_>,
        _: Seed,
        context: &Context,
    ) -> Result<Scores> {
        context.stage("Grouping alike microbes", 0, 1);
        let (mut joint, links) = Joint::new(fused, &examples.training.links, self.svt.precision());
        let [first, second] = &context.split(self.completions(Size::of(examples.training)));
        let (svt, bnnr) = (&self.svt, &self.bnnr);
        let scores = match self.stages {
            Stages::SvtBnnr => {
                let coarse = svt.complete(&mut joint, &links, first)?;
                bnnr.complete(&mut joint, coarse, second)?
            }
            Stages::Svt => svt.complete(&mut joint, &links, first)?,
            Stages::Bnnr => bnnr.complete(&mut joint, links, first)?,
            Stages::BnnrSvt => {
                let bounded = bnnr.complete(&mut joint, links, first)?;
                svt.complete(&mut joint, &bounded, second)?
            }
        };
        Ok(joint.expand(&scores))
    }
}

impl Sabmda {
    /// The cost of each, in the order in which they run.
    fn completions(&self, size: Size) -> [Cost; 2] {
        let bnnr = self.bnnr.cost(size, self.svt.precision());
        match self.stages {
            Stages::SvtBnnr => [self.svt.cost(size, true), bnnr],
            Stages::Svt => [self.svt.cost(size, true), Cost::default()],
            Stages::Bnnr => [bnnr, Cost::default()],
            Stages::BnnrSvt => [bnnr, self.svt.cost(size, false)],
        }
    }
}
