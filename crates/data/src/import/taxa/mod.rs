//! A user's own taxa: a plain list, or the hits of a result table and the taxa that it tested.

mod form;
mod results;
mod sheet;
mod statistics;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use self::form::Form;
pub use self::form::{Asked, TAXA_QUESTIONS};
use self::sheet::Sheet;
use super::Input;
use super::question::Part;
use crate::names::{Taxon, Taxonomy};
use crate::{Direction, Result, Table};

/// A name as it was written, and the taxon that it means.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Named {
    pub input: String,
    pub taxon: Option<Taxon>,
}

/// What the user found about a taxon.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Finding {
    /// In the cases, against the controls.
    pub direction: Option<Direction>,
    /// Positive where the taxon is raised in the cases.
    pub effect: Option<f64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TaxonList {
    /// How the file was read and its hits were chosen, in words.
    pub read_as: String,
    pub rows: usize,
    /// What the effects measure.
    pub measure: Option<String>,
    /// Each distinct name once, in the file's order.
    pub hits: Vec<(Named, Finding)>,
    /// The names that were tested and are not hits.
    pub others: Vec<Named>,
    /// Whether the file seems to have been cut down to its more significant rows.
    pub is_cut: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reading {
    /// To change an answer, put it in [`Input::answers`] and read again.
    pub questions: Vec<Asked>,
    /// None until every question has an answer.
    pub list: Option<TaxonList>,
}

/// A name, and the taxid that its row gave it.
type Written = (String, Option<u32>);

/// The rows of a table, judged.
#[derive(Default)]
struct Selection {
    read_as: String,
    measure: Option<String>,
    /// Each tested name, with a finding if it is a hit.
    names: Vec<(Written, Option<Finding>)>,
    is_cut: bool,
}

pub fn read(input: &Input, taxonomy: &Taxonomy) -> Result<Reading> {
    let tables = Table::read_all(&input.file)?;
    let mut form = Form::new(Part { table: &tables[0], input });
    let list = read_tables(&tables, &mut form, taxonomy)?;
    Ok(Reading { questions: form.finish(), list })
}

fn read_tables<'a>(
    tables: &'a [Table],
    form: &mut Form<'a>,
    taxonomy: &Taxonomy,
) -> Result<Option<TaxonList>> {
    let Some(table) = form.sheet(tables) else { return Ok(None) };
    let Some(sheet) = Sheet::new(table, form, taxonomy)? else { return Ok(None) };
    let Some(selection) = results::select(&sheet, form)? else { return Ok(None) };
    let Selection { read_as, measure, names, is_cut } = selection;
    if names.is_empty() {
        return Err(table.error("it names no taxon"));
    }
    let mut distinct = IndexMap::<Written, Vec<Finding>>::new();
    for (written, finding) in names {
        distinct.entry(written).or_default().extend(finding);
    }
    let (mut hits, mut others) = (Vec::new(), Vec::new());
    for ((input, taxid), findings) in distinct {
        let named = Named { taxon: taxonomy.resolve(&input, taxid), input };
        match Finding::merged(&findings) {
            Some(finding) => hits.push((named, finding)),
            None => others.push(named),
        }
    }
    Ok(Some(TaxonList { read_as, rows: sheet.rows.len(), measure, hits, others, is_cut }))
}

impl Finding {
    fn of_effect(effect: f64) -> Self {
        Self {
            direction: super::values::sign(effect),
            effect: effect.is_finite().then_some(effect),
        }
    }

    /// For rows about one taxon: the largest effect, or nothing where their directions differ.
    pub fn merged(findings: &[Self]) -> Option<Self> {
        let has = |direction| findings.iter().any(|finding| finding.direction == Some(direction));
        if has(Direction::Raised) && has(Direction::Lowered) {
            return Some(Self::default());
        }
        let size = |f: &Self| (f.direction.is_some(), f.effect.map_or(0.0, f64::abs));
        findings.iter().copied().reduce(|a, b| if size(&b) > size(&a) { b } else { a })
    }
}
