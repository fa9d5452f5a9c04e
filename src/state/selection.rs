//! The view, the question, the disease and the microbe that the fragment names. All views share them.

use std::cmp::Reverse;

use commensal_data::{DiseaseId, MicrobeId, Pair};
use strum::{EnumString, IntoStaticStr, VariantArray};

use super::{Loaded, Route};

#[derive(Clone, Copy, Debug, Default, PartialEq, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Tab {
    #[default]
    Predict,
    Explore,
    Evaluate,
    Data,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Ask {
    #[default]
    Disease,
    Microbe,
    Overall,
    New,
    Taxa,
}

impl Route {
    pub fn tab(self) -> Tab {
        self.parse("view")
    }

    pub fn ask(self) -> Ask {
        self.parse("ask")
    }

    /// The ontology term that is ranked for, in place of a loaded disease.
    pub fn term(self) -> Option<String> {
        self.get("term").filter(|_| self.ask() == Ask::New)
    }

    pub fn disease(self, loaded: &Loaded) -> Option<DiseaseId> {
        loaded.dataset.find_disease(&self.term().or_else(|| self.get("disease"))?).ok()
    }

    pub fn microbe(self, loaded: &Loaded) -> Option<MicrobeId> {
        loaded.find_microbe(&self.get("microbe")?)
    }

    /// Where none is named, the one with the most links.
    pub fn disease_or_first(self, loaded: &Loaded) -> DiseaseId {
        let links = &loaded.links;
        let first = || links.diseases().min_by_key(|&d| Reverse(links.microbes_of(d).len()));
        self.disease(loaded).or_else(first).expect("a dataset has a link, and so a disease")
    }

    pub fn microbe_or_first(self, loaded: &Loaded) -> MicrobeId {
        let links = &loaded.links;
        let first = || links.microbes().min_by_key(|&m| Reverse(links.diseases_of(m).len()));
        self.microbe(loaded).or_else(first).expect("a dataset has a link, and so a microbe")
    }

    /// The pair whose reasons or evidence are open.
    pub fn pair(self, loaded: &Loaded) -> Option<Pair> {
        Some(Pair { microbe: self.microbe(loaded)?, disease: self.disease(loaded)? })
    }

    /// A link that opens the pair. One to another disease leaves a new disease's ranking.
    pub fn pair_href(self, loaded: &Loaded, pair: Pair) -> String {
        let mut changes = vec![
            ("microbe", loaded.dataset[pair.microbe].name.as_str()),
            ("disease", &loaded.dataset[pair.disease].name),
        ];
        if self.ask() == Ask::New && self.disease_or_first(loaded) != pair.disease {
            changes.extend([("ask", ""), ("term", "")]);
        }
        self.href(&changes)
    }

    /// Closes the pair, and keeps the side whose ranking is shown.
    pub fn close_pair(self) {
        self.go(&[(if self.ask() == Ask::Microbe { "disease" } else { "microbe" }, "")]);
    }
}
