//! Finds a dataset's microbes and diseases by what a user, or another dataset, calls them.

use std::collections::HashMap;

use crate::error::quoted;
use crate::{Dataset, DiseaseId, Error, Links, MicrobeId, Pair, Result, names};

impl Dataset {
    /// Finds a disease by its name, by any spelling of it, or by its ontology name or id.
    pub fn find_disease(&self, name: &str) -> Result<DiseaseId> {
        let aliases = self.diseases.iter().map(|disease| (&disease.name, disease.aliases()));
        find("disease", name, aliases).map(DiseaseId::new)
    }

    /// Finds a microbe by its name, by any spelling of it, or by its current scientific name.
    pub fn find_microbe(&self, name: &str) -> Result<MicrobeId> {
        let aliases = self.microbes.iter().map(|microbe| (&microbe.name, microbe.aliases()));
        find("microbe", name, aliases).map(MicrobeId::new)
    }

    /// The pairs of this dataset's nodes that `other` links, matched by id or else by name.
    pub fn links_listed_in(&self, other: &Self) -> Links {
        let identity = |dataset: &Self| -> (Vec<_>, Vec<_>) {
            let microbes = dataset.microbes.iter().map(|microbe| {
                microbe
                    .taxon
                    .as_ref()
                    .map_or_else(|| names::key(&microbe.name), |t| t.id.to_string())
            });
            let diseases = dataset.diseases.iter().map(|disease| {
                disease.term.as_ref().map_or_else(|| names::key(&disease.name), |t| t.id.clone())
            });
            (microbes.collect(), diseases.collect())
        };
        let (own, theirs) = (identity(self), identity(other));
        let (microbes, diseases) = (places(&own.0), places(&own.1));
        let pairs = other.evidence.iter().filter_map(|evidence| {
            let (microbe, disease) = evidence.pair.cell();
            let (rows, columns) =
                (microbes.get(&theirs.0[microbe])?, diseases.get(&theirs.1[disease])?);
            Some(rows.iter().flat_map(move |&row| columns.iter().map(move |&c| Pair::new(row, c))))
        });
        Links::new(self.microbes.len(), self.diseases.len(), pairs.flatten())
    }
}

fn places(keys: &[String]) -> HashMap<&String, Vec<usize>> {
    let mut places = HashMap::<_, Vec<_>>::new();
    keys.iter().enumerate().for_each(|(place, key)| places.entry(key).or_default().push(place));
    places
}

/// The exact name wins, then the name in another case or spacing, then an alias.
fn find<'a, A: Iterator<Item = &'a String>>(
    kind: &str,
    wanted: &str,
    nodes: impl Iterator<Item = (&'a String, A)> + Clone,
) -> Result<usize> {
    let key = names::key(wanted);
    let same = |name: &String| names::key(name) == key;
    let found = (nodes.clone().position(|(name, _)| name == wanted))
        .or_else(|| nodes.clone().position(|(name, _)| same(name)))
        .or_else(|| nodes.clone().position(|(_, mut aliases)| aliases.any(same)));
    found.ok_or_else(|| {
        let near = names::nearest(wanted, nodes.map(|(name, _)| name.as_str()));
        let near: Vec<_> = near.into_iter().map(quoted).collect();
        let hint = match near.is_empty() {
            true => String::new(),
            false => format!("; did you mean {}?", near.join(" or ")),
        };
        Error::new(format!("the data has no {kind} named {}{hint}", quoted(wanted)))
    })
}
