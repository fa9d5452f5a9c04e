//! The one error of this crate: a cause, and where it was met.

use serde::{Deserialize, Serialize};

pub type Result<T> = std::result::Result<T, Error>;

/// Reads like `links.csv, row 14: "1O" under "Asthma" is not a number`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
#[error("{}{cause}", self.place())]
pub struct Error {
    file: Option<String>,
    row: Option<u32>,
    cause: String,
}

impl Error {
    pub fn new(cause: impl Into<String>) -> Self {
        Self { file: None, row: None, cause: cause.into() }
    }

    pub fn in_file(file: &str, cause: impl Into<String>) -> Self {
        Self { file: Some(file.to_owned()), ..Self::new(cause) }
    }

    pub fn at_row(self, row: u32) -> Self {
        Self { row: Some(row), ..self }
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
pub(crate) fn quoted(text: &str) -> String {
    const LONGEST: usize = 60;
    let shown: String =
        text.chars().take(LONGEST).map(|c| if c.is_control() { ' ' } else { c }).collect();
    let cut = if text.chars().nth(LONGEST).is_some() { "…" } else { "" };
    format!("\"{shown}{cut}\"")
}
