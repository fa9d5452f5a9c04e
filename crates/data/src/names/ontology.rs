//! The Disease Ontology: names, synonyms, cross-references and is-a edges.

use std::collections::HashMap;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::{asset_rows, asset_text, items, key};
use crate::Result;

const ASSET: &str = "the Disease Ontology";

/// A term with all that a method needs of it, so that a dataset outlives the ontology's version.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Term {
    /// Such as `DOID:8778`.
    pub id: String,
    pub name: String,
    /// Ids with the fewest is-a steps to each, nearest first. The term itself is at 0.
    pub ancestors: Vec<(String, u8)>,
}

struct Entry {
    name: String,
    parents: Vec<String>,
}

pub struct Ontology {
    entries: IndexMap<String, Entry>,
    /// `None` where several terms have an equal claim to the key.
    by_key: HashMap<String, Option<usize>>,
}

impl Ontology {
    pub fn read(bytes: &[u8]) -> Result<Self> {
        let text = asset_text(ASSET, bytes)?;
        let mut entries = IndexMap::new();
        let (mut names, mut by_key) = (Vec::new(), HashMap::new());
        let columns = ["id", "name", "parents", "synonyms", "xrefs"];
        for [id, name, parents, synonyms, xrefs] in asset_rows(ASSET, &text, columns)? {
            let (id, index) = (format!("DOID:{id}"), entries.len());
            names.extend([&id, name].map(|name| (disease_key(name), Some(index))));
            for alias in items(synonyms).chain(items(xrefs)) {
                let claim = by_key.entry(disease_key(alias)).or_insert(Some(index));
                claim.take_if(|other| *other != index);
            }
            let parents = items(parents).map(|parent| format!("DOID:{parent}")).collect();
            entries.insert(id, Entry { name: name.to_owned(), parents });
        }
        // A term's own name and id outrank another term's synonym.
        by_key.extend(names);
        Ok(Self { entries, by_key })
    }

    /// By name, synonym, DOID or cross-reference. Near misses are not found.
    pub fn find(&self, name: &str) -> Option<Term> {
        self.index_of(name).map(|index| self.term(index))
    }

    pub fn knows(&self, name: &str) -> bool {
        self.index_of(name).is_some()
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.entries.values().map(|entry| entry.name.as_str())
    }

    fn index_of(&self, name: &str) -> Option<usize> {
        *self.by_key.get(&disease_key(name))?
    }

    fn term(&self, index: usize) -> Term {
        let (id, entry) = self.entries.get_index(index).expect("keys point at entries");
        let mut steps = IndexMap::from([(id, 0_u8)]);
        let mut next = 0;
        while let Some((&child, &distance)) = steps.get_index(next) {
            for parent in self.entries.get(child).iter().flat_map(|entry| &entry.parents) {
                steps.entry(parent).or_insert(distance.saturating_add(1));
            }
            next += 1;
        }
        let ancestors = steps.into_iter().map(|(id, distance)| (id.clone(), distance)).collect();
        Term { id: id.clone(), name: entry.name.clone(), ancestors }
    }
}

/// Also without possessives and punctuation: "Crohn's disease" is "Crohn disease".
fn disease_key(name: &str) -> String {
    let spaced = format!("{} ", key(name)).replace("'s ", " ");
    key(&spaced.replace(['-', ',', ':'], " "))
}
