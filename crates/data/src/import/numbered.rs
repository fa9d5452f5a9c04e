//! Links as pairs of numbers.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use super::clues::{Profile, side_named};
use super::nameless::{Axis, Beside, NameList, only, whole};
use super::question::Part;
use super::records::{Record, Records};
use super::values::Threshold;
use super::{FileReport, Side};
use crate::{Result, Row};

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
            let lacks = |list: &NameList| {
                numbers[column].iter().copied().find(|&number| list.name(number, base).is_none())
            };
            let rank =
                |list: &NameList| (list.side.is_none(), lacks(list).is_some(), list.names.len());
            let list = beside.of_side(side).min_by_key(|(_, list)| rank(list));
            let names: Vec<Cow<str>> = match list {
                Some((_, list)) => list.axis(),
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

        let study = records.study_of_file(self.part);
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
            records.rows.push(Record::bare(first, (a, b), study));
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
        let sizes = beside.all_sizes();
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
