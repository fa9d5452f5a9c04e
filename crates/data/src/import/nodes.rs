//! Merges one side's spellings into the dataset's rows or columns, and names those.

use std::collections::{HashMap, HashSet};

use indexmap::{IndexMap, IndexSet};

use super::Names;
use crate::names::{self, Taxon, Term};

/// An entry of a vocabulary.
pub trait Meaning {
    fn id(&self) -> String;
    fn name(&self) -> &str;
    /// What tells it from another of the same name.
    fn qualifier(&self) -> String;
}

impl Meaning for Taxon {
    fn id(&self) -> String {
        self.id.to_string()
    }

    fn name(&self) -> &str {
        &self.name
    }

    fn qualifier(&self) -> String {
        self.rank.to_string()
    }
}

impl Meaning for Term {
    fn id(&self) -> String {
        self.id.clone()
    }

    fn name(&self) -> &str {
        &self.name
    }

    fn qualifier(&self) -> String {
        self.id.clone()
    }
}

/// How one spelling was understood.
pub struct Reading<'a, T> {
    pub typed: &'a str,
    /// The name that it offers its node.
    pub name: String,
    pub meaning: Option<T>,
    pub merging: Merging,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Merging {
    By(Names),
    Never,
}

#[derive(PartialEq, Eq, Hash)]
enum Identity<'a> {
    Id(String),
    Text(String),
    Apart(&'a str),
}

pub struct Node<'a, T> {
    pub name: String,
    pub spellings: IndexSet<&'a str>,
    pub meaning: Option<T>,
}

pub struct Nodes<'a, T> {
    pub nodes: Vec<Node<'a, T>>,
    /// For each reading, its node and its place among that node's spellings.
    pub places: Vec<(usize, u32)>,
}

impl<'a, T: Meaning> Nodes<'a, T> {
    pub fn merge(readings: Vec<Reading<'a, T>>) -> Self {
        let identities = identities(&readings);
        let mut nodes = IndexMap::<_, Node<T>>::new();
        let places = readings.into_iter().zip(identities).map(|(reading, identity)| {
            let Reading { typed, name, meaning, .. } = reading;
            let entry = nodes.entry(identity);
            let index = entry.index();
            let node = entry.or_insert_with(|| Node {
                name: name.clone(),
                spellings: IndexSet::new(),
                meaning: None,
            });
            if meaning.as_ref().is_some_and(|meaning| is_better(&name, &node.name, meaning.name()))
            {
                node.name = name;
            }
            node.meaning = node.meaning.take().or(meaning);
            (index, node.spellings.insert_full(typed).0 as u32)
        });
        let places = places.collect();
        let mut nodes: Vec<_> = nodes.into_values().collect();
        tell_apart(&mut nodes);
        Self { nodes, places }
    }
}

/// Of several spellings, the vocabulary's own makes the best name, and then one capitalised like it.
fn is_better(name: &str, so_far: &str, own: &str) -> bool {
    let has_capital = |name: &str| name.starts_with(char::is_uppercase);
    name == own || has_capital(own) && has_capital(name) && !has_capital(so_far)
}

/// A name that one row gives an id joins that id in rows without one, if it is the only such id.
fn identities<'a, T: Meaning>(readings: &[Reading<'a, T>]) -> Vec<Identity<'a>> {
    let resolved = |reading: &&Reading<T>| reading.merging == Merging::By(Names::Resolve);
    let mut ids = HashMap::<_, Option<String>>::new();
    if readings.iter().filter(resolved).any(|reading| reading.meaning.is_none()) {
        for reading in readings.iter().filter(resolved) {
            if let Some(id) = reading.meaning.as_ref().map(T::id) {
                let claim = ids.entry(names::key(reading.typed)).or_insert(Some(id.clone()));
                claim.take_if(|other| *other != id);
            }
        }
    }
    let identity = |reading: &Reading<'a, T>| match (reading.merging, &reading.meaning) {
        (Merging::Never, _) => Identity::Apart(reading.typed),
        (Merging::By(Names::Literal), _) => Identity::Text(reading.name.clone()),
        (Merging::By(Names::Resolve), Some(meaning)) => Identity::Id(meaning.id()),
        (Merging::By(Names::Resolve), None) => {
            let key = names::key(&reading.name);
            ids.get(&key).cloned().flatten().map_or(Identity::Text(key), Identity::Id)
        }
    };
    readings.iter().map(identity).collect()
}

/// Exported tables are matched by name, so no two nodes may share one.
fn tell_apart<T: Meaning>(nodes: &mut [Node<T>]) {
    let mut taken: HashSet<_> = nodes.iter().map(|node| node.name.clone()).collect();
    if taken.len() == nodes.len() {
        return;
    }
    let mut repeats = HashMap::new();
    for node in nodes {
        let Some(count) = repeats.get_mut(&node.name) else {
            repeats.insert(node.name.clone(), 1_usize);
            continue;
        };
        let mut qualifier = node.meaning.as_ref().map_or("as typed".into(), T::qualifier);
        node.name = loop {
            let name = format!("{} ({qualifier})", node.name);
            if taken.insert(name.clone()) {
                break name;
            }
            *count += 1;
            qualifier = count.to_string();
        };
    }
}
