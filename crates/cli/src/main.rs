//! The `commensal` command line.

mod arguments;
mod commands;
mod input;
mod output;
mod runner;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Ranks the microbes most likely to be associated with a disease.
///
/// Results go to standard output; progress and notes go to standard error.
#[derive(Parser)]
#[command(name = "commensal", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Rank the candidates that are not in the loaded data
    Predict(commands::predict::Predict),
    /// Measure how well methods rank held-out links
    Evaluate(Box<commands::evaluate::Evaluate>),
    /// Show how the files are read
    Inspect(commands::inspect::Inspect),
    /// List the methods and their settings
    Methods,
    #[command(hide = true)]
    Prebuild(commands::prebuild::Prebuild),
}

fn main() -> ExitCode {
    let outcome = match Cli::parse().command {
        Command::Predict(command) => command.run(),
        Command::Evaluate(command) => command.run(),
        Command::Inspect(command) => command.run(),
        Command::Prebuild(command) => command.run(),
        Command::Methods => commands::methods::run(),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            output::tell(&format!("error: {error:#}"));
            ExitCode::FAILURE
        }
    }
}
