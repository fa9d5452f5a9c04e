//! The Disease Ontology: names, synonyms, cross-references and is-a edges.

use std::collections::HashMap;
use std::sync::OnceLock;

use indexmap::{IndexMap, IndexSet};
use serde::{Deserialize, Serialize};

use super::suggest::{Closest, Letters};
use super::{LONGEST_NAME, asset_rows, asset_text, items, key};
use crate::Result;

const ASSET: &str = "the Disease Ontology";
/// Terms too wide to suggest.
const GENERAL: [&str; 2] = ["disease", "syndrome"];
/// Words of up to so many letters may be acronyms, in which every letter counts.
const SHORT: usize = 5;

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
    /// Joined by `|`.
    synonyms: String,
}

pub struct Ontology {
    entries: IndexMap<String, Entry>,
    /// `None` where several terms have an equal claim to the key.
    by_key: HashMap<String, Option<usize>>,
    /// Every name and synonym with its term, gathered for the first suggestion.
    spellings: OnceLock<Vec<(String, Letters, usize)>>,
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
            entries.insert(
                id,
                Entry { name: name.to_owned(), parents, synonyms: synonyms.to_owned() },
            );
        }
        // A term's own name and id outrank another term's synonym.
        by_key.extend(names);
        Ok(Self { entries, by_key, spellings: OnceLock::new() })
    }

    /// By name, synonym, DOID or cross-reference. Near misses are not found.
    pub fn find(&self, name: &str) -> Option<Term> {
        self.index_of(name).map(|index| self.term(index))
    }

    pub fn knows(&self, name: &str) -> bool {
        self.index_of(name).is_some()
    }

    /// Up to three names of the terms that a name which is not found may mean.
    pub fn suggest(&self, name: &str) -> Vec<String> {
        if name.len() > LONGEST_NAME {
            return Vec::new();
        }
        let mut closest = Closest::to(name);
        for (spelling, letters, index) in self.spellings.get_or_init(|| self.all_spellings()) {
            closest.offer_counted(spelling, letters, *index);
        }
        // "Severe asthma" and "asthma in children" suggest asthma.
        let key = disease_key(name);
        let gaps = || key.match_indices(' ').map(|(gap, _)| gap);
        let parts = gaps().map(|gap| &key[gap + 1..]).chain(gaps().map(|gap| &key[..gap]));
        let known = parts.filter(|part| !GENERAL.contains(part));
        let known = known.filter_map(|part| Some((part.len(), (*self.by_key.get(part)?)?)));
        let wider = known.max().map(|(_, index)| index);
        closest.finish(wider).into_iter().map(|index| self.entries[index].name.clone()).collect()
    }

    /// Up to ten terms: the one of that name, those with every word in their name or a synonym,
    /// the shortest first, and then those spelt almost like it.
    pub fn search(&self, query: &str) -> Vec<Term> {
        const MOST: usize = 10;
        let wanted = disease_key(query);
        if wanted.is_empty() {
            return Vec::new();
        }
        let fits = |name: &str| {
            let key = disease_key(name);
            wanted.split(' ').all(|start| key.split(' ').any(|word| word.starts_with(start)))
        };
        let containing = self.entries.values().enumerate().filter_map(|(index, entry)| {
            let by_name = fits(&entry.name);
            (by_name || items(&entry.synonyms).any(fits)).then_some((
                !by_name,
                entry.name.len(),
                index,
            ))
        });
        let mut containing: Vec<_> = containing.collect();
        containing.sort_unstable();
        let mut found = IndexSet::<usize>::from_iter(self.index_of(query));
        found.extend(containing.into_iter().map(|(.., index)| index));
        found.extend(self.suggest(query).iter().filter_map(|name| self.index_of(name)));
        found.into_iter().take(MOST).map(|index| self.term(index)).collect()
    }

    fn all_spellings(&self) -> Vec<(String, Letters, usize)> {
        let spellings = self.entries.values().enumerate().flat_map(|(index, entry)| {
            let names = items(&entry.name).chain(items(&entry.synonyms));
            names.map(move |name| (name.to_owned(), Letters::of(name), index))
        });
        spellings.collect()
    }

    fn index_of(&self, name: &str) -> Option<usize> {
        let exact = |name: &str| self.by_key.get(&disease_key(name)).copied();
        exact(name).or_else(|| exact(&reworded(name)?))?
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

/// Also without possessives, plurals, punctuation, British spellings and Roman types: "Crohn's
/// disease" is "Crohn disease", and "coeliac disease" is "celiac disease".
fn disease_key(name: &str) -> String {
    let plain = key(name);
    let mut key = String::with_capacity(plain.len());
    for word in plain.split([' ', '-', '–', ',', ':']).filter(|word| !word.is_empty()) {
        let word = match word.trim_end_matches("'s").trim_end_matches('\'') {
            "i" if key.ends_with("type") => "1",
            "ii" if key.ends_with("type") => "2",
            "tumour" | "tumours" => "tumor",
            "disease" | "diseases" if key.ends_with(" infectious") => {
                key.truncate(key.len() - " infectious".len());
                "infection"
            }
            word if word.len() > SHORT && !["ss", "is", "us"].iter().any(|e| word.ends_with(e)) => {
                word.strip_suffix('s').unwrap_or(word)
            }
            word => word,
        };
        if !key.is_empty() {
            key.push(' ');
        }
        for letter in word.chars() {
            if letter == 'e' && word.len() > SHORT && key.ends_with(['a', 'o']) {
                key.pop();
            }
            key.push(letter);
        }
    }
    key
}

/// From "Irritable bowel syndrome (IBS)", MeSH's "Colitis, Ulcerative" or a term's web address.
fn reworded(name: &str) -> Option<String> {
    let name = name.trim();
    if name.starts_with("http") {
        return name.rsplit('/').next().map(str::to_owned);
    }
    if let Some((words, acronym)) = name.strip_suffix(')').and_then(|rest| rest.rsplit_once('(')) {
        // Other text in brackets, such as "(IBS-D)" or "(severe)", may name a subtype.
        let mut letters = words.chars().map(|letter| letter.to_ascii_uppercase());
        let abbreviates = acronym.chars().all(|initial| letters.any(|letter| letter == initial));
        return abbreviates.then(|| words.to_owned());
    }
    name.split_once(", ").map(|(noun, qualifier)| format!("{qualifier} {noun}"))
}
