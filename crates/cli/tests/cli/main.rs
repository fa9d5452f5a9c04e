//! The `commensal` binary, run as a user runs it.

mod completions;
mod curation;
mod degenerate;
mod evaluate;
mod external;
#[cfg(target_os = "linux")]
mod faults;
mod files;
mod graph;
mod inspect;
mod limits;
mod match_taxa;
mod predict;
mod project;
mod publish;
mod reproduce;

use std::fs;

use assert_cmd::Command;
use tempfile::TempDir;

/// Blautia has three links, Dorea two, and Rothia one; asthma has three, gout two, and acne one.
const LINKS: &str = "microbe,disease\nRothia,asthma\nDorea,asthma\nDorea,gout\n\
    Blautia,asthma\nBlautia,gout\nBlautia,acne\n";

const BINARY: &str = env!("CARGO_BIN_EXE_commensal");

/// A working folder that holds `links.csv`.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        Self(TempDir::new().unwrap()).with("links.csv", LINKS)
    }

    fn with(self, name: &str, text: &str) -> Self {
        fs::write(self.0.path().join(name), text).unwrap();
        self
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(BINARY);
        command.current_dir(&self.0).args(arguments.split(' '));
        command
    }

    /// The standard output of a command that succeeds without a note.
    #[track_caller]
    fn run(&self, arguments: &str) -> String {
        let run = self.command(arguments).assert().success().stderr("");
        String::from_utf8(run.get_output().stdout.clone()).unwrap()
    }

    #[track_caller]
    fn assert_refused(&self, arguments: &str, code: i32, message: &str) {
        let run = self.command(arguments).assert().code(code).stdout("");
        let error = String::from_utf8_lossy(&run.get_output().stderr);
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn methods_lists_each_method_with_its_settings() {
    let text = Folder::new().run("methods");
    for expected in ["sabmda", "tau=10", "exact=false", "degree"] {
        assert!(text.contains(expected), "{expected} is not in {text}");
    }
}
