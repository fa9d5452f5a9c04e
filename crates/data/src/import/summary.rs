//! The counts by which a user can tell that their data was understood.

use serde::Serialize;

use crate::{Dataset, DiseaseSimilarity};

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Summary {
    pub microbes: usize,
    pub diseases: usize,
    pub links: usize,
    pub evidence_rows: usize,
    pub microbes_in_taxonomy: usize,
    pub diseases_in_ontology: usize,
    pub disease_similarity: String,
    pub microbe_similarity: String,
}

impl Summary {
    pub fn of(dataset: &Dataset) -> Self {
        Self {
            microbes: dataset.microbes.len(),
            diseases: dataset.diseases.len(),
            links: dataset.links().len(),
            evidence_rows: dataset.evidence.len(),
            microbes_in_taxonomy: dataset.microbes.iter().filter(|m| m.taxon.is_some()).count(),
            diseases_in_ontology: dataset.diseases.iter().filter(|d| d.term.is_some()).count(),
            disease_similarity: match &dataset.disease_similarity {
                DiseaseSimilarity::Ontology => "Disease Ontology".into(),
                DiseaseSimilarity::None => "none".into(),
                DiseaseSimilarity::Supplied(supplied) => supplied.source.clone(),
            },
            microbe_similarity: (dataset.microbe_similarity.as_ref())
                .map_or("from their diseases".into(), |supplied| supplied.source.clone()),
        }
    }

    /// Headings and values, for reading.
    pub fn facts(&self) -> [(&'static str, String); 5] {
        let of = |all, found, place| format!("{all} ({found} found in {place})");
        [
            ("Microbes", of(self.microbes, self.microbes_in_taxonomy, "the NCBI taxonomy")),
            ("Diseases", of(self.diseases, self.diseases_in_ontology, "the Disease Ontology")),
            ("Links", format!("{} (from {} reports)", self.links, self.evidence_rows)),
            ("Disease similarity", self.disease_similarity.clone()),
            ("Microbe similarity", self.microbe_similarity.clone()),
        ]
    }
}
