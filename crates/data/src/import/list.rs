//! Where a list has its microbes and its diseases.

use super::Side;
use super::clues::{Profile, SAMPLE, WIDEST, side_of, side_of_all};
use super::columns::{Database, Field, headed};
use super::question::{Part, Question};
use super::values::{direction, link_number};
use crate::error::quoted;
use crate::names::Vocabulary;
use crate::{Result, Row, Table};

/// A header is looked for this far down, below any title rows.
pub const HEADER_ROWS: usize = 20;

pub struct List<'a> {
    pub part: Part<'a>,
    pub header: Option<Row<'a>>,
    /// The number of the first row of data.
    pub first: u32,
    pub database: Option<Database>,
    /// The first of these that is filled names the microbe.
    pub microbe: Vec<usize>,
    pub disease: Diseases<'a>,
}

#[derive(Clone, Copy)]
pub enum Diseases<'a> {
    Column(usize),
    About(&'a str),
}

/// The row with headings for both microbes and diseases.
pub fn header<'a>(table: &'a Table) -> Option<Row<'a>> {
    table.rows().take(HEADER_ROWS).find(|row| {
        let column = |side| row.cells().position(|c| Field::of(c).and_then(Field::side) == side);
        let (Some(disease), Some(microbe)) =
            (column(Some(Side::Disease)), column(Some(Side::Microbe)))
        else {
            return false;
        };
        // A matrix can have "Disease" in its corner and "Bacteria" among its columns.
        let mut below = table.rows().filter(|below| below.number > row.number).peekable();
        let is_matrix = row.width() > 2
            && below.peek().is_some()
            && below.all(|row| matches!(row.number(microbe.max(disease)), Some(0.0 | 1.0)));
        !is_matrix
    })
}

impl<'a> List<'a> {
    pub fn new(part: Part<'a>, vocabulary: &Vocabulary) -> Result<Self> {
        let empty = || part.table.error("it is empty");
        let (header, first) = match header(part.table) {
            Some(header) => (Some(header), header.number + 1),
            None => {
                let profile = Profile::of(part.table, vocabulary).ok_or_else(empty)?;
                let header = has_header(part, &profile, vocabulary)?.then_some(profile.top);
                (header, profile.top.number + u32::from(header.is_some()))
            }
        };
        let database = header.as_ref().and_then(Database::of);
        let disease = Diseases::About("");
        let mut list = Self { part, header, first, database, microbe: Vec::new(), disease };
        let texts = list.texts();
        let given = |side| match part.answer(&column_key(side)) {
            Some(_) => list.answered(side).map(Some).ok_or_else(|| list.ask_column(side, &texts)),
            None => Ok(list.answered(side)),
        };
        let (microbe, disease) = (given(Side::Microbe)?, given(Side::Disease)?);
        if microbe.is_some() && microbe == disease {
            return Err(part
                .table
                .error("one column cannot hold both the microbes and the diseases"));
        }
        // An answer outranks a guess.
        let columns = |side, given: Option<usize>, taken: Option<usize>| {
            let mut columns =
                given.map_or_else(|| list.candidates(side, &texts, vocabulary), |c| vec![c]);
            columns.retain(|&column| Some(column) != taken);
            columns
        };
        let mut microbes = columns(Side::Microbe, microbe, disease);
        let mut diseases = columns(Side::Disease, disease, microbe);
        let about = part.answer("about");
        microbes.retain(|column| diseases != [*column]);
        diseases.retain(|column| microbes != [*column]);

        // Of two columns of names, one tells the other.
        let other = |known: &[usize]| match (known, &texts[..]) {
            (&[known], &[a, b]) if [a, b].contains(&known) && list.is_open(a + b - known) => {
                vec![a + b - known]
            }
            _ => Vec::new(),
        };
        if microbes.is_empty() {
            microbes = if texts.len() == 1 && diseases.is_empty() {
                texts.clone()
            } else {
                other(&diseases)
            };
        } else if diseases.is_empty() && about.is_none() && list.is_bare_pair() {
            diseases = other(&microbes);
        }
        let is_lineage = microbes.iter().all(|&c| matches!(list.field(c), Some(Field::Rank(_))));
        list.disease = match (&diseases[..], about) {
            (&[column], _) => Diseases::Column(column),
            ([], Some(about)) => Diseases::About(about),
            ([], None) if !microbes.is_empty() => return Err(list.ask_about(&texts, &microbes)),
            _ => return Err(list.ask_column(Side::Disease, &texts)),
        };
        if microbes.is_empty() || microbes.len() > 1 && !is_lineage {
            return Err(list.ask_column(Side::Microbe, &texts));
        }
        list.microbe = microbes;
        Ok(list)
    }

    pub fn rows(&self) -> impl Iterator<Item = Row<'a>> + Clone + use<'a> {
        let (first, header) = (self.first, self.header);
        // Joined files repeat their header.
        let is_header = move |row: &Row| header.is_some_and(|top| top.cells().eq(row.cells()));
        self.part.table.rows().filter(move |row| row.number >= first && !is_header(row))
    }

    pub fn field(&self, column: usize) -> Option<Field> {
        Field::of(self.header?.cell(column))
    }

    pub fn column(&self, field: Field) -> Option<usize> {
        let is_name = |column: &usize| {
            self.microbe.contains(column)
                || matches!(self.disease, Diseases::Column(disease) if disease == *column)
        };
        field.column_in(&self.header?).filter(|column| !is_name(column))
    }

    pub fn sample(&self, column: usize) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
        self.rows().take(SAMPLE).map(move |row| row.cell(column)).filter(|cell| !cell.is_empty())
    }

    pub fn width(&self) -> usize {
        self.rows().take(SAMPLE).chain(self.header).map(|row| row.width()).max().unwrap_or(0)
    }

    /// The columns that could hold names.
    fn texts(&self) -> Vec<usize> {
        let is_word = |row: &Row, column| {
            let cell = row.cell(column);
            cell.contains(char::is_alphabetic)
                && link_number(row, column).is_none()
                && direction(cell).is_none()
        };
        let has_words = |&column: &usize| self.rows().take(SAMPLE).any(|row| is_word(&row, column));
        (0..self.width().min(WIDEST)).filter(has_words).collect()
    }

    /// Whether no heading says that the column holds something else than names.
    fn is_open(&self, column: usize) -> bool {
        matches!(self.field(column), None | Some(Field::End))
    }

    fn is_bare_pair(&self) -> bool {
        let is_edge_list = |row: Row| Field::End.column_in(&row).is_some();
        self.header.map_or(self.width() <= 3, is_edge_list)
    }

    /// By heading, or else by the names in them.
    fn candidates(&self, side: Side, texts: &[usize], vocabulary: &Vocabulary) -> Vec<usize> {
        let fields = (0..self.width()).filter_map(|column| Some((column, self.field(column)?)));
        let (mut ranks, named): (Vec<_>, Vec<_>) = fields
            .filter(|(_, field)| field.side() == Some(side))
            .partition(|(_, field)| matches!(field, Field::Rank(_)));
        let named: Vec<_> = named.into_iter().map(|(column, _)| column).collect();
        let holds = |c: &usize| side_of_all(self.sample(*c), vocabulary) == Some(side);
        match named.len() {
            1 => named,
            0 if !ranks.is_empty() => {
                ranks.sort_by_key(
                    |(_, field)| if let Field::Rank(rank) = field { *rank } else { 0 },
                );
                ranks.into_iter().map(|(column, _)| column).collect()
            }
            0 => texts.iter().copied().filter(|&c| self.is_open(c)).filter(holds).collect(),
            _ if named.iter().any(holds) => named.into_iter().filter(holds).collect(),
            _ => named,
        }
    }

    /// The column that the user gave for a side.
    fn answered(&self, side: Side) -> Option<usize> {
        let about = self.part.answer("about").filter(|_| side == Side::Disease);
        let about = about.and_then(|about| self.column_called(about.strip_prefix("column ")?));
        about.or_else(|| self.column_called(self.part.answer(&column_key(side))?))
    }

    fn column_called(&self, answer: &str) -> Option<usize> {
        let number = answer.parse().ok().filter(|number| (1..=self.width()).contains(number));
        number.map(|number: usize| number - 1).or_else(|| headed(&self.header?, answer))
    }

    pub fn place(&self, column: usize) -> String {
        match self.header {
            Some(header) => format!("under {}", quoted(header.cell(column))),
            None => format!("in column {}", column + 1),
        }
    }

    fn example(&self, column: usize) -> String {
        let first = self.sample(column).next().unwrap_or_default();
        format!("{}, such as {}", self.place(column), quoted(first))
    }

    fn ask_column(&self, side: Side, texts: &[usize]) -> crate::Error {
        let all: Vec<_> = (0..self.width().min(50)).collect();
        if all.len() < 2 {
            return self.part.table.error("it needs a column of microbes and a column of diseases");
        }
        let taken = self.answered(side.other());
        let columns = if texts.len() < 2 { &all } else { texts };
        let choice = |&c: &usize| ((c + 1).to_string(), format!("Those {}", self.example(c)));
        let text = format!("Which column holds the {side}s?");
        let choices = columns.iter().filter(|&&c| Some(c) != taken).map(choice).collect();
        self.part.question(&column_key(side), &text, choices).into()
    }

    fn ask_about(&self, texts: &[usize], microbes: &[usize]) -> crate::Error {
        let others = texts.iter().filter(|&c| !microbes.contains(c) && self.field(*c).is_none());
        let choice =
            |&c: &usize| (format!("column {}", c + 1), format!("The diseases {}", self.example(c)));
        let text = "It lists microbes, and no column is known to hold diseases. \
                    Which disease is it about?";
        let question = self.part.question("about", text, others.take(8).map(choice).collect());
        Question { free_text: true, ..question }.into()
    }
}

fn column_key(side: Side) -> String {
    format!("{side}-column")
}

fn has_header(part: Part, profile: &Profile, vocabulary: &Vocabulary) -> Result<bool> {
    let top = profile.top;
    let below = || part.table.rows().filter(|row| row.number > top.number).take(SAMPLE);
    let is_name = |cell: &str| {
        vocabulary.ontology.knows(cell)
            || Field::of(cell).is_none() && side_of(cell, vocabulary).is_some()
    };
    let recurs = |&(c, _): &(usize, _)| below().any(|row| row.cell(c) == top.cell(c));
    let over_numbers =
        |&c: &usize| top.cell(c).contains(char::is_alphabetic) && link_number(&top, c).is_none();
    let is_heading =
        |answer: &str| answer.parse::<usize>().is_err() && headed(&top, answer).is_some();
    let is_answer = |side| part.answer(&column_key(side)).is_some_and(is_heading);
    let evident =
        if top.cells().any(|cell| vocabulary.ontology.knows(cell) && Field::of(cell).is_none()) {
            Some(false)
        } else if top.cells().any(|cell| Field::of(cell).is_some() && cell != "Bacteria")
            || profile.numbers.iter().any(over_numbers)
            || [Side::Microbe, Side::Disease].into_iter().any(is_answer)
        {
            Some(true)
        } else if top.cells().any(is_name)
            || profile.texts.iter().any(recurs)
            || below().next().is_none()
            || profile.numbers.iter().any(|&c| top.number(c).is_some())
        {
            Some(false)
        } else {
            None
        };
    let choices = [("yes", "Yes, headings", true), ("no", "No, it is data", false)];
    part.choose("header", "Does the first row hold headings?", &choices, evident)
}
