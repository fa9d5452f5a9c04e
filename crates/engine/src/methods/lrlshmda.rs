//! LRLSHMDA (Wang et al., 2017): Laplacian regularised least squares on each side.

use commensal_compute::{product, ridge_inverse, scale_columns, scale_rows};

use super::gaussian::{DiseaseKernel, Kernels, Side};
use super::size::{FLOAT, FLOP, inverse};
use super::{Description, Kind, Model, OneStage, Parameter, Size};
use crate::run::{Context, Cost, Seed};
use crate::{Matrix, Result, Scores, Training};

const ETA: Parameter = Parameter {
    key: "eta",
    help: "How strongly similar nodes are held to similar scores, on both sides.",
    default: "0.1",
    kind: Kind::Real(0.001, 100.0),
};
const MICROBE_WEIGHT: Parameter = Parameter {
    key: "microbe-weight",
    help: "The share of the score that comes from similar microbes, not from similar diseases.",
    default: "0.1",
    kind: Kind::Real(0.0, 1.0),
};
const DISEASE_KERNEL: Parameter = DiseaseKernel::parameter("gaussian");

pub struct Lrlshmda {
    eta: f32,
    microbe_weight: f32,
    disease_kernel: DiseaseKernel,
}

impl OneStage for Lrlshmda {
    const DESCRIPTION: Description = Description {
        name: "lrlshmda",
        title: "LRLSHMDA",
        summary: "Smooths the table of links, so that microbes or diseases with similar links get \
            similar scores (Wang et al., 2017).",
        parameters: &[ETA, MICROBE_WEIGHT, DISEASE_KERNEL],
        studies: &[],
        quick: &[],
    };

    fn new(model: &Model) -> Self {
        Self {
            eta: model.get(&ETA),
            microbe_weight: model.get(&MICROBE_WEIGHT),
            disease_kernel: model.get(&DISEASE_KERNEL),
        }
    }

    fn cost(&self, size: Size) -> Cost {
        let (grouped, inverses) =
            (size.grouped(), inverse(size.groups).then(inverse(size.diseases)));
        let products = Cost::new(0.0, 2.0 * FLOP * grouped.pairs() * grouped.nodes());
        Kernels::cost(size, inverses.then(products).beside(2.0 * FLOAT * grouped.pairs()))
    }

    async fn score(&self, training: &Training, _: Seed, context: &Context) -> Result<Scores> {
        let Kernels { groups, links, microbes, diseases } =
            Kernels::new(&training.links, self.disease_kernel, context);
        context.stage("Smoothing the links", 0, 1);
        let by_microbes = product(&self.smoother(microbes)?, &links) * self.microbe_weight;
        let by_diseases = product(&links, &self.smoother(diseases)?) * (1.0 - self.microbe_weight);
        Ok(groups.expand(&(by_microbes + by_diseases)))
    }
}

impl Lrlshmda {
    /// (I + ηL)⁻¹, where L = I - D^(-1/2) K D^(-1/2).
    ///
    /// The paper has K·pinv(K + ηLK). That is the same on the range of K, which holds the links.
    /// Scaling each group by √count keeps L symmetric, so that a Cholesky factor inverts it.
    fn smoother(&self, side: Side) -> Result<Matrix> {
        let roots: Vec<_> = side.counts.iter().map(|count| count.sqrt()).collect();
        let inverse_roots: Vec<_> = roots.iter().map(|root| root.recip()).collect();
        let mut penalty = side.normalised() * -self.eta;
        scale_rows(&mut penalty, &roots);
        scale_columns(&mut penalty, &inverse_roots);
        (0..roots.len()).for_each(|node| penalty[(node, node)] += self.eta);
        let mut smoother = ridge_inverse(&penalty, 1.0)?;
        scale_rows(&mut smoother, &inverse_roots);
        scale_columns(&mut smoother, &roots);
        Ok(smoother)
    }
}
