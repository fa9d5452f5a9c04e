//! Links as the files give them, before any name is resolved.

use std::collections::HashMap;

use indexmap::IndexSet;

use super::Side;
use super::question::Part;
use crate::{Direction, Study, Table, names};

/// A name exactly as typed, with the id that its row gave it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Typed {
    pub name: String,
    pub id: String,
}

#[derive(Default)]
pub struct Spellings {
    pub typed: IndexSet<Typed>,
    /// The ids that a list of names gives, by [`names::key`].
    listed: HashMap<String, String>,
}

impl Spellings {
    pub fn list_id(&mut self, name: &str, id: &str) {
        self.listed.insert(names::key(name), id.to_owned());
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.typed.iter().map(|typed| &*typed.name)
    }

    pub fn intern(&mut self, name: &str, id: &str) -> u32 {
        let may_be_listed = id.is_empty() && !self.listed.is_empty();
        let listed = may_be_listed.then(|| self.listed.get(&names::key(name)));
        let id = listed.flatten().map_or(id, String::as_str);
        self.typed.insert_full(Typed { name: name.to_owned(), id: id.to_owned() }).0 as u32
    }
}

/// Indices into the sets of [`Records`].
pub struct Record {
    pub microbe: u32,
    pub disease: u32,
    pub study: u32,
    pub direction: Option<Direction>,
}

impl Record {
    /// A link of which nothing more is said. `first` is the side of its first end.
    pub fn bare(first: Side, (a, b): (u32, u32), study: u32) -> Self {
        let (microbe, disease) = if first == Side::Microbe { (a, b) } else { (b, a) };
        Self { microbe, disease, study, direction: None }
    }
}

#[derive(Default)]
pub struct Records {
    pub microbes: Spellings,
    pub diseases: Spellings,
    pub studies: IndexSet<Study>,
    pub rows: Vec<Record>,
    pub notes: Vec<String>,
}

impl Records {
    /// A row of BugSigDB can stand for far more reports than it has bytes.
    pub fn check_room(&self, more: usize) -> Result<(), String> {
        const MOST: usize = 10_000_000;
        (self.rows.len().saturating_add(more) <= MOST)
            .ok_or_else(|| format!("it makes more than the limit of {MOST} reports"))
    }

    /// Tells the user what became of some odd rows, if there were any.
    pub fn note_rows(&mut self, table: &Table, numbers: &[u32], what: &str) {
        let rows = match numbers {
            [] => return,
            [only] => format!("row {only}"),
            [first, rest @ ..] => format!("row {first} and {} more", rest.len()),
        };
        self.notes.push(format!("{}, {rows}: {what}.", table.name));
    }

    pub fn side(&mut self, side: Side) -> &mut Spellings {
        if side == Side::Microbe { &mut self.microbes } else { &mut self.diseases }
    }

    pub fn study(&mut self, study: Study) -> u32 {
        self.studies.insert_full(study).0 as u32
    }

    /// For a table that says nothing of its studies.
    pub fn study_of_file(&mut self, part: Part) -> u32 {
        self.study(Study { source: part.input.file.name.clone(), ..Study::default() })
    }
}
