//! One similarity among some of a side's nodes, at a cost that does not grow with the others.

use commensal_data::{Dataset, DiseaseId, Links, MicrobeId, Pair};
use serde::{Deserialize, Serialize};

use super::{Fused, Kernel, Profiles, disease_prior, functional, prior_between};
use crate::run::Context;
use crate::{Matrix, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Similarity {
    Fused,
    /// Functional for microbes and semantic for diseases, unless one was supplied.
    Prior,
    Kernel(Kernel),
}

impl Similarity {
    pub fn among_diseases(self, diseases: &[usize], dataset: &Dataset, links: &Links) -> Matrix {
        let between = |a, b| prior_between(dataset, DiseaseId::new(a), DiseaseId::new(b));
        let profiles = Profiles::of_diseases(links).among(diseases);
        match self {
            Self::Kernel(kernel) => profiles.kernel(kernel),
            _ => self.around(table(diseases, between), &profiles),
        }
    }

    pub fn among_microbes(
        self,
        microbes: &[usize],
        dataset: &Dataset,
        links: &Links,
        context: &Context,
    ) -> Result<Matrix> {
        let profiles = Profiles::of_microbes(links).among(microbes);
        let prior = match (self, &dataset.microbe_similarity) {
            (Self::Kernel(kernel), _) => return Ok(profiles.kernel(kernel)),
            (_, Some(given)) => table(microbes, |a, b| given.values[a * given.order + b]),
            (_, None) => {
                let (count, diseases) = (microbes.len(), links.shape().1);
                let cells = diseases as f64 * (diseases + 2 * count) as f64;
                context
                    .admit(&format!("comparing microbes by {diseases} diseases"), 4.0 * cells)?;
                let pairs = microbes.iter().enumerate().flat_map(|(place, &microbe)| {
                    let profile = links.diseases_of(MicrobeId::new(microbe));
                    profile.iter().map(move |disease| Pair::new(place, disease.index()))
                });
                functional(&Links::new(count, diseases, pairs), &disease_prior(dataset))
            }
        };
        Ok(self.around(prior, &profiles))
    }

    fn around(self, prior: Matrix, profiles: &Profiles) -> Matrix {
        if self == Self::Fused { Fused::side(prior, profiles) } else { prior }
    }
}

fn table(nodes: &[usize], between: impl Fn(usize, usize) -> f32) -> Matrix {
    Matrix::from_fn(nodes.len(), nodes.len(), |a, b| between(nodes[a], nodes[b]))
}
