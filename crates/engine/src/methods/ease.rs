//! EASE (Steck, 2019): each disease's column of links, regressed on the other columns.

use commensal_compute::ridge_inverse;
use commensal_data::Links;

use super::propagation::{self, propagate};
use super::size::{FLOAT, inverse};
use super::{Description, Kind, Model, OneStage, Parameter, Size, Study};
use crate::run::{Context, Cost, Seed};
use crate::{Matrix, Result, Scores, Training};

const RIDGE: Parameter = Parameter {
    key: "ridge",
    help: "The penalty on large weights. Higher leans more on diseases with many links.",
    default: "100",
    kind: Kind::Real(0.001, 1_000_000.0),
};

pub struct Ease {
    ridge: f64,
}

impl OneStage for Ease {
    const DESCRIPTION: Description = Description {
        name: "ease",
        title: "EASE",
        summary: "Predicts each disease's microbes from those of the other diseases, by linear \
            regression (Steck, 2019).",
        parameters: &[RIDGE],
        studies: &[Study {
            name: "ridge",
            title: "The ridge penalty",
            axes: &[(RIDGE.key, &["1", "3", "10", "30", "100", "300", "1000"])],
        }],
        quick: &[],
    };

    fn new(model: &Model) -> Self {
        Self { ridge: model.get(&RIDGE) }
    }

    fn cost(&self, size: Size) -> Cost {
        steps(size).into_iter().sum()
    }

    async fn score(&self, training: &Training, _: Seed, context: &Context) -> Result<Scores> {
        let [inverting, scoring] = context.split(steps(Size::of(training)));
        inverting.stage("Regressing the diseases", 0, 1);
        let links = &training.links;
        let precision = ridge_inverse(&shared_microbes(links), self.ridge)?;
        Ok(propagate(links, &scoring, &|target, weights| {
            let (target, column) = (target.index(), precision.column(target.index()));
            for (weight, entry) in weights.iter_mut().zip(&column) {
                *weight = -entry / column[target];
            }
            weights[target] = 0.0;
        }))
    }
}

fn steps(size: Size) -> [Cost; 2] {
    [inverse(size.diseases), propagation::cost(size).beside(FLOAT * size.diseases.powi(2))]
}

/// The lower triangle of YᵀY.
fn shared_microbes(links: &Links) -> Matrix {
    let (_, diseases) = links.shape();
    let mut shared = Matrix::zeros(diseases, diseases);
    for profile in links.microbes().map(|microbe| links.diseases_of(microbe)) {
        for (place, column) in profile.iter().enumerate() {
            profile[place..].iter().for_each(|row| shared[(row.index(), column.index())] += 1.0);
        }
    }
    shared
}
