//! Reads all tables, each in the light of the others.

use super::clues::side_named;
use super::entries::Entries;
use super::list::List;
use super::matrix::Grid;
use super::nameless::{Axis, Beside};
use super::records::Records;
use super::shapes::{Shape, shapes};
use super::similarity::Square;
use super::values::is_missing;
use super::{FileReport, Input, Options, Side, left_out};
use crate::names::Vocabulary;
use crate::{Result, Table};

const DISEASE_IDS: &str = "the ontology ids of the diseases";
const UNUSED_NAMES: &str = "a list of names, which no file needs";

pub fn names_only(file: &FileReport) -> bool {
    file.rows > 0 && [DISEASE_IDS, UNUSED_NAMES].contains(&&*file.read_as)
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
        records.diseases.list_id(name, id);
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
        let links = grid.links(&records)?;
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
            (Some(side), _) if list.names.iter().any(|name| is_missing(name.trim())) => {
                return Err(list.part.table.error(format!("the name of a {side} is missing")));
            }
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
        beside.axes.extend(list.side.map(|side| Axis { side, names: list.axis() }));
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
