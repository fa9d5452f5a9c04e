//! NTSHMDA (Luo and Long, 2020): two random walks with restart, on links that are weighted by
//! their neighbourhoods.
//!
//! The paper repeats P = (1 - γ)WP + γP₀ from a diagonal P₀, and reads the diseases' rows. P is
//! then a polynomial in W, times P₀. So those rows are the diseases' columns of that polynomial in
//! Wᵀ, and no other column is needed.

use commensal_compute::{product, scale_columns, scale_rows};

use super::gaussian::{DiseaseKernel, Kernels, Side};
use super::series::Network;
use super::size::FLOAT;
use super::{Description, Kind, Model, OneStage, Parameter, Size};
use crate::run::{Context, Cost, Seed};
use crate::{Matrix, Result, Scores, Training};

const GAMMA: Parameter = Parameter {
    key: "gamma",
    help: "The chance that a walk restarts at each step.",
    default: "0.7",
    kind: Kind::Real(0.0, 0.99),
};
const PHI: Parameter = Parameter {
    key: "phi",
    help: "The chance that a step follows a link, and not a similarity.",
    default: "0.9",
    kind: Kind::Real(0.01, 1.0),
};
const DELTA: Parameter = Parameter {
    key: "delta",
    help: "The microbes' share of the start. It scales all scores alike.",
    default: "0.3",
    kind: Kind::Real(0.01, 1.0),
};
const STEPS: Parameter = Parameter {
    key: "steps",
    help: "The number of steps of each walk.",
    default: "10",
    kind: Kind::Whole(1, 100),
};
const MICROBE_WEIGHT: Parameter = Parameter {
    key: "microbe-weight",
    help: "The share of the walk whose links are weighted by similar microbes, not by \
        similar diseases.",
    default: "0.8",
    kind: Kind::Real(0.0, 1.0),
};
const DISEASE_KERNEL: Parameter = DiseaseKernel::parameter("gaussian");

pub struct Ntshmda {
    gamma: f32,
    phi: f32,
    delta: f32,
    steps: usize,
    microbe_weight: f32,
    disease_kernel: DiseaseKernel,
}

impl OneStage for Ntshmda {
    const DESCRIPTION: Description = Description {
        name: "ntshmda",
        title: "NTSHMDA",
        summary: "Walks at random between microbes and diseases, preferring links that similar \
            nodes share (Luo and Long, 2020).",
        parameters: &[GAMMA, PHI, DELTA, STEPS, MICROBE_WEIGHT, DISEASE_KERNEL],
        studies: &[],
        quick: &[],
    };

    fn new(model: &Model) -> Self {
        Self {
            gamma: model.get(&GAMMA),
            phi: model.get(&PHI),
            delta: model.get(&DELTA),
            steps: model.get(&STEPS),
            microbe_weight: model.get(&MICROBE_WEIGHT),
            disease_kernel: model.get(&DISEASE_KERNEL),
        }
    }

    fn cost(&self, size: Size) -> Cost {
        let walk = Network::cost(size, self.steps as f64);
        Kernels::cost(size, walk.then(walk).beside(5.0 * FLOAT * size.grouped().pairs()))
    }

    async fn score(&self, training: &Training, _: Seed, context: &Context) -> Result<Scores> {
        let known = &training.links;
        let Kernels { groups, links, microbes, diseases } =
            Kernels::new(known, self.disease_kernel, context);
        let counts = microbes.counts.clone();
        let mut counted = links.clone();
        scale_rows(&mut counted, &counts);
        let neighbourhoods = [
            (product(&microbes.kernel, &counted), self.microbe_weight),
            (product(&links, &diseases.kernel), 1.0 - self.microbe_weight),
        ];
        let among_microbes = self.staying(microbes, links.column_sum().as_slice());
        let among_diseases = self.staying(diseases, links.row_sum().as_slice());

        let (weights, start) = (self.polynomial(), self.delta / known.shape().0 as f32);
        let mut scores = Matrix::zeros(links.nrows(), links.ncols());
        for (walk, (neighbourhood, share)) in neighbourhoods.iter().enumerate() {
            let weighted = neighbourhood.component_mul(&links);
            let mut transposed = weighted.transpose();
            scale_columns(&mut transposed, &counts);
            let network = Network {
                among_microbes: &among_microbes,
                to_microbes: &self.crossing(weighted),
                to_diseases: &self.crossing(transposed),
                among_diseases: &among_diseases,
            };
            let report = |step| context.stage("Walking", walk * self.steps + step, 2 * self.steps);
            scores += network.series(&weights, &report) * (share * start);
        }
        Ok(groups.expand(&scores))
    }
}

impl Ntshmda {
    /// The weights of W, W², and so on. Only the last power has met no restart.
    fn polynomial(&self) -> Vec<f32> {
        let restarted = |power| if power < self.steps { self.gamma } else { 1.0 };
        let weight = |power| restarted(power) * (1.0 - self.gamma).powi(power as i32);
        (1..=self.steps).map(weight).collect()
    }

    /// A diagonal block of Wᵀ. A node without links cannot leave its side.
    fn staying(&self, side: Side, links: &[f32]) -> Matrix {
        let chance = |links: f32| if links > 0.0 { 1.0 - self.phi } else { 1.0 };
        let factors: Vec<_> =
            side.sums().iter().zip(links).map(|(sum, &links)| chance(links) / sum).collect();
        let mut block = side.operator();
        scale_columns(&mut block, &factors);
        block
    }

    /// A cross block of Wᵀ, whose rows sum to φ. So W is not stochastic, as in the authors' code.
    fn crossing(&self, mut weighted: Matrix) -> Matrix {
        let factors = weighted.column_sum().map(|sum| if sum > 0.0 { self.phi / sum } else { 0.0 });
        scale_rows(&mut weighted, factors.as_slice());
        weighted
    }
}
