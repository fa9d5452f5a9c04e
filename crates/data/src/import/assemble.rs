//! Resolves the records' names, and merges the spellings of each microbe and disease.

use indexmap::{IndexMap, IndexSet};

use super::records::{Records, Spellings, Typed};
use super::{Names, check_pairs};
use crate::names::{self, Vocabulary};
use crate::{Dataset, Disease, Error, Evidence, Microbe, Pair, Result};

pub fn dataset(records: Records, names: Names, vocabulary: &Vocabulary) -> Result<Dataset> {
    let microbes = Nodes::merge(&records.microbes, names, |typed| {
        let taxon = vocabulary.taxonomy.by_id(typed.id.parse().ok()?)?;
        Some((taxon.id.to_string(), taxon))
    });
    let diseases = Nodes::merge(&records.diseases, names, |typed| {
        let term =
            [&typed.id, &typed.name].into_iter().find_map(|n| vocabulary.ontology.find(n))?;
        Some((term.id.clone(), term))
    });
    check_pairs((microbes.nodes.len(), "microbes"), (diseases.nodes.len(), "diseases"))
        .map_err(Error::new)?;
    let evidence = records.rows.iter().map(|record| {
        let microbe = microbes.places[record.microbe as usize];
        let disease = diseases.places[record.disease as usize];
        Evidence {
            pair: Pair::new(microbe.0, disease.0),
            direction: record.direction,
            study: record.study,
            spellings: (microbe.1, disease.1),
        }
    });
    Ok(Dataset {
        evidence: evidence.collect(),
        microbes: microbes.finish(|name, spellings, taxon| Microbe { name, spellings, taxon }),
        diseases: diseases.finish(|name, spellings, term| Disease { name, spellings, term }),
        studies: records.studies.into_iter().collect(),
        ..Dataset::default()
    })
}

#[derive(PartialEq, Eq, Hash)]
enum Identity {
    Id(String),
    Text(String),
}

struct Node<T> {
    spellings: IndexSet<String>,
    meaning: Option<T>,
}

/// One side's rows or columns.
struct Nodes<T> {
    names: Names,
    nodes: IndexMap<Identity, Node<T>>,
    /// For each typed name, its node and its place among that node's spellings.
    places: Vec<(usize, u32)>,
}

impl<T> Nodes<T> {
    fn merge(
        typed: &Spellings,
        names: Names,
        resolve: impl Fn(&Typed) -> Option<(String, T)>,
    ) -> Self {
        let mut nodes = IndexMap::<_, Node<T>>::new();
        let places = typed.0.iter().map(|typed| {
            let (id, meaning) = resolve(typed).unzip();
            let identity = match (names, id) {
                (Names::Literal, _) => Identity::Text(typed.name.clone()),
                (Names::Resolve, Some(id)) => Identity::Id(id),
                (Names::Resolve, None) => Identity::Text(names::key(&typed.name)),
            };
            let entry = nodes.entry(identity);
            let index = entry.index();
            let node = entry.or_insert(Node { spellings: IndexSet::new(), meaning });
            (index, node.spellings.insert_full(typed.name.clone()).0 as u32)
        });
        let places = places.collect();
        Self { names, nodes, places }
    }

    fn finish<N>(self, node: impl Fn(String, Vec<String>, Option<T>) -> N) -> Vec<N> {
        let named = self.nodes.into_values().map(|Node { spellings, meaning }| {
            let name = match self.names {
                Names::Literal => spellings[0].clone(),
                Names::Resolve => names::tidy(&spellings[0]),
            };
            node(name, spellings.into_iter().collect(), meaning)
        });
        named.collect()
    }
}
