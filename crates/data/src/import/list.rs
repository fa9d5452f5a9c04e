//! A list of links, one a row.

use super::FileReport;
use super::columns::Field;
use super::matrix::{self, link_value};
use super::records::{Record, Records};
use crate::error::quoted;
use crate::names::Vocabulary;
use crate::{Direction, Result, Row, Study, Table};

/// A header is looked for this far down, below any title rows.
const HEADER_ROWS: usize = 20;

pub struct List<'a> {
    table: &'a Table,
    header: Option<Row<'a>>,
    microbe: usize,
    disease: usize,
}

/// A list has headings for microbe and disease, or else is two columns of names.
pub fn recognise<'a>(table: &'a Table, vocabulary: &Vocabulary) -> Option<List<'a>> {
    let headed = table.rows().take(HEADER_ROWS).find_map(|row| {
        let (microbe, disease) = (Field::Microbe.column_in(&row)?, Field::Disease.column_in(&row)?);
        // A matrix can have "Disease" in its corner and "Bacteria" among its columns.
        let mut below = table.rows().filter(|below| below.number > row.number).peekable();
        let is_matrix = below.peek().is_some()
            && below
                .all(|row| matches!(matrix::value(&row, microbe.max(disease), ""), Ok(0.0 | 1.0)))
            && row.width() > 2;
        (!is_matrix).then_some(List { table, header: Some(row), microbe, disease })
    });
    headed.or_else(|| two_columns(table, vocabulary))
}

fn two_columns<'a>(table: &'a Table, vocabulary: &Vocabulary) -> Option<List<'a>> {
    let pairs = table.rows().filter(|row| row.width() == 2 && row.number(1).is_none());
    if table.rows().any(|row| row.width() > 2) || pairs.clone().count() * 2 <= table.rows().len() {
        return None;
    }
    let diseases_in = |column| {
        pairs.clone().take(200).filter(|row| vocabulary.ontology.knows(row.cell(column))).count()
    };
    let header = pairs.clone().next().filter(|row| {
        let (headings, others): (Vec<_>, _) = row.cells().partition(|c| Field::of(c).is_some());
        !headings.is_empty() && !others.iter().any(|name| vocabulary.ontology.knows(name))
    });
    let named = |field: Field| header.and_then(|row| field.column_in(&row));
    let disease = (named(Field::Disease).or(named(Field::Microbe).map(|column| 1 - column)))
        .unwrap_or_else(|| usize::from(diseases_in(0) <= diseases_in(1)));
    Some(List { table, header, microbe: 1 - disease, disease })
}

impl List<'_> {
    pub fn read(&self, records: &mut Records) -> Result<FileReport> {
        let column = |field: Field| self.header.and_then(|header| field.column_in(&header));
        let [taxid, doid, direction, publication, year, body_site, value] = [
            Field::Taxid,
            Field::DiseaseId,
            Field::Direction,
            Field::Publication,
            Field::Year,
            Field::BodySite,
            Field::Value,
        ]
        .map(column);
        let first = self.header.map_or(0, |header| header.number);
        let (mut rows, mut skipped) = (0, Vec::new());
        // Joined files repeat their header.
        let is_header = |row: &Row| self.header.is_some_and(|top| top.cells().eq(row.cells()));
        for row in self.table.rows().filter(|row| row.number > first && !is_header(row)) {
            rows += 1;
            let cell = |column: Option<usize>| column.map_or("", |column| row.cell(column));
            let text = |column| Some(cell(column).to_owned()).filter(|text| !text.is_empty());
            if row.cell(self.microbe).is_empty() || row.cell(self.disease).is_empty() {
                skipped.push(row.number);
                continue;
            }
            let microbe = records.microbes.intern(row.name(self.microbe), cell(taxid));
            let disease = records.diseases.intern(row.name(self.disease), cell(doid));
            if let (Some(column), Some(header)) = (value, self.header)
                && !link_value(&row, column, header.cell(column))?
            {
                continue;
            }
            let study = records.study(Study {
                source: self.table.name.clone(),
                publication: text(publication),
                year: cell(year).parse().ok(),
                body_site: text(body_site),
            });
            let direction = match cell(direction).to_lowercase().as_str() {
                "raised" | "increased" | "elevated" | "up" => Some(Direction::Raised),
                "lowered" | "decreased" | "reduced" | "down" => Some(Direction::Lowered),
                _ => None,
            };
            records.rows.push(Record { microbe, disease, study, direction });
        }
        records.note_rows(
            self.table,
            &skipped,
            "skipped, as the microbe or the disease is missing",
        );
        Ok(FileReport { name: self.table.name.clone(), read_as: self.description(), rows })
    }

    fn description(&self) -> String {
        let [microbes, diseases] = [self.microbe, self.disease].map(|column| match self.header {
            Some(header) => format!("under {}", quoted(header.cell(column))),
            None => format!("in column {}", column + 1),
        });
        format!("a list of links, microbes {microbes} and diseases {diseases}")
    }
}
