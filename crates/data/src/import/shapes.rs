//! Tells what each table is, and reads them all in the light of each other.

use super::clues::{Profile, side_named, side_of_all};
use super::columns::{Database, Field};
use super::entries::Entries;
use super::list::{self, List};
use super::matrix::Grid;
use super::nameless::{Axis, Beside, NameList, Numbered};
use super::question::Part;
use super::records::Records;
use super::similarity::Square;
use super::{FileReport, Input, Options, Side, left_out};
use crate::error::quoted;
use crate::names::Vocabulary;
use crate::{Result, Table};

const DISEASE_IDS: &str = "the ontology ids of the diseases";
const UNUSED_NAMES: &str = "a list of names, which no file needs";

pub fn names_only(file: &FileReport) -> bool {
    file.rows > 0 && [DISEASE_IDS, UNUSED_NAMES].contains(&&*file.read_as)
}

enum Shape<'a> {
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
enum Claim {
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
        if profile.texts.is_empty() && (0..top.width()).all(|c| top.number(c).is_some()) {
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
fn shapes<'a>(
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

/// Everything in the inputs, before any name is resolved.
#[derive(Default)]
pub struct Contents {
    pub records: Records,
    pub files: Vec<FileReport>,
    pub squares: Vec<(Square, Option<Side>)>,
}

pub fn read(inputs: &[&Input], options: &Options, vocabulary: &Vocabulary) -> Result<Contents> {
    let tables = inputs.iter().map(|input| Table::read_all(&input.file));
    let tables = tables.collect::<Result<Vec<_>>>()?;
    let Contents { mut records, mut files, mut squares } = Contents::default();
    let (mut beside, mut others, mut nameless) = (Beside::default(), Vec::new(), Vec::new());
    for (input, sheets) in inputs.iter().zip(&tables) {
        for (part, shape) in shapes(input, sheets, vocabulary, &mut records.notes)? {
            match shape {
                Shape::Names(list) => beside.lists.push(list),
                Shape::NamelessSimilarity(grid) => {
                    let side = input.similarity_of.or(side_named(part.label()));
                    beside.sizes.extend(side.map(|side| (side, grid.rows.len())));
                    nameless.push((grid, side));
                }
                shape => others.push((part, shape, sheets)),
            }
        }
    }
    for (name, id) in beside.lists.iter().flat_map(|list| &list.terms) {
        records.diseases.1.insert(crate::names::key(name), (*id).to_owned());
    }

    let read_list = |part, sheets, records: &mut Records| {
        let list = &List::new(part, vocabulary)?;
        left_out::read(&Entries { list, sheets, options, vocabulary }, records)
    };
    for (part, shape, sheets) in others {
        let (mut grid, is_named) = match shape {
            Shape::Matrix(grid) => (grid, true),
            Shape::NamelessMatrix(grid) => (grid, false),
            Shape::Similarity(grid) => {
                squares.push((Square::new(&grid)?, part.input.similarity_of));
                continue;
            }
            Shape::Numbered(numbered) => {
                files.push(numbered.record(&mut beside, &mut records)?);
                continue;
            }
            _ => {
                files.push(read_list(part, sheets, &mut records)?);
                continue;
            }
        };
        let links = grid.links()?;
        let side = match is_named {
            true if links.is_empty() => grid.evident_rows(vocabulary).unwrap_or(Side::Microbe),
            true => grid.side_in_rows(grid.evident_rows(vocabulary))?,
            false => beside.name(&mut grid)?,
        };
        files.push(grid.record(&links, side, &mut records));
        beside.axes.push(Axis { side, names: grid.down });
        beside.axes.push(Axis { side: side.other(), names: grid.across });
    }

    for (index, list) in beside.lists.iter().enumerate() {
        let names_a_similarity =
            nameless.iter().any(|(grid, _)| grid.rows.len() == list.names.len());
        let read_as = match (beside.used.get(&index), list.side) {
            (Some(side), _) => format!("the names of the {side}s"),
            _ if !list.terms.is_empty() => DISEASE_IDS.to_owned(),
            (None, Some(side)) if names_a_similarity => format!("the names of the {side}s"),
            (None, side) if side == Some(Side::Disease) || !beside.used.is_empty() => {
                UNUSED_NAMES.to_owned()
            }
            (None, _) => {
                files.push(read_list(list.part, &[], &mut records)?);
                continue;
            }
        };
        files.push(FileReport::whole(&list.part.title(), read_as, list.names.len()));
        let names = list.names.iter().map(|&name| name.into()).collect();
        beside.axes.extend(list.side.map(|side| Axis { side, names }));
    }
    if !records.rows.is_empty() {
        for (grid, side) in nameless {
            squares.push(by_size(grid, side, &beside.axes)?);
        }
    }
    Ok(Contents { records, files, squares })
}

/// Gives a similarity the names of the matrix or name list that is as long as it.
fn by_size<'a>(
    mut grid: Grid<'a>,
    side: Option<Side>,
    axes: &[Axis<'a>],
) -> Result<(Square, Option<Side>)> {
    let order = grid.rows.len();
    let axis = |side| axes.iter().find(|axis| axis.side == side && axis.names.len() == order);
    let evident = match (axis(Side::Microbe), axis(Side::Disease)) {
        (Some(_), Some(_)) => side,
        (None, Some(only)) | (Some(only), None) => {
            grid.part.input.similarity_of.or(Some(only.side))
        }
        (None, None) => side.or(Some(Side::Disease)),
    };
    let text = "This similarity has no names. What does it compare?";
    let side = grid.part.choose("similarity-of", text, &Side::CHOICES, evident)?;
    let axis = axis(side).ok_or_else(|| {
        grid.part.table.error(format!(
            "this similarity has no names, and no matrix of links or list of names beside it \
             has {order} entries to name it"
        ))
    })?;
    if grid.across.len() == order {
        grid.across.clone_from(&axis.names);
    }
    grid.down.clone_from(&axis.names);
    Ok((Square::new(&grid)?, Some(side)))
}
