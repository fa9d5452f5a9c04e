//! Parameters as data. Forms, `--set`, listings and sweeps all come from these.

use std::str::FromStr;

use crate::{Error, Result};

#[derive(Debug, PartialEq)]
pub struct Parameter {
    pub key: &'static str,
    pub help: &'static str,
    /// In the form that [`Parameter::check`] returns.
    pub default: &'static str,
    pub kind: Kind,
}

/// Ranges include both ends.
#[derive(Debug, PartialEq)]
pub enum Kind {
    Real(f64, f64),
    Whole(u32, u32),
    Switch,
    Choice(&'static [&'static str]),
}

/// A ready-made ablation or sweep.
#[derive(Debug, PartialEq)]
pub struct Study {
    /// As the command line and links name it.
    pub name: &'static str,
    pub title: &'static str,
    /// One or two parameters' keys, each with the values to try.
    pub axes: &'static [(&'static str, &'static [&'static str])],
}

impl Parameter {
    /// The one way to write the value in `text`, if it is allowed.
    pub fn check(&self, text: &str) -> Result<String> {
        let value = text.trim().to_lowercase();
        let checked = match self.kind {
            // Adding 0 turns -0 into 0.
            Kind::Real(least, most) => within(&value, least, most).map(|x| (x + 0.0).to_string()),
            Kind::Whole(least, most) => within(&value, least, most).map(|n| n.to_string()),
            Kind::Switch => value.parse().ok().map(|on: bool| on.to_string()),
            Kind::Choice(choices) => choices.contains(&value.as_str()).then_some(value),
        };
        checked.ok_or_else(|| {
            Error::Refused(format!("{} must be {}, not {text:?}", self.key, self.allowed()))
        })
    }

    pub fn allowed(&self) -> String {
        match self.kind {
            Kind::Real(least, most) => format!("a number from {least} to {most}"),
            Kind::Whole(least, most) => format!("a whole number from {least} to {most}"),
            Kind::Switch => "true or false".into(),
            Kind::Choice(choices) => format!("one of {}", choices.join(", ")),
        }
    }
}

fn within<T: FromStr + PartialOrd>(text: &str, least: T, most: T) -> Option<T> {
    text.parse().ok().filter(|number| (least..=most).contains(number))
}
