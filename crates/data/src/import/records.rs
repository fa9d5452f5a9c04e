//! Links as the files give them, before any name is resolved.

use std::collections::HashMap;

use indexmap::IndexSet;

use super::Side;
use crate::{Direction, Study, Table, names};

/// A name exactly as typed, with the id that its row gave it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Typed {
    pub name: String,
    pub id: String,
}

/// The names, and the ids that a file beside them gives, by [`names::key`].
#[derive(Default)]
pub struct Spellings(pub IndexSet<Typed>, pub HashMap<String, String>);

impl Spellings {
    pub fn intern(&mut self, name: &str, id: &str) -> u32 {
        let listed = (id.is_empty() && !self.1.is_empty()).then(|| self.1.get(&names::key(name)));
        let id = listed.flatten().map_or(id, String::as_str);
        self.0.insert_full(Typed { name: name.to_owned(), id: id.to_owned() }).0 as u32
    }
}

/// Indices into the sets of [`Records`].
pub struct Record {
    pub microbe: u32,
    pub disease: u32,
    pub study: u32,
    pub direction: Option<Direction>,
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
}
