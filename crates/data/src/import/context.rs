//! The study and the diseases of a list's row. Rows repeat both, so each is worked out once.

use std::collections::HashMap;

use foldhash::fast::RandomState;

use super::Names;
use super::columns::{Database, Field, headed};
use super::entries::{Entries, NO_NAME};
use super::groups::{Comparison, is_disease};
use super::records::Records;
use super::values::{self, is_missing};
use crate::{Row, Study, Table};

/// The cells that describe a study, in this order.
const STUDY: [Field; 9] = [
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

type StudyCells<'a> = [&'a str; STUDY.len()];
/// Or why the row is left out.
type Verdict<T> = Result<T, &'static str>;

pub struct Context<'a> {
    pub diseases: &'a [u32],
    pub study: u32,
    pub is_reversed: bool,
}

struct Condition {
    diseases: Vec<u32>,
    is_reversed: bool,
}

pub struct Contexts<'a> {
    entries: &'a Entries<'a>,
    disease_id: Option<usize>,
    columns: [Option<usize>; STUDY.len()],
    publications: HashMap<&'a str, (&'a str, &'a str)>,
    conditions: HashMap<[&'a str; 4], Verdict<Condition>, RandomState>,
    studies: HashMap<(StudyCells<'a>, bool), u32, RandomState>,
}

impl<'a> Contexts<'a> {
    pub fn new(entries: &'a Entries<'a>) -> Self {
        let list = entries.list;
        let column = |field| match (field, list.database) {
            (Field::BodySite, Some(Database::Disbiome)) => {
                list.column(field).or_else(|| headed(&list.header?, "sample_name"))
            }
            _ => list.column(field),
        };
        Self {
            entries,
            disease_id: list.column(Field::DiseaseId),
            columns: STUDY.map(column),
            publications: publications(entries.sheets),
            conditions: HashMap::default(),
            studies: HashMap::default(),
        }
    }

    pub fn of(
        &mut self,
        row: &Row<'a>,
        disease: &'a str,
        records: &mut Records,
    ) -> Verdict<Context<'_>> {
        let cell = |column: Option<usize>| {
            column.map(|column| row.cell(column)).filter(|cell| !is_missing(cell)).unwrap_or("")
        };
        let (entries, cells) = (self.entries, self.columns.map(cell));
        let [.., host, cases, controls] = cells;
        if !entries.options.keep_all && !host.is_empty() && values::host(host) != values::HUMAN {
            return Err("another host than humans");
        }
        let key = [disease, cell(self.disease_id), cases, controls];
        let verdict =
            self.conditions.entry(key).or_insert_with(|| condition(entries, key, records));
        let &Condition { ref diseases, is_reversed } = verdict.as_ref().map_err(|why| *why)?;
        let study = *(self.studies.entry((cells, is_reversed))).or_insert_with(|| {
            records.study(study(entries, cells, is_reversed, &self.publications))
        });
        Ok(Context { diseases, study, is_reversed })
    }
}

fn condition(entries: &Entries, cells: [&str; 4], records: &mut Records) -> Verdict<Condition> {
    let [disease, id, cases, controls] = cells;
    let comparison = Comparison::of(cases, controls, disease);
    let mut diseases = vec![(disease, id)];
    let is_bugsigdb = entries.list.database == Some(Database::BugSigDb);
    // Some names hold a comma, so only the ids can tell that a cell lists several.
    if is_bugsigdb
        && entries.options.names == Names::Resolve
        && disease.split(',').count() == id.split(',').count()
    {
        diseases = disease.split(',').zip(id.split(',').map(str::trim)).collect();
        diseases.retain(|(name, _)| !is_missing(name.trim()));
    }
    if diseases.is_empty() {
        return Err(NO_NAME);
    }
    if !entries.options.keep_all {
        diseases.retain(|(name, id)| !is_bugsigdb || is_disease(name, id, entries.vocabulary));
        if diseases.is_empty() {
            return Err("the condition is not a disease");
        }
        if comparison == Comparison::Subgroups {
            return Err("not compared with healthy controls");
        }
    }
    let diseases = diseases.iter().map(|(name, id)| records.diseases.intern(name, id));
    Ok(Condition { diseases: diseases.collect(), is_reversed: comparison == Comparison::Reversed })
}

fn study(
    entries: &Entries,
    cells: StudyCells,
    is_reversed: bool,
    publications: &HashMap<&str, (&str, &str)>,
) -> Study {
    let [pmid, doi, study, serial, year, site, host, cases, controls] = cells;
    let (listed, listed_year) = publications.get(serial).copied().unwrap_or_default();
    let cited = [pmid, listed, doi, study].into_iter().find(|cited| !cited.is_empty());
    let (cases, controls) = if is_reversed { (controls, cases) } else { (cases, controls) };
    let text = |text: &str| (!text.is_empty()).then(|| text.to_owned());
    let source = &entries.list.part.input.file.name;
    Study {
        source: source.clone(),
        publication: cited.map(values::publication).or_else(|| {
            let owner = entries.list.database.map_or(source.clone(), |known| known.to_string());
            text(serial).map(|serial| format!("{owner} {serial}"))
        }),
        year: year.parse().or(listed_year.parse()).ok(),
        body_site: text(site),
        host: text(values::host(host)),
        cases: text(cases),
        controls: text(controls),
    }
}

/// Each of Disbiome's publications by its number: how it is cited, and its year.
fn publications<'a>(sheets: &'a [Table]) -> HashMap<&'a str, (&'a str, &'a str)> {
    let sheet = |table: &'a Table| {
        let header = table.rows().next()?;
        let [serial, year] = [Field::PublicationSerial, Field::Year].map(|f| f.column_in(&header));
        let (serial, year) = (serial?, year?);
        let cited = [Field::Pmid, Field::Doi].map(|field| field.column_in(&header));
        Some(table.rows().skip(1).map(move |row| {
            let mut cells = cited.into_iter().flatten().map(|column| row.cell(column));
            (row.cell(serial), (cells.find(|c| !is_missing(c)).unwrap_or(""), row.cell(year)))
        }))
    };
    sheets.iter().filter_map(sheet).flatten().collect()
}
