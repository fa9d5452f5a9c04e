//! Reads a list's rows, and leaves out those that are not about a human disease.

use super::clues::{SAMPLE, WIDEST};
use super::columns::{Database, Field};
use super::context::Contexts;
use super::hits::Hits;
use super::list::{Diseases, List};
use super::microbes::Microbes;
use super::records::{Record, Records};
use super::values::{self, Threshold, is_missing, sign};
use super::{FileReport, Options};
use crate::error::quoted;
use crate::names::Vocabulary;
use crate::{Direction, Result, Table};

pub const NO_NAME: &str = "no microbe or no disease";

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
                report.leave_out(NO_NAME);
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
            let reports = context.diseases.len().saturating_mul(microbes.len());
            records.check_room(reports).map_err(|cause| row.error(cause))?;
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
        let width = list.width().min(WIDEST);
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
        let numbers = |column| {
            list.rows().take(SAMPLE).filter_map(move |row| values::link_number(&row, column))
        };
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
