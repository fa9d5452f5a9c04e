//! Flags that choose a method's settings, and their parsers.

use std::str::FromStr;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};

#[derive(Args)]
#[command(next_help_heading = "Method")]
pub struct Settings {
    /// Change a setting of the method; `commensal methods` lists them
    #[arg(long = "set", value_name = "KEY=VALUE", value_parser = assignment)]
    pub changes: Vec<(String, String)>,

    /// The root of all random numbers
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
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
