//! What stays the same whichever links are hidden.

use commensal_data::{Dataset, Direction, DiseaseSimilarity, Pair, Supplied, names};
use indexmap::{IndexMap, IndexSet};

use super::table::Table;
use super::tree::Tree;
use crate::Training;
use crate::evaluation::SuppliedKernels;
use crate::similarity::{disease_prior, semantic};

/// Words are compared by this many letters, so that "periodontal" meets "periodontitis".
const STEM: usize = 5;

pub struct Background<'a> {
    pub tree: Tree,
    /// Likenesses of diseases, with 0 on the diagonal.
    pub priors: Vec<Table>,
    pub microbe_similarity: Option<&'a Supplied>,
    /// Distinct, and sorted by pair.
    pub reports: Vec<Report>,
    pub signatures: Vec<Signature>,
}

/// A microbe's place in a signature.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Report {
    pub pair: Pair,
    pub signature: usize,
}

/// What one study found raised, or lowered, in one disease at one body site.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Signature {
    pub disease: usize,
    pub direction: Option<Direction>,
    pub publication: Option<usize>,
    pub site: Option<usize>,
}

impl<'a> Background<'a> {
    pub fn new(Training { links, dataset }: &'a Training) -> Self {
        let (reports, signatures) = reports(dataset);
        // A supplied kernel of the links would show the network the very links that it must find.
        let kernels = SuppliedKernels::find(dataset, links, &mut Vec::new());
        let mut priors = Vec::new();
        if dataset.disease_similarity != DiseaseSimilarity::None {
            priors.extend([Table(semantic(&dataset.diseases)), wording(dataset)]);
        }
        if let DiseaseSimilarity::Supplied(_) = dataset.disease_similarity
            && kernels.diseases.is_none()
        {
            priors.push(Table(disease_prior(dataset)));
        }
        priors.iter_mut().for_each(|prior| prior.0.fill_diagonal(0.0));
        let microbe_similarity =
            dataset.microbe_similarity.as_ref().filter(|_| kernels.microbes.is_none());
        Self { tree: Tree::new(&dataset.microbes), priors, microbe_similarity, reports, signatures }
    }
}

fn reports(dataset: &Dataset) -> (Vec<Report>, Vec<Signature>) {
    let (mut texts, mut signatures) = (IndexSet::new(), IndexSet::new());
    let mut number = |text: &Option<String>| Some(texts.insert_full(names::key(text.as_ref()?)).0);
    let studies = dataset.studies.iter().map(|study| {
        let sites = study.body_site.as_ref().map(|_| study.sites().join(","));
        (number(&study.publication), number(&sites))
    });
    let studies: Vec<_> = studies.collect();
    let reports = dataset.evidence.iter().map(|evidence| {
        let (publication, site) = studies[evidence.study as usize];
        let (disease, direction) = (evidence.pair.disease.index(), evidence.direction);
        let signature =
            signatures.insert_full(Signature { disease, direction, publication, site }).0;
        Report { pair: evidence.pair, signature }
    });
    let mut reports: Vec<_> = reports.collect();
    reports.sort_unstable();
    reports.dedup();
    (reports, signatures.into_iter().collect())
}

/// The cosine of two diseases' names, in which rare words weigh most. It serves the many names
/// that the ontology lacks.
fn wording(dataset: &Dataset) -> Table {
    let count = dataset.diseases.len();
    let mut stems = IndexMap::<String, IndexSet<usize>>::new();
    for (place, disease) in dataset.diseases.iter().enumerate() {
        for word in names::key(&disease.name).split(|letter: char| !letter.is_alphabetic()) {
            if word.chars().count() > 2 {
                stems.entry(word.chars().take(STEM).collect()).or_default().insert(place);
            }
        }
    }
    let mut shared = Table::zeros(count, count);
    for diseases in stems.values() {
        let weight = (count as f32 / diseases.len() as f32).ln().powi(2);
        for &first in diseases {
            diseases.iter().for_each(|&second| shared.row_mut(first)[second] += weight);
        }
    }
    let length = |disease| shared.get(disease, disease).sqrt().max(1.0);
    Table::from_fn(count, count, |a, b| shared.get(a, b) / (length(a) * length(b)))
}
