//! BiRWHMDA (Zou, Zhang and Zhang, PLOS ONE, 2017): the mean of a random walk on each side.

use commensal_compute::product;

use super::gaussian::{DiseaseKernel, Kernels};
use super::size::{FLOAT, FLOP};
use super::{Description, Kind, Model, OneStage, Parameter, Size};
use crate::run::{Context, Cost, Seed};
use crate::{Result, Scores, Training};

const ALPHA: Parameter = Parameter {
    key: "alpha",
    help: "The share of each step that walks on. The rest returns to the known links.",
    default: "0.4",
    kind: Kind::Real(0.001, 1.0),
};
const MICROBE_STEPS: Parameter = Parameter {
    key: "microbe-steps",
    help: "Steps between similar microbes, the paper's l.",
    default: "2",
    kind: Kind::Whole(0, 100),
};
const DISEASE_STEPS: Parameter = Parameter {
    key: "disease-steps",
    help: "Steps between similar diseases, the paper's r.",
    default: "2",
    kind: Kind::Whole(0, 100),
};
const DISEASE_KERNEL: Parameter = DiseaseKernel::parameter("logistic");

pub struct Birwhmda {
    alpha: f32,
    microbe_steps: usize,
    disease_steps: usize,
    disease_kernel: DiseaseKernel,
}

impl OneStage for Birwhmda {
    const DESCRIPTION: Description = Description {
        name: "birwhmda",
        title: "BiRWHMDA",
        summary: "Spreads each known link to similar microbes and to similar diseases, a few steps \
            on each side (Zou et al., 2017).",
        parameters: &[ALPHA, MICROBE_STEPS, DISEASE_STEPS, DISEASE_KERNEL],
        studies: &[],
        quick: &[],
    };

    fn new(model: &Model) -> Self {
        Self {
            alpha: model.get(&ALPHA),
            microbe_steps: model.get(&MICROBE_STEPS),
            disease_steps: model.get(&DISEASE_STEPS),
            disease_kernel: model.get(&DISEASE_KERNEL),
        }
    }

    fn cost(&self, size: Size) -> Cost {
        let (groups, diseases, pairs) = (size.groups, size.diseases, size.grouped().pairs());
        let sides = self.microbe_steps as f64 * groups + self.disease_steps as f64 * diseases;
        Kernels::cost(size, Cost::new(4.0 * FLOAT * pairs, 2.0 * FLOP * pairs * sides))
    }

    async fn score(&self, training: &Training, _: Seed, context: &Context) -> Result<Scores> {
        let Self { alpha, microbe_steps, disease_steps, disease_kernel } = *self;
        let known = &training.links;
        let Kernels { groups, links, microbes, diseases } =
            Kernels::new(known, disease_kernel, context);
        let (microbes, diseases) = (microbes.normalised(), diseases.normalised());
        let start = links / known.len() as f32;
        let mut scores = start.clone();
        let steps = microbe_steps.max(disease_steps);
        for step in 0..steps {
            context.stage("Walking", step, steps);
            scores = match (step < microbe_steps, step < disease_steps) {
                (true, true) => (product(&microbes, &scores) + product(&scores, &diseases)) * 0.5,
                (true, false) => product(&microbes, &scores),
                (false, _) => product(&scores, &diseases),
            };
            scores
                .zip_apply(&start, |score, start| *score = alpha * *score + (1.0 - alpha) * start);
        }
        Ok(groups.expand(&scores))
    }
}
