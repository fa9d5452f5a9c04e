//! EASE (Steck, 2019): each disease's column of links, regressed on the other columns.

use commensal_compute::ridge_inverse;
use commensal_data::Links;

use super::propagation::propagate;
use super::{Description, Examples, Kind, Method, Model, Parameter, Prepared, Study};
use crate::run::{Context, Seed};
use crate::{Error, Matrix, Result, Scores, Training};

/// The inverse then takes 600 MB, which a browser's worker can still allocate.
const MOST_DISEASES: usize = 5_000;

const RIDGE: Parameter = Parameter {
    key: "ridge",
    help: "The penalty on large weights. Higher leans more on diseases with many links.",
    default: "100",
    kind: Kind::Real(0.001, 1_000_000.0),
};

pub struct Ease {
    ridge: f64,
}

impl Method for Ease {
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

    type Features = ();

    fn new(model: &Model) -> Self {
        Self { ridge: model.get(&RIDGE) }
    }

    async fn prepare(&self, _: &Training, _: Seed, _: &Context) -> Result<Prepared<()>> {
        Ok(().into())
    }

    async fn score(&self, (): (), examples: Examples<'_>, _: Seed, _: &Context) -> Result<Scores> {
        let links = &examples.training.links;
        let precision = ridge_inverse(&shared_microbes(links)?, self.ridge)?;
        Ok(propagate(links, &|target, weights| {
            let (target, column) = (target.index(), precision.column(target.index()));
            for (weight, entry) in weights.iter_mut().zip(&column) {
                *weight = -entry / column[target];
            }
            weights[target] = 0.0;
        }))
    }
}

/// The lower triangle of YᵀY.
fn shared_microbes(links: &Links) -> Result<Matrix> {
    let (_, diseases) = links.shape();
    if diseases > MOST_DISEASES {
        let cause = format!("ease takes at most {MOST_DISEASES} diseases, not {diseases}");
        return Err(Error::Refused(cause));
    }
    let mut shared = Matrix::zeros(diseases, diseases);
    for profile in links.microbes().map(|microbe| links.diseases_of(microbe)) {
        for (place, column) in profile.iter().enumerate() {
            profile[place..].iter().for_each(|row| shared[(row.index(), column.index())] += 1.0);
        }
    }
    Ok(shared)
}
