//! KATZHMDA (Chen et al., Bioinformatics, 2017): walks through A = [[KM, Y], [Yᵀ, KD]], counted
//! with a weight that falls with their length.

use commensal_compute::scale_columns;

use super::gaussian::{DiseaseKernel, Kernels};
use super::series::Network;
use super::{Description, Kind, Model, OneStage, Parameter, Size};
use crate::run::{Context, Cost, Seed};
use crate::{Result, Scores, Training};

const BETA: Parameter = Parameter {
    key: "beta",
    help: "What each further step multiplies a walk's weight by.",
    default: "0.01",
    kind: Kind::Real(0.0001, 1.0),
};
const LENGTH: Parameter = Parameter {
    key: "length",
    help: "The longest walk that is counted, the paper's k.",
    default: "2",
    kind: Kind::Whole(2, 8),
};
const DISEASE_KERNEL: Parameter = DiseaseKernel::parameter("logistic");

pub struct Katzhmda {
    beta: f32,
    length: i32,
    disease_kernel: DiseaseKernel,
}

impl OneStage for Katzhmda {
    const DESCRIPTION: Description = Description {
        name: "katzhmda",
        title: "KATZHMDA",
        summary: "Counts the short walks from the microbe to the disease, along links and between \
            nodes with similar links (Chen et al., 2017).",
        parameters: &[BETA, LENGTH, DISEASE_KERNEL],
        studies: &[],
        quick: &[],
    };

    fn new(model: &Model) -> Self {
        Self {
            beta: model.get(&BETA),
            length: model.get(&LENGTH),
            disease_kernel: model.get(&DISEASE_KERNEL),
        }
    }

    fn cost(&self, size: Size) -> Cost {
        Kernels::cost(size, Network::cost(size, f64::from(self.length)))
    }

    async fn score(&self, training: &Training, _: Seed, context: &Context) -> Result<Scores> {
        let Kernels { groups, links, microbes, diseases } =
            Kernels::new(&training.links, self.disease_kernel, context);
        let mut to_diseases = links.transpose();
        scale_columns(&mut to_diseases, &microbes.counts);
        let network = Network {
            among_microbes: &microbes.operator(),
            to_microbes: &links,
            to_diseases: &to_diseases,
            among_diseases: &diseases.kernel,
        };
        let weights: Vec<_> = (1..=self.length).map(|length| self.beta.powi(length)).collect();
        let report = |step| context.stage("Counting walks", step, weights.len());
        Ok(groups.expand(&network.series(&weights, &report)))
    }
}
