//! Reads a list's rows, and leaves out those that are not about a human disease.

use std::collections::HashMap;

use super::FileReport;
use super::columns::{Database, Field, headed};
use super::groups::{Comparison, is_disease};
use super::hits::Hits;
use super::list::{Diseases, List};
use super::records::{Record, Records};
use super::values::{self, Threshold, is_missing};
use super::{Names, Options};
use crate::error::quoted;
use crate::names::Vocabulary;
use crate::{Direction, Result, Row, Study, Table};

/// The cells that describe a row's study and disease, in this order.
const CONTEXT: [Field; 10] = [
    Field::DiseaseId,
    Field::Pmid,
    Field::Doi,
    Field::Publication,
    Field::PublicationSerial,
    Field::Year,
    Field::BodySite,
    Field::Host,
    Field::Cases,
    Field::Controls,
];

/// What the rows with one disease and one context share.
struct Context {
    diseases: Vec<u32>,
    study: u32,
    is_reversed: bool,
}

type Verdict = std::result::Result<Context, &'static str>;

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
        let mut columns = CONTEXT.map(|field| list.column(field));
        if list.database == Some(Database::Disbiome) {
            columns[6] = columns[6].or_else(|| headed(&list.header?, "sample_name"));
        }
        let hits = Hits::of(list)?;
        let (value, direction) = self.value_and_direction(hits.is_some());
        let effect = list.column(Field::Effect);
        let threshold = Threshold::of(list.part);
        let publications = self.publications();
        let mut microbes = Microbes::new(list);
        let mut contexts = HashMap::new();
        let mut report = FileReport::whole(&list.part.title(), self.description(), 0);
        let mut skipped = Vec::new();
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
            let cells = columns.map(|column| column.map_or("", |column| row.cell(column)));
            let verdict = (contexts.entry((disease, cells)))
                .or_insert_with(|| self.context(disease, cells, &publications, records));
            let context = match verdict {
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
            if context.is_reversed {
                direction = direction.map(|direction| match direction {
                    Direction::Raised => Direction::Lowered,
                    Direction::Lowered => Direction::Raised,
                });
            }
            for &disease in &context.diseases {
                let study = context.study;
                let record = |&microbe| Record { microbe, disease, study, direction };
                records.rows.extend(microbes.iter().map(record));
            }
            report.kept += 1;
        }
        if list.database.is_none() {
            records.note_rows(table, &skipped, "skipped, as the microbe or the disease is missing");
        }
        Ok(report)
    }

    /// MicroPhenoDB has a stray header and placeholders among its diseases.
    fn lacks(&self, name: &str) -> bool {
        let is_junk = || ["Null", "Disease", "Not foundthogenic"].contains(&name);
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

    /// Each of Disbiome's publications by its number: how it is cited, and its year.
    fn publications(&self) -> HashMap<&'a str, (&'a str, &'a str)> {
        let sheet = |table: &'a Table| {
            let header = table.rows().next()?;
            let [serial, year] =
                [Field::PublicationSerial, Field::Year].map(|f| f.column_in(&header));
            let (serial, year) = (serial?, year?);
            let cited = [Field::Pmid, Field::Doi].map(|field| field.column_in(&header));
            Some(table.rows().skip(1).map(move |row| {
                let mut cells = cited.into_iter().flatten().map(|column| row.cell(column));
                (row.cell(serial), (cells.find(|c| !is_missing(c)).unwrap_or(""), row.cell(year)))
            }))
        };
        self.sheets.iter().filter_map(sheet).flatten().collect()
    }

    fn context(
        &self,
        disease: &str,
        cells: [&str; CONTEXT.len()],
        publications: &HashMap<&str, (&str, &str)>,
        records: &mut Records,
    ) -> Verdict {
        let [id, pmid, doi, study, serial, year, site, host, cases, controls] =
            cells.map(|cell| if is_missing(cell) { "" } else { cell });
        let comparison = Comparison::of(cases, controls, disease);
        let mut diseases = vec![(disease, id)];
        let is_bugsigdb = self.list.database == Some(Database::BugSigDb);
        // Some names hold a comma, so only the ids can tell that a cell lists several.
        if is_bugsigdb
            && self.options.names == Names::Resolve
            && disease.split(',').count() == id.split(',').count()
        {
            diseases = disease.split(',').zip(id.split(',').map(str::trim)).collect();
        }
        if !self.options.keep_all {
            if !host.is_empty() && !values::is_human(host) {
                return Err("another host than humans");
            }
            diseases.retain(|(name, id)| !is_bugsigdb || is_disease(name, id, self.vocabulary));
            if diseases.is_empty() {
                return Err("the condition is not a disease");
            }
            if comparison == Comparison::Subgroups {
                return Err("not compared with healthy controls");
            }
        }
        let (listed, listed_year) = publications.get(serial).copied().unwrap_or_default();
        let cited = [pmid, listed, doi, study].into_iter().find(|cited| !cited.is_empty());
        let is_reversed = comparison == Comparison::Reversed;
        let (cases, controls) = if is_reversed { (controls, cases) } else { (cases, controls) };
        let text = |text: &str| (!text.is_empty()).then(|| text.to_owned());
        let source = &self.list.part.input.file.name;
        let study = records.study(Study {
            source: source.clone(),
            publication: cited.map(values::publication).or_else(|| {
                let owner = self.list.database.map_or(source.clone(), |known| known.to_string());
                text(serial).map(|serial| format!("{owner} {serial}"))
            }),
            year: year.parse().or(listed_year.parse()).ok(),
            body_site: text(site),
            host: text(if values::is_human(host) { "Homo sapiens" } else { host }),
            cases: text(cases),
            controls: text(controls),
        });
        let diseases = diseases.iter().map(|(name, id)| records.diseases.intern(name, id));
        Ok(Context { diseases: diseases.collect(), study, is_reversed })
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

fn sign(effect: f64) -> Option<Direction> {
    (effect != 0.0).then_some(if effect > 0.0 { Direction::Raised } else { Direction::Lowered })
}

/// Finds the microbes of a row, looking at each distinct cell once.
struct Microbes<'a> {
    taxid: Option<usize>,
    signature: Option<usize>,
    species_and_genus: Option<(usize, usize)>,
    /// Whether names are cut from lineages, and so may be shared by several taxa.
    is_cut: bool,
    first_ids: HashMap<String, &'a str>,
    known: HashMap<[&'a str; 3], u32>,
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
            known: HashMap::new(),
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
