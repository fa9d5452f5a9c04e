//! What must be asked about a result table. All questions are kept, so answers can be revised.

use serde::{Deserialize, Serialize};

use crate::error::quoted;
use crate::import::Question;
use crate::import::question::Part;
use crate::{Result, Table, names, table};

/// Every [`Question::key`] about taxa, with a line of help. Each is also a command-line flag.
pub const TAXA_QUESTIONS: &[(&str, &str)] = &[
    ("contrast", "The variable or comparison whose hits are wanted"),
    (
        "case",
        "LEfSe's class of the cases, or the sign that means raised in them: positive or negative; or none",
    ),
    ("max-q", "Hits have a q-value below this, or a p-value if the table has no q [default: 0.05]"),
    ("min-effect", "Hits have an effect of at least this size [default: 0]"),
    ("taxon-column", "The column of taxa, by heading or by number from 1"),
    ("taxa-sheet", "The sheet that holds the taxa"),
];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Asked {
    pub question: Question,
    /// The user's or the default. None where it is still needed.
    pub answer: Option<String>,
}

pub struct Form<'a> {
    part: Part<'a>,
    asked: Vec<Asked>,
}

impl<'a> Form<'a> {
    pub fn new(part: Part<'a>) -> Self {
        Self { part, asked: Vec::new() }
    }

    pub fn finish(self) -> Vec<Asked> {
        self.asked
    }

    pub fn answer(&self, key: &str) -> Option<&'a str> {
        self.part.answer(key)
    }

    /// The place of the choice that was made. An answer that is not a choice is asked for again.
    pub fn choose(
        &mut self,
        key: &str,
        text: &str,
        choices: Vec<(String, String)>,
        default: Option<usize>,
    ) -> Option<usize> {
        let chosen = self.answer(key).map_or(default, |answer| {
            let values = choices.iter().map(|choice| &choice.0);
            (values.clone().position(|value| value == answer)).or_else(|| {
                values.clone().position(|value| names::key(value) == names::key(answer))
            })
        });
        self.keep(key, text, choices, chosen);
        chosen
    }

    /// Records a choice that is already settled, or that none is.
    pub fn keep(
        &mut self,
        key: &str,
        text: &str,
        choices: Vec<(String, String)>,
        chosen: Option<usize>,
    ) {
        let answer = chosen.map(|place| choices[place].0.clone());
        let text = match self.answer(key).filter(|_| answer.is_none()) {
            Some(wrong) => format!("{} is not one of the choices. {text}", quoted(wrong)),
            None => text.into(),
        };
        self.asked.push(Asked { question: self.part.question(key, &text, choices), answer });
    }

    /// A number from 0 to `most`.
    pub fn number(&mut self, key: &str, text: &str, default: f64, most: f64) -> Result<f64> {
        let value = self.answer(key).map_or(Ok(default), |answer| {
            table::number(answer).filter(|value| (0.0..=most).contains(value)).ok_or_else(|| {
                let range = if most < f64::MAX { format!("to {most}") } else { "up".into() };
                crate::Error::new(format!(
                    "{key}: {} is not a number from 0 {range}",
                    quoted(answer)
                ))
            })
        })?;
        let question = Question { free_text: true, ..self.part.question(key, text, Vec::new()) };
        self.asked.push(Asked { question, answer: Some(value.to_string()) });
        Ok(value)
    }

    /// Further questions are about the table that this returns.
    pub fn sheet(&mut self, tables: &'a [Table]) -> Option<&'a Table> {
        if tables.len() > 1 {
            let choice = |table: &Table| {
                let name = table.part.clone().unwrap_or_default();
                (name.clone(), format!("{name} ({} rows)", table.rows().len()))
            };
            let choices = tables.iter().map(choice).collect();
            let chosen = self.choose("taxa-sheet", "Which sheet holds the taxa?", choices, None)?;
            self.part.table = &tables[chosen];
        }
        Some(self.part.table)
    }
}
