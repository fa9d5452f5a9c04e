//! Links by number or by place, and the lists that name them.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use super::clues::{Profile, side_named, side_of_all};
use super::columns::{Field, headed};
use super::matrix::{Grid, numbered};
use super::question::Part;
use super::records::{Record, Records};
use super::values::Threshold;
use super::{FileReport, Side};
use crate::names::Vocabulary;
use crate::{Result, Row, Study};

fn whole(row: &Row, column: usize) -> Option<u32> {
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

    fn name(&self, number: u32, base: u32) -> Option<&'a str> {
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
    fn of_side(&self, side: Side) -> impl Iterator<Item = (usize, &NameList<'a>)> {
        self.lists.iter().enumerate().filter(move |(_, list)| list.side != Some(side.other()))
    }

    /// Names a matrix, and returns the side in its rows.
    pub fn name(&mut self, grid: &mut Grid<'a>) -> Result<Side> {
        let (rows, columns) = (grid.down.len(), grid.across.len());
        let sizes = self.lists.iter().filter_map(|list| Some((list.side?, list.names.len())));
        let sizes: Vec<_> = sizes.chain(self.sizes.iter().copied()).collect();
        let fits = |s: Side| sizes.contains(&(s, rows)) || sizes.contains(&(s.other(), columns));
        let in_rows = grid.side_in_rows(only(fits))?;
        grid.down = self.names(grid.part, in_rows, rows)?;
        grid.across = self.names(grid.part, in_rows.other(), columns)?;
        Ok(in_rows)
    }

    fn names(&mut self, part: Part, side: Side, count: usize) -> Result<Vec<Cow<'a, str>>> {
        let is_free = |index| self.used.get(&index) != Some(&side.other());
        let fitting =
            self.of_side(side).filter(|(i, list)| list.names.len() == count && is_free(*i));
        // A MAT file's own names come before those of other files.
        let best = fitting.min_by_key(|(_, list)| {
            (!std::ptr::eq(list.part.input, part.input), list.side.is_none())
        });
        if let Some((index, list)) = best {
            let names = list.names.iter().map(|&name| name.into()).collect();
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

fn only(fits: impl Fn(Side) -> bool) -> Option<Side> {
    [Side::Microbe, Side::Disease].into_iter().find(|&side| fits(side) && !fits(side.other()))
}

/// Rows of two numbers, and perhaps a value.
pub struct Numbered<'a> {
    part: Part<'a>,
    header: Option<Row<'a>>,
    rows: Vec<([u32; 2], Row<'a>)>,
}

impl<'a> Numbered<'a> {
    pub fn read(part: Part<'a>, profile: &Profile<'a>) -> Option<Self> {
        let top = profile.top;
        if !profile.texts.is_empty() || !(2..=3).contains(&profile.numbers.len()) {
            return None;
        }
        let header = top.number(0).is_none().then_some(top);
        let first = top.number + u32::from(header.is_some());
        let rows = part.table.rows().filter(|row| row.number >= first);
        let rows = rows.map(|row| Some(([whole(&row, 0)?, whole(&row, 1)?], row)));
        let rows: Vec<_> = rows.collect::<Option<_>>()?;
        let is_list =
            !top.cell(0).is_empty() && rows.iter().any(|(ends, _)| ends[0].max(ends[1]) > 1);
        is_list.then_some(Self { part, header, rows })
    }

    pub fn record(&self, beside: &mut Beside<'a>, records: &mut Records) -> Result<FileReport> {
        let numbers: [BTreeSet<u32>; 2] =
            [0, 1].map(|column| self.rows.iter().map(|(ends, _)| ends[column]).collect());
        let base = u32::from(!numbers.iter().any(|numbers| numbers.contains(&0)));
        let first = self.side_of_first_column(&numbers, base, beside)?;
        let mut places = [BTreeMap::new(), BTreeMap::new()];
        for (column, side) in [first, first.other()].into_iter().enumerate() {
            let own =
                beside.of_side(side).filter(|(i, _)| beside.used.get(i) != Some(&side.other()));
            let lacks = |list: &NameList| {
                numbers[column].iter().copied().find(|&number| list.name(number, base).is_none())
            };
            let rank =
                |list: &NameList| (list.side.is_none(), lacks(list).is_some(), list.names.len());
            let list = own.min_by_key(|(_, list)| rank(list));
            let names: Vec<Cow<str>> = match list {
                Some((_, list)) => list.names.iter().map(|&name| name.into()).collect(),
                None => numbers[column].iter().map(|n| format!("{side} {n}").into()).collect(),
            };
            let interned: Vec<_> = names.iter().map(|n| records.side(side).intern(n, "")).collect();
            places[column] = numbers[column].iter().copied().zip(interned).collect();
            if let Some((index, list)) = list {
                for &number in &numbers[column] {
                    let name = list.name(number, base).ok_or_else(|| {
                        let list = &list.part.table.name;
                        self.part.table.error(format!("{list} has no {side} number {number}"))
                    })?;
                    places[column].insert(number, records.side(side).intern(name, ""));
                }
                beside.used.insert(index, side);
            }
            beside.axes.push(Axis { side, names });
        }

        let source = self.part.input.file.name.clone();
        let study = records.study(Study { source, ..Study::default() });
        let read_as = format!("numbered links, {first}s in column 1");
        let mut report = FileReport::whole(&self.part.title(), read_as, self.rows.len());
        let threshold = Threshold::of(self.part);
        for (ends, row) in &self.rows {
            if row.width() > 2 && !threshold.is_link(row, 2, "column 3")? {
                report.kept -= 1;
                report.leave_out("marked as no link");
                continue;
            }
            let [a, b] = [0, 1].map(|column| places[column][&ends[column]]);
            let (microbe, disease) = if first == Side::Microbe { (a, b) } else { (b, a) };
            records.rows.push(Record { microbe, disease, study, direction: None });
        }
        Ok(report)
    }

    fn side_of_first_column(
        &self,
        numbers: &[BTreeSet<u32>; 2],
        base: u32,
        beside: &Beside,
    ) -> Result<Side> {
        let column = |first: Side, side| &numbers[usize::from(first != side)];
        let lists = || beside.lists.iter().filter_map(|list| Some((list.side?, list)));
        let covers = |first| {
            lists().all(|(s, list)| column(first, s).iter().all(|&n| list.name(n, base).is_some()))
        };
        let sizes = lists().map(|(side, list)| (side, list.names.len()));
        let sizes: Vec<_> = sizes.chain(beside.sizes.iter().copied()).collect();
        let fills = |first| sizes.iter().any(|&(side, size)| column(first, side).len() == size);
        let titled = self.header.and_then(|header| {
            side_named(header.cell(0)).or(side_named(header.cell(1)).map(Side::other))
        });
        let microbes = match self.part.answer("microbe-column") {
            Some("1") => Some(Side::Microbe),
            Some("2") => Some(Side::Disease),
            _ => None,
        };
        let evident = microbes.or(titled).or(only(covers)).or(only(fills));
        let words = [0, 1].map(|c| format!("Column {}, with {} numbers", c + 1, numbers[c].len()));
        let choices = [("1", &*words[0], Side::Disease), ("2", &*words[1], Side::Microbe)];
        self.part.choose("disease-column", "Which column numbers the diseases?", &choices, evident)
    }
}
