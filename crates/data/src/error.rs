//! The one error of this crate: a cause, and where it was met.

use serde::{Deserialize, Serialize};

use crate::import::Question;

pub type Result<T> = std::result::Result<T, Error>;

/// Reads like `links.csv, row 14: "1O" under "Asthma" is not a number`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
#[error("{}{cause}", self.place())]
pub struct Error {
    file: Option<String>,
    row: Option<u32>,
    cause: String,
    question: Option<Box<Question>>,
}

impl From<Question> for Error {
    fn from(question: Question) -> Self {
        let error = Self::in_file(&question.file, &question.text);
        Self { question: Some(Box::new(question)), ..error }
    }
}

impl Error {
    pub fn new(cause: impl Into<String>) -> Self {
        Self { file: None, row: None, cause: cause.into(), question: None }
    }

    pub fn in_file(file: &str, cause: impl Into<String>) -> Self {
        Self { file: Some(file.to_owned()), ..Self::new(cause) }
    }

    pub fn at_row(self, row: u32) -> Self {
        Self { row: Some(row), ..self }
    }

    /// Set where an answer from the user would let import go on.
    pub fn question(&self) -> Option<&Question> {
        self.question.as_deref()
    }

    fn place(&self) -> String {
        match (&self.file, self.row) {
            (Some(file), Some(row)) => format!("{file}, row {row}: "),
            (Some(file), None) => format!("{file}: "),
            (None, _) => String::new(),
        }
    }
}

/// A user's text as a message shows it: in quotes, escaped and cut short.
pub fn quoted(text: &str) -> String {
    const LONGEST: usize = 60;
    let shown: String =
        text.chars().take(LONGEST).map(|c| if c.is_control() { ' ' } else { c }).collect();
    let cut = if text.chars().nth(LONGEST).is_some() { "…" } else { "" };
    format!("\"{shown}{cut}\"")
}
