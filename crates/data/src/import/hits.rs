//! The results of LEfSe and MaAsLin, in which only some rows are about the disease.

use indexmap::IndexSet;

use super::clues::SAMPLE;
use super::columns::headed;
use super::list::{Diseases, List};
use crate::{Direction, Result, Row};

/// MaAsLin's own default.
pub const LARGEST_Q: f64 = 0.25;

pub struct Hits<'a> {
    column: usize,
    group: &'a str,
    program: Program,
}

#[derive(Clone, Copy)]
enum Program {
    Lefse,
    Maaslin { q: Option<usize> },
}

pub fn is_lefse(row: &Row) -> bool {
    let is_p = row.cell(4) == "-" || row.number(4).is_some();
    row.width() == 5 && row.number(1).is_some() && row.number(2).is_none() && is_p
}

impl<'a> Hits<'a> {
    pub fn of(list: &List<'a>) -> Result<Option<Self>> {
        let found = match (list.disease, list.header) {
            (Diseases::Column(_), _) => None,
            (_, None) => {
                list.rows().take(SAMPLE).all(|row| is_lefse(&row)).then_some((2, Program::Lefse))
            }
            (_, Some(header)) => (headed(&header, "coef").and(headed(&header, "metadata")))
                .map(|column| (column, Program::Maaslin { q: headed(&header, "qval") })),
        };
        let Some((column, program)) = found else { return Ok(None) };
        let groups = list.rows().map(|row| row.cell(column)).filter(|group| !group.is_empty());
        let groups: IndexSet<_> = groups.collect();
        let choices: Vec<_> = groups.iter().map(|&group| (group, group, group)).collect();
        let evident = match (program, &choices[..]) {
            (_, []) => Some(""),
            (Program::Maaslin { .. }, [only]) => Some(only.0),
            _ => None,
        };
        let text = "Which class or variable stands for the disease?";
        Ok(Some(Self {
            column,
            program,
            group: list.part.choose("group", text, &choices, evident)?,
        }))
    }

    /// The direction, where the group tells it, or why the row is left out.
    pub fn judge(&self, row: &Row) -> std::result::Result<Option<Direction>, &'static str> {
        let group = row.cell(self.column);
        match self.program {
            Program::Lefse if group.is_empty() => Err("not significant"),
            Program::Lefse if group == self.group => Ok(Some(Direction::Raised)),
            Program::Lefse => Ok(Some(Direction::Lowered)),
            Program::Maaslin { .. } if group != self.group => Err("about another variable"),
            Program::Maaslin { q: Some(q) } if row.number(q).is_none_or(|q| q > LARGEST_Q) => {
                Err("not significant")
            }
            Program::Maaslin { .. } => Ok(None),
        }
    }
}
