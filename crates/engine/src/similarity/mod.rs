//! The papers' eight similarities, four a side, and their fusion.

mod functional;
mod profile;
mod semantic;
mod shown;

use commensal_data::{Dataset, DiseaseId, DiseaseSimilarity, Supplied};
use serde::{Deserialize, Serialize};

pub use self::functional::functional;
pub use self::profile::{Kernel, Profiles};
pub(crate) use self::semantic::semantic;
pub use self::shown::Similarity;
use crate::{Digest, Matrix, Training};

/// SM and SD: on each side, the mean of the prior similarity and the three profile kernels.
#[derive(Serialize, Deserialize)]
pub struct Fused {
    pub microbes: Matrix,
    pub diseases: Matrix,
    /// Microbes with the same number can trade places in `microbes`, and it would not change.
    pub twins: Vec<u32>,
}

impl Fused {
    pub fn new(training: &Training) -> Self {
        let Self { microbes, diseases, twins } = Self::priors(training);
        let microbes = Self::side(microbes, &Profiles::of_microbes(&training.links));
        let diseases = Self::side(diseases, &Profiles::of_diseases(&training.links));
        Self { microbes, diseases, twins }
    }

    /// FS and DS, before any kernel is mixed in.
    pub(crate) fn priors(training: &Training) -> Self {
        let Training { links, dataset } = training;
        let diseases = disease_prior(dataset);
        let supplied = dataset.microbe_similarity.as_ref();
        let microbes = supplied.map_or_else(|| functional(links, &diseases), matrix);
        let mut sources = indexmap::IndexSet::new();
        let twins = links.microbes().map(|microbe| {
            let row =
                supplied.map(|s| Digest::of(&&s.values[microbe.index() * s.order..][..s.order]));
            sources.insert_full((links.diseases_of(microbe), row)).0 as u32
        });
        let twins = twins.collect();
        Self { microbes, diseases, twins }
    }

    pub(crate) fn side(mut prior: Matrix, profiles: &Profiles) -> Matrix {
        profiles.add_kernels(&Kernel::ALL, &mut prior);
        prior * 0.25
    }
}

/// DS: what is known of the diseases' likeness without looking at any link.
pub fn disease_prior(dataset: &Dataset) -> Matrix {
    let diseases = &dataset.diseases;
    match &dataset.disease_similarity {
        DiseaseSimilarity::Ontology => semantic(diseases),
        DiseaseSimilarity::None => Matrix::identity(diseases.len(), diseases.len()),
        DiseaseSimilarity::Supplied(supplied) => matrix(supplied),
    }
}

/// One entry of [`disease_prior`], without the matrix.
pub fn prior_between(dataset: &Dataset, a: DiseaseId, b: DiseaseId) -> f32 {
    match (&dataset.disease_similarity, &dataset[a].term, &dataset[b].term) {
        (DiseaseSimilarity::Supplied(supplied), ..) => {
            supplied.values[a.index() * supplied.order + b.index()]
        }
        _ if a == b => 1.0,
        (DiseaseSimilarity::Ontology, Some(a), Some(b)) => semantic::between(a, b),
        _ => 0.0,
    }
}

fn matrix(supplied: &Supplied) -> Matrix {
    Matrix::from_column_slice(supplied.order, supplied.order, &supplied.values)
}
