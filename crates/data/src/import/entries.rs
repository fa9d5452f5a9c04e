//! Reads a list's rows, and leaves out those that are not about a human disease.

use std::collections::HashMap;

use foldhash::fast::RandomState;

use super::FileReport;
use super::Options;
use super::columns::{Database, Field};
use super::context::Contexts;
use super::hits::Hits;
use super::list::{Diseases, List};
use super::records::{Record, Records};
use super::values::{self, Threshold, is_missing, sign};
use crate::error::quoted;
use crate::names::Vocabulary;
use crate::{Direction, Result, Row, Table};

pub struct Entries<'a> {
    pub list: &'a List<'a>,
    /// The file's other sheets, where Disbiome lists its publications.
    pub sheets: &'a [Table],
    pub options: &'a Options,
    pub vocabulary: &'a Vocabulary,
}

impl<'a> Entries<'a> {
    pub fn read(&self, records: &mut Records) -> Result<FileReport> {
        let list = self.list;
        let table = list.part.table;
        let hits = Hits::of(list)?;
        let (value, direction) = self.value_and_direction(hits.is_some());
        let effect = list.column(Field::Effect);
        let threshold = Threshold::of(list.part);
        let mut microbes = Microbes::new(list);
        let mut contexts = Contexts::new(self);
        let mut report = FileReport::whole(&list.part.title(), self.description(), 0);
        let (mut skipped, mut unclear) = (Vec::new(), Vec::new());
        for row in list.rows() {
            report.rows += 1;
            let disease = match list.disease {
                Diseases::Column(column) => row.name(column),
                Diseases::About(about) => about,
            };
            let microbe = list.microbe.iter().copied().find(|&c| !self.lacks(row.cell(c)));
            let Some(microbe) = microbe.filter(|_| !self.lacks(disease.trim())) else {
                skipped.push(row.number);
                report.leave_out("no microbe or no disease");
                continue;
            };
            let said = direction.map_or("", |column| row.cell(column));
            let mut direction = values::direction(said).or_else(|| sign(row.number(effect?)?));
            let mut reason = (!self.options.keep_all && values::is_absence(said))
                .then_some("the microbe was absent");
            if let Some(hits) = &hits {
                match hits.judge(&row) {
                    Ok(found) => direction = found.or(direction),
                    Err(why) => reason = Some(why),
                }
            }
            if let Some(reason) = reason {
                report.leave_out(reason);
                continue;
            }
            let context = match contexts.of(&row, disease, records) {
                Ok(context) => context,
                Err(reason) => {
                    report.leave_out(reason);
                    continue;
                }
            };
            let microbes = microbes.intern(&row, microbe, records);
            if let Some(column) = value
                && !threshold.is_link(&row, column, list.header.map_or("", |h| h.cell(column)))?
            {
                report.leave_out("marked as no link");
                continue;
            }
            let stated = [said, effect.map_or("", |column| row.cell(column))];
            let is_zero = || effect.and_then(|column| row.number(column)).is_some();
            if direction.is_none() && !stated.into_iter().all(is_missing) && !is_zero() {
                unclear.push(row.number);
            }
            if context.is_reversed {
                direction = direction.map(|direction| match direction {
                    Direction::Raised => Direction::Lowered,
                    Direction::Lowered => Direction::Raised,
                });
            }
            for &disease in context.diseases {
                let study = context.study;
                let record = |&microbe| Record { microbe, disease, study, direction };
                records.rows.extend(microbes.iter().map(record));
            }
            report.kept += 1;
        }
        if list.database.is_none() {
            records.note_rows(table, &skipped, "skipped, as the microbe or the disease is missing");
            records.note_rows(table, &unclear, "kept with no direction, as none was understood");
        }
        Ok(report)
    }

    /// MicroPhenoDB has a stray header and placeholders among its diseases.
    fn lacks(&self, name: &str) -> bool {
        let is_junk = || ["Null", "Disease", "Disease-free", "Not foundthogenic"].contains(&name);
        is_missing(name)
            || self.list.database == Some(Database::MicroPhenoDb)
                && !self.options.keep_all
                && is_junk()
    }

    /// A heading such as "association" stands over either, and so may no heading at all.
    fn value_and_direction(&self, has_hits: bool) -> (Option<usize>, Option<usize>) {
        let list = self.list;
        let width = list.width().min(500);
        let says_direction = |&c: &usize| list.sample(c).any(|x| values::direction(x).is_some());
        let headed = |field| (0..width).filter(move |&c| list.field(c) == Some(field));
        let direction = (headed(Field::Direction).find(says_direction))
            .or(list.column(Field::Direction))
            .or_else(|| {
                let only_directions = |&c: &usize| {
                    says_direction(&c) && list.sample(c).all(|x| values::direction(x).is_some())
                };
                (0..width).filter(|_| list.database.is_none()).find(only_directions)
            });
        let numbers =
            |column| list.rows().take(200).filter_map(move |row| values::link_number(&row, column));
        let value = match list.header {
            // MicroPhenoDB's score weighs the evidence of a row that is a link regardless.
            _ if has_hits || list.database.is_some() => None,
            Some(_) => list.column(Field::Value).filter(|&c| numbers(c).next().is_some()),
            None => Some(2).filter(|&c| {
                width == 3 && numbers(c).next().is_some() && numbers(c).all(|n| n.abs() <= 1.0)
            }),
        };
        (value, direction)
    }

    fn description(&self) -> String {
        let list = self.list;
        let microbes = match list.microbe[..] {
            [column] => list.place(column),
            _ => "by their lowest rank".to_owned(),
        };
        match (list.database, list.disease) {
            (Some(database), _) => format!("an export of {database}"),
            (None, Diseases::Column(column)) => {
                format!("a list of links, microbes {microbes} and diseases {}", list.place(column))
            }
            (None, Diseases::About(about)) => {
                format!("a sheet about {}, microbes {microbes}", quoted(about))
            }
        }
    }
}

/// Finds the microbes of a row, looking at each distinct cell once.
struct Microbes<'a> {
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
    fn new(list: &List) -> Self {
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

    fn intern(&mut self, row: &Row<'a>, column: usize, records: &mut Records) -> &[u32] {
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
    let has_prefix = |text: &str| text.trim_start().get(1..3) == Some("__");
    let leaf = |lineage: &'a str| {
        let last = last_rank(lineage);
        if has_prefix(last) { &last[3..] } else { last }
    };
    let (mut leaves, mut start) = (Vec::new(), 0);
    for (at, _) in signature.match_indices([',', ';']) {
        if has_prefix(&signature[at + 1..]) {
            leaves.push(leaf(&signature[start..at]));
            start = at + 1;
        }
    }
    leaves.push(leaf(&signature[start..]));
    leaves.retain(|leaf| !leaf.is_empty());
    leaves
}
