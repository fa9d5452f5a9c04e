//! The microbes of a list's row. Each distinct cell is looked at once.

use std::collections::HashMap;

use foldhash::fast::RandomState;

use super::columns::Field;
use super::list::List;
use super::records::Records;
use super::values::is_missing;
use crate::Row;
use crate::names::has_rank_prefix;

pub struct Microbes<'a> {
    taxid: Option<usize>,
    signature: Option<usize>,
    species_and_genus: Option<(usize, usize)>,
    /// Whether names are cut from lineages, and so may be shared by several taxa.
    is_cut: bool,
    first_ids: HashMap<String, &'a str>,
    known: HashMap<[&'a str; 3], u32, RandomState>,
    found: Vec<u32>,
}

impl<'a> Microbes<'a> {
    pub fn new(list: &List) -> Self {
        let among = |field| list.microbe.iter().copied().find(|&c| list.field(c) == Some(field));
        let signature = among(Field::Signature);
        Self {
            taxid: list.column(signature.map_or(Field::Taxid, |_| Field::SignatureIds)),
            signature,
            species_and_genus: among(Field::SPECIES).zip(among(Field::GENUS)),
            is_cut: signature.is_some() || list.microbe.len() > 1,
            first_ids: HashMap::new(),
            known: HashMap::default(),
            found: Vec::new(),
        }
    }

    pub fn intern(&mut self, row: &Row<'a>, column: usize, records: &mut Records) -> &[u32] {
        self.found.clear();
        let ids = self.taxid.map(|column| row.cell(column)).filter(|id| !is_missing(id));
        let (name, ids) = (row.name(column), ids.unwrap_or_default());
        if self.signature.is_none() {
            let is_epithet = |&(species, _): &(usize, usize)| {
                species == column && name.trim().chars().all(char::is_lowercase)
            };
            let genus = self.species_and_genus.filter(is_epithet).map_or("", |c| row.cell(c.1));
            self.add([genus, name, ids], records);
            return &self.found;
        }
        let names = leaves(name);
        let ids: Vec<_> = ids.split([';', ',']).map(last_rank).collect();
        for (index, name) in names.iter().enumerate() {
            let id = if ids.len() == names.len() { ids[index] } else { "" };
            self.add(["", name, id], records);
        }
        &self.found
    }

    fn add(&mut self, cells: [&'a str; 3], records: &mut Records) {
        let [genus, name, id] = cells;
        let microbe = self.known.entry(cells).or_insert_with(|| {
            let mut name = if genus.is_empty() { name.into() } else { format!("{genus} {name}") };
            if self.is_cut
                && !id.is_empty()
                && *self.first_ids.entry(name.clone()).or_insert(id) != id
            {
                name = format!("{name} (taxid {id})");
            }
            records.microbes.intern(&name, id)
        });
        self.found.push(*microbe);
    }
}

fn last_rank(lineage: &str) -> &str {
    lineage.rsplit('|').next().unwrap_or_default().trim()
}

/// The last name of each lineage. A comma parts two only before a rank's prefix.
fn leaves<'a>(signature: &'a str) -> Vec<&'a str> {
    let leaf = |lineage: &'a str| {
        let last = last_rank(lineage);
        if has_rank_prefix(last) { &last[3..] } else { last }
    };
    let (mut leaves, mut start) = (Vec::new(), 0);
    for (at, _) in signature.match_indices([',', ';']) {
        if has_rank_prefix(&signature[at + 1..]) {
            leaves.push(leaf(&signature[start..at]));
            start = at + 1;
        }
    }
    leaves.push(leaf(&signature[start..]));
    leaves.retain(|leaf| !is_missing(leaf.trim()));
    leaves
}
