//! Data in which one disease has no links, to rank for it as if nothing were known.

use crate::names::Term;
use crate::{Dataset, Disease, DiseaseId, DiseaseSimilarity, Links};

#[derive(Clone, Debug, PartialEq)]
pub struct NewDisease {
    /// What a method may learn from. Microbes and loaded diseases keep their ids.
    pub dataset: Dataset,
    pub disease: DiseaseId,
    /// The links that the disease had, if any.
    pub hidden: Option<Links>,
}

impl NewDisease {
    /// Hides a loaded disease's links. Those of its synonyms go too, as they would give it away.
    pub fn hiding(loaded: &Dataset, disease: DiseaseId) -> Self {
        let term = |disease: DiseaseId| loaded[disease].term.as_ref().map(|term| &term.id);
        let is_same =
            |other| other == disease || term(other).is_some() && term(other) == term(disease);
        let links = loaded.links();
        let hidden = links.with_pairs(links.pairs().filter(|pair| pair.disease == disease));
        let dataset = loaded.without(|pair| is_same(pair.disease));
        Self { dataset, disease, hidden: Some(hidden).filter(|hidden| !hidden.is_empty()) }
    }

    /// Adds an ontology term. If a loaded disease has that term, hides its links instead.
    pub fn of_term(loaded: &Dataset, term: Term) -> Self {
        let mut terms = loaded.diseases.iter().map(|disease| disease.term.as_ref());
        if let Some(place) = terms.position(|known| known.is_some_and(|known| known.id == term.id))
        {
            return Self::hiding(loaded, DiseaseId::new(place));
        }
        let mut dataset = loaded.clone();
        let disease = dataset.add_disease(term);
        Self { dataset, disease, hidden: None }
    }
}

impl Dataset {
    /// Adds a disease with no links. In a supplied similarity it resembles only itself.
    fn add_disease(&mut self, term: Term) -> DiseaseId {
        if let DiseaseSimilarity::Supplied(supplied) = &mut self.disease_similarity {
            let old = supplied.order;
            let rows = supplied.values.chunks(old).flat_map(|row| row.iter().copied().chain([0.0]));
            supplied.values = rows.chain(vec![0.0; old]).chain([1.0]).collect();
            supplied.order += 1;
        }
        let name = term.name.clone();
        self.diseases.push(Disease { spellings: vec![name.clone()], name, term: Some(term) });
        DiseaseId::new(self.diseases.len() - 1)
    }
}
