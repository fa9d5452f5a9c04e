//! Tells what each table of a file is.

use super::clues::{Profile, side_of_all};
use super::columns::{Database, Field};
use super::matrix::Grid;
use super::nameless::NameList;
use super::numbered::Numbered;
use super::question::Part;
use super::values::is_undefined;
use super::{Input, Side, list};
use crate::error::quoted;
use crate::names::Vocabulary;
use crate::{Result, Table};

pub enum Shape<'a> {
    /// With the rank of its claim to be the file's links.
    List(Claim),
    Matrix(Grid<'a>),
    NamelessMatrix(Grid<'a>),
    Numbered(Numbered<'a>),
    Similarity(Grid<'a>),
    NamelessSimilarity(Grid<'a>),
    Names(NameList<'a>),
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Claim {
    None,
    Names,
    Unclear,
    Nameless,
    Named,
    Export,
}

impl<'a> Shape<'a> {
    fn of(part: Part<'a>, vocabulary: &Vocabulary) -> Result<Self> {
        let is_similarity = part.input.similarity_of.is_some();
        let header = list::header(part.table).filter(|_| !is_similarity);
        if header.is_some_and(|header| Database::of(&header).is_some()) {
            return Ok(Self::List(Claim::Export));
        }
        let profile = Profile::of(part.table, vocabulary);
        let profile = profile.ok_or_else(|| part.table.error("it is empty"))?;
        if let Some(numbered) = Numbered::read(part, &profile).filter(|_| !is_similarity) {
            return Ok(Self::Numbered(numbered));
        }
        if header.is_some() {
            return Ok(Self::List(Claim::Named));
        }
        let top = profile.top;
        let is_number = |column| top.number(column).is_some() || is_undefined(top.cell(column));
        if profile.texts.is_empty() && (0..top.width()).all(is_number) {
            let grid = Grid::nameless(part, &profile)?;
            return Ok(match is_similarity || grid.looks_like_similarity() {
                true => Self::NamelessSimilarity(grid),
                false => Self::NamelessMatrix(grid),
            });
        }
        if is_similarity || is_matrix(part, &profile, vocabulary) {
            let grid = Grid::named(part, &profile, vocabulary)?;
            return Ok(match is_similarity || grid.has_same_names_on_both_sides() {
                true => Self::Similarity(grid),
                false => Self::Matrix(grid),
            });
        }
        let has = |side| !profile.columns_of(side).is_empty();
        Ok(match NameList::read(part, &profile, vocabulary) {
            Some(names) => Self::Names(names),
            None if has(Side::Microbe) && has(Side::Disease) => Self::List(Claim::Named),
            None => Self::List(Claim::Unclear),
        })
    }

    fn claim(&self) -> Claim {
        match self {
            Self::List(claim) => *claim,
            Self::Matrix(_) => Claim::Named,
            Self::NamelessMatrix(grid) if grid.down.len().min(grid.across.len()) < 2 => {
                Claim::Names
            }
            Self::NamelessMatrix(_) | Self::Numbered(_) => Claim::Nameless,
            Self::Names(_) => Claim::Names,
            Self::Similarity(_) | Self::NamelessSimilarity(_) => Claim::None,
        }
    }
}

/// Whether the top row names microbes or diseases, rather than saying what the columns are.
fn is_matrix(part: Part, profile: &Profile, vocabulary: &Vocabulary) -> bool {
    let top = profile.top;
    let is_told = |key| part.answer(key).is_some();
    let headings = profile.numbers.iter().map(|&column| top.cell(column));
    let is_heading = |cell: &&str| cell.parse::<f64>().is_err() && !cell.is_empty();
    let names = headings.filter(is_heading).filter(|&h| h == "Bacteria" || Field::of(h).is_none());
    let has_corner = !top.cell(0).is_empty();
    if profile.numbers.is_empty() || names.clone().next().is_none() && has_corner {
        // R leaves out the corner, so that a single disease stands over the names.
        return profile.numbers.is_empty() && !has_corner && top.width() > 2;
    }
    let has_both =
        [Side::Microbe, Side::Disease].iter().all(|&s| !profile.columns_of(s).is_empty());
    let has_no_microbes = profile.columns_of(Side::Microbe).is_empty();
    side_of_all(names, vocabulary).is_some() && !has_both
        || profile.texts.len() <= 1
            && (profile.is_binary
                || (is_told("rows") || has_no_microbes) && profile.numbers.len() > 1
                || !has_corner && has_no_microbes && top.width() > 2)
}

/// The shapes of one file's tables, less those that lose to the sheet with its links.
pub fn shapes<'a>(
    input: &'a Input,
    tables: &'a [Table],
    vocabulary: &Vocabulary,
    notes: &mut Vec<String>,
) -> Result<Vec<(Part<'a>, Shape<'a>)>> {
    let parts = tables.iter().map(|table| Part { table, input });
    let shapes: Vec<_> = parts.map(|part| (part, Shape::of(part, vocabulary))).collect();
    let claim = |shape: &Result<Shape>| shape.as_ref().map_or(Claim::Unclear, Shape::claim);
    let best = shapes.iter().map(|(_, shape)| claim(shape)).max().unwrap_or(Claim::None);
    let mut chosen = None;
    if let [(first, _), _, ..] = &shapes[..] {
        let rivals: Vec<_> = shapes.iter().filter(|(_, shape)| claim(shape) == best).collect();
        let evident = match rivals[..] {
            _ if best <= Claim::Names => Some(None),
            [(only, _)] => Some(Some(only.label())),
            _ => None,
        };
        let words = |part: &Part| format!("{} ({} rows)", part.label(), part.table.rows().len());
        let words: Vec<_> = shapes.iter().map(|(part, _)| (part.label(), words(part))).collect();
        let choices = words.iter().map(|(label, words)| (*label, words.as_str(), Some(*label)));
        let choices: Vec<_> = choices.chain([("all", "All that hold links", None)]).collect();
        let shown = rivals.first().map_or(first, |(part, _)| part);
        chosen = shown.choose("sheet", "Which sheet holds the links?", &choices, evident)?;
    }
    let (mut kept, mut unread) = (Vec::new(), Vec::new());
    for (part, shape) in shapes {
        let is_links = chosen.map_or(claim(&shape) == best, |label| label == part.label());
        match shape {
            Ok(Shape::Names(_)) if is_links && chosen.is_some() => {
                kept.push((part, Shape::List(Claim::Unclear)));
            }
            Ok(Shape::Names(_)) if best > Claim::Nameless => unread.push(quoted(part.label())),
            Ok(shape @ Shape::Names(_)) => kept.push((part, shape)),
            _ if is_links || claim(&shape) == Claim::None => kept.push((part, shape?)),
            _ => unread.push(quoted(part.label())),
        }
    }
    if !unread.is_empty() {
        notes.push(format!("{}: no links were taken from {}.", input.file.name, unread.join(", ")));
    }
    Ok(kept)
}
