//! Supplied similarities that were made from the links, and so would carry held-out ones in.

use commensal_data::{Dataset, DiseaseSimilarity, Links, Supplied};
use serde::{Deserialize, Serialize};

use crate::Training;
use crate::similarity::{Kernel, Profiles};

/// Allows for a file rounded to two decimals.
const ROUNDING: f32 = 0.0051;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct SuppliedKernels {
    pub microbes: Option<Kernel>,
    pub diseases: Option<Kernel>,
    /// The files that match no kernel.
    pub unverified: Vec<String>,
}

impl SuppliedKernels {
    pub fn find(dataset: &Dataset, links: &Links, notes: &mut Vec<String>) -> Self {
        let mut unverified = Vec::new();
        let mut identify = |supplied: &Supplied, profiles: Profiles, linked: Vec<bool>| {
            let is =
                |&kernel: &Kernel| matches(supplied, profiles.kernel(kernel).as_slice(), &linked);
            let (kernel, source) = (Kernel::ALL.into_iter().find(is), &supplied.source);
            notes.push(match kernel {
                Some(kernel) => format!(
                    "{source} is the {kernel} kernel of the loaded links, \
                    so it is recomputed from each fold's training links."
                ),
                None => {
                    format!("{source}: leak-free, if this matrix was not made from these links.")
                }
            });
            unverified.extend(kernel.is_none().then(|| source.clone()));
            kernel
        };
        let microbes = dataset.microbe_similarity.as_ref().and_then(|supplied| {
            let linked = links.microbes().map(|microbe| !links.diseases_of(microbe).is_empty());
            identify(supplied, Profiles::of_microbes(links), linked.collect())
        });
        let diseases = match &dataset.disease_similarity {
            DiseaseSimilarity::Supplied(supplied) => {
                let linked = links.diseases().map(|disease| !links.microbes_of(disease).is_empty());
                identify(supplied, Profiles::of_diseases(links), linked.collect())
            }
            DiseaseSimilarity::Ontology | DiseaseSimilarity::None => None,
        };
        Self { microbes, diseases, unverified }
    }

    pub fn recompute(&self, Training { links, dataset }: &mut Training) {
        if let Some(kernel) = self.microbes
            && let Some(supplied) = &mut dataset.microbe_similarity
        {
            supplied.values = Profiles::of_microbes(links).kernel(kernel).data.into();
        }
        if let Some(kernel) = self.diseases
            && let DiseaseSimilarity::Supplied(supplied) = &mut dataset.disease_similarity
        {
            supplied.values = Profiles::of_diseases(links).kernel(kernel).data.into();
        }
    }
}

/// Programs differ on what an empty profile resembles, and on the diagonal, so neither is compared.
/// A matrix that is 0 everywhere else says nothing about the links.
fn matches(supplied: &Supplied, kernel: &[f32], linked: &[bool]) -> bool {
    let compared = |&cell: &usize| {
        let (row, column) = (cell / supplied.order, cell % supplied.order);
        row != column && linked[row] && linked[column]
    };
    let mut cells = (0..kernel.len()).filter(compared);
    cells.clone().all(|cell| (supplied.values[cell] - kernel[cell]).abs() <= ROUNDING)
        && cells.any(|cell| supplied.values[cell] > 0.0)
}
