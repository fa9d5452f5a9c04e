//! The `commensal` command line.

mod arguments;
mod commands;
mod input;
mod output;
mod progress;
mod project;
mod runner;
#[cfg(unix)]
mod signals;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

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
    Predict(Box<commands::predict::Predict>),
    /// Measure how well methods rank held-out links
    Evaluate(Box<commands::evaluate::Evaluate>),
    /// Run a paper's experiments, and report them beside its figures
    Reproduce(Box<commands::reproduce::Reproduce>),
    /// Compare your own taxa with the data
    Match(commands::match_taxa::MatchTaxa),
    /// Show how the files are read
    Inspect(commands::inspect::Inspect),
    /// List the methods and their settings
    Methods,
    /// Check that this machine's GPU agrees with its CPU on every operation
    CheckGpu,
    /// Print a script that completes commands and flags in a shell
    Completions { shell: clap_complete::Shell },
    #[command(hide = true)]
    Prebuild(commands::prebuild::Prebuild),
}

/// Outside a desktop session, Mesa's layer that picks the screen's GPU prints an error that is none.
#[expect(unsafe_code)]
fn quieten_mesa() {
    let unset = |name| std::env::var_os(name).is_none();
    if unset("XDG_RUNTIME_DIR") && unset("MESA_VK_DEVICE_SELECT") {
        // SAFETY: `main` calls this first, while there is no other thread to read the environment.
        unsafe { std::env::set_var("NODEVICE_SELECT", "1") };
    }
}

fn main() -> ExitCode {
    quieten_mesa();
    #[cfg(unix)]
    signals::watch();
    let outcome = match Cli::parse().command {
        Command::Predict(command) => command.run(),
        Command::Evaluate(command) => command.run(),
        Command::Reproduce(command) => command.run(),
        Command::Match(command) => command.run(),
        Command::Inspect(command) => command.run(),
        Command::Prebuild(command) => command.run(),
        Command::Completions { shell } => commands::completions::run(shell, Cli::command()),
        Command::CheckGpu => commands::check_gpu::run(),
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
