//! Lists of names, which name the links that are given by number or by place.

use std::borrow::Cow;
use std::collections::BTreeMap;

use super::Side;
use super::clues::{Profile, side_named, side_of_all};
use super::columns::{Field, headed};
use super::matrix::{Grid, numbered};
use super::question::Part;
use crate::names::Vocabulary;
use crate::{Result, Row};

pub fn whole(row: &Row, column: usize) -> Option<u32> {
    let number = row.number(column).filter(|n| n.fract() == 0.0 && (0.0..4e9).contains(n));
    number.map(|number| number as u32)
}

/// A column of names, with or without their numbers.
pub struct NameList<'a> {
    pub part: Part<'a>,
    pub side: Option<Side>,
    /// In order of their numbers.
    pub names: Vec<&'a str>,
    numbers: Option<Vec<u32>>,
    /// Names with their Disease Ontology ids.
    pub terms: Vec<(&'a str, &'a str)>,
}

impl<'a> NameList<'a> {
    pub fn read(part: Part<'a>, profile: &Profile<'a>, vocabulary: &Vocabulary) -> Option<Self> {
        let top = profile.top;
        let doid = Field::DiseaseId.column_in(&top);
        let texts: Vec<_> = profile.texts.iter().filter(|text| Some(text.0) != doid).collect();
        let mut list =
            Self { part, side: None, names: Vec::new(), numbers: None, terms: Vec::new() };
        let mut heading = None;
        match (&texts[..], &profile.numbers[..]) {
            // MATLAB's cell arrays may lie on their side.
            (_, []) if part.table.rows().len() == 1 && top.width() > 3 => {
                list.names = top.cells().collect();
            }
            ([(column, _)], [] | [_]) => {
                let number = profile.numbers.first().copied();
                let name = top.cell(*column);
                let has_header = match number {
                    Some(number) => whole(&top, number).is_none() || name == "0",
                    None => {
                        Field::of(name).is_some() && name != "Bacteria"
                            || headed(&top, "name").is_some()
                    }
                };
                heading = Field::of(name).and_then(Field::side).filter(|_| has_header);
                let first = top.number + u32::from(has_header);
                let rows = part.table.rows().filter(|row| row.number >= first);
                let rows = rows.filter(|row| !row.cell(*column).is_empty());
                if let Some(doid) = doid {
                    list.terms =
                        rows.clone().map(|row| (row.name(*column), row.cell(doid))).collect();
                }
                if let Some(number) = number {
                    let named =
                        rows.clone().map(|row| Some((whole(&row, number)?, row.name(*column))));
                    let named: BTreeMap<_, _> = named.collect::<Option<_>>()?;
                    if named.len() < rows.count() {
                        return None;
                    }
                    list.numbers = Some(named.keys().copied().collect());
                    list.names = named.into_values().collect();
                } else {
                    list.names = rows.map(|row| row.name(*column)).collect();
                }
            }
            _ => return None,
        }
        let by_names = || side_of_all(list.names.iter().copied(), vocabulary);
        list.side = heading.or_else(by_names).or(side_named(part.label()));
        Some(list)
    }

    pub fn axis(&self) -> Vec<Cow<'a, str>> {
        self.names.iter().map(|&name| name.into()).collect()
    }

    pub fn name(&self, number: u32, base: u32) -> Option<&'a str> {
        let index = match &self.numbers {
            Some(numbers) => numbers.binary_search(&number).ok()?,
            None => number.checked_sub(base)? as usize,
        };
        self.names.get(index).copied()
    }
}

/// One side's names, in the order in which a similarity without names would have them.
pub struct Axis<'a> {
    pub side: Side,
    pub names: Vec<Cow<'a, str>>,
}

/// What the files beside a nameless one tell about it.
#[derive(Default)]
pub struct Beside<'a> {
    pub lists: Vec<NameList<'a>>,
    /// The sizes of similarities whose side is known.
    pub sizes: Vec<(Side, usize)>,
    pub axes: Vec<Axis<'a>>,
    /// The lists that named something, by index.
    pub used: BTreeMap<usize, Side>,
}

impl<'a> Beside<'a> {
    /// The lists that are not known to be of the other side.
    pub fn of_side(&self, side: Side) -> impl Iterator<Item = (usize, &NameList<'a>)> {
        let lists = self.lists.iter().enumerate();
        lists.filter(move |(i, list)| {
            ![list.side, self.used.get(i).copied()].contains(&Some(side.other()))
        })
    }

    /// How many names each side may have.
    pub fn all_sizes(&self) -> Vec<(Side, usize)> {
        let sizes = self.lists.iter().filter_map(|list| Some((list.side?, list.names.len())));
        sizes.chain(self.sizes.iter().copied()).collect()
    }

    /// Names a matrix, and returns the side in its rows.
    pub fn name(&mut self, grid: &mut Grid<'a>) -> Result<Side> {
        let (rows, columns) = (grid.down.len(), grid.across.len());
        let sizes = self.all_sizes();
        let fits = |s: Side| sizes.contains(&(s, rows)) || sizes.contains(&(s.other(), columns));
        let in_rows = grid.side_in_rows(only(fits))?;
        grid.down = self.names(grid.part, in_rows, rows)?;
        grid.across = self.names(grid.part, in_rows.other(), columns)?;
        Ok(in_rows)
    }

    fn names(&mut self, part: Part, side: Side, count: usize) -> Result<Vec<Cow<'a, str>>> {
        let fitting = self.of_side(side).filter(|(_, list)| list.names.len() == count);
        // A MAT file's own names come before those of other files.
        let best = fitting.min_by_key(|(_, list)| {
            (!std::ptr::eq(list.part.input, part.input), list.side.is_none())
        });
        if let Some((index, list)) = best {
            let names = list.axis();
            self.used.insert(index, side);
            return Ok(names);
        }
        match self.lists.iter().find(|list| list.side == Some(side)) {
            Some(list) => Err(part.table.error(format!(
                "it has {count} {side}s, but {} names {}",
                list.part.table.name,
                list.names.len()
            ))),
            None => Ok(numbered(side, count)),
        }
    }
}

pub fn only(fits: impl Fn(Side) -> bool) -> Option<Side> {
    [Side::Microbe, Side::Disease].into_iter().find(|&side| fits(side) && !fits(side.other()))
}
