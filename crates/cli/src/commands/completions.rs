//! `commensal completions`

use anyhow::Result;
use clap::builder::PossibleValuesParser;
use clap::{Arg, Command};
use clap_complete::Shell;
use commensal_engine::methods::METHODS;

use crate::output;

pub fn run(shell: Shell, whole: Command) -> Result<()> {
    let shown = whole.get_subcommands().filter(|command| !command.is_hide_set());
    let shown = shown.map(|command| command.clone().mut_args(offer_methods));
    let mut offered =
        Command::new("commensal").version(commensal_engine::VERSION).subcommands(shown);
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut offered, "commensal", &mut script);
    output::print(script)
}

/// The commands themselves leave these names to the engine, whose refusal the page shares.
fn offer_methods(flag: Arg) -> Arg {
    let names = PossibleValuesParser::new(METHODS.iter().map(|method| method.name));
    if matches!(flag.get_long(), Some("method" | "versus")) {
        flag.value_parser(names)
    } else {
        flag
    }
}
