//! Flags and parsers that several commands share.

use std::str::FromStr;

use anyhow::bail;
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use commensal_engine::methods::Model;

#[derive(Args)]
#[command(next_help_heading = "Method")]
pub struct Settings {
    /// Change a setting, or with METHOD.KEY that of one method; `commensal methods` lists them
    #[arg(long = "set", value_name = "KEY=VALUE", value_parser = assignment)]
    changes: Vec<(String, String)>,

    /// The root of all random numbers
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
}

impl Settings {
    /// `KEY` changes every model that has that setting, and `METHOD.KEY` only that method's.
    pub fn apply(&self, models: &mut [Model]) -> anyhow::Result<()> {
        for (name, value) in &self.changes {
            let (method, key) = match name.split_once('.') {
                Some((method, key)) => (Some(Model::new(method)?.description().name), key),
                None => (None, name.as_str()),
            };
            let is_meant =
                |model: &&mut Model| method.is_none_or(|m| m == model.description().name);
            let (able, unable): (Vec<_>, Vec<_>) =
                models.iter_mut().filter(is_meant).partition(|model| model.parameter(key).is_ok());
            if able.is_empty() {
                let causes = unable.iter().filter_map(|model| model.parameter(key).err());
                let causes: Vec<_> = causes.map(|cause| cause.to_string()).collect();
                if causes.is_empty() {
                    bail!("--set {name}: choose its method with --method");
                }
                bail!("{}", causes.join(". "));
            }
            for model in able {
                *model = model.clone().with(key, value)?;
            }
        }
        Ok(())
    }
}

/// This run's arguments, for a report that says how to repeat it.
pub fn as_typed() -> Vec<String> {
    std::env::args_os().skip(1).map(|word| word.to_string_lossy().into()).collect()
}

pub fn assignment(text: &str) -> Result<(String, String), String> {
    let (key, value) = text.split_once('=').ok_or("expected a name, = and a value")?;
    Ok((key.trim().to_owned(), value.to_owned()))
}

/// Parses an enum by name, and lists the names in the help.
pub fn choice<T>() -> impl TypedValueParser<Value = T>
where
    T: strum::VariantNames + FromStr<Err = strum::ParseError> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(T::VARIANTS).try_map(|name| name.parse())
}

/// Stores an enum in JSON as the command line spells it.
pub mod by_name {
    use std::fmt::Display;
    use std::str::FromStr;

    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serializer};

    pub fn serialize<S: Serializer>(value: &impl Display, to: S) -> Result<S::Ok, S::Error> {
        to.collect_str(value)
    }

    pub fn deserialize<'a, D: Deserializer<'a>, T: FromStr>(from: D) -> Result<T, D::Error> {
        let name = String::deserialize(from)?;
        name.parse().map_err(|_| Error::custom(format!("{name:?} is not one of the choices")))
    }
}
