//! Results on standard output, and messages on standard error.

mod columns;
mod file;
mod targets;

use std::io::{self, ErrorKind, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use commensal_data::export::Format;

pub use self::columns::{columns, indented, plain};
pub use self::file::{wait_for_writes, write, write_inside};
pub use self::targets::Targets;

pub fn is_standard(path: &Path) -> bool {
    path.as_os_str() == "-"
}

pub fn format_of(path: &Path) -> Format {
    Format::of(&path.to_string_lossy())
}

pub fn print(bytes: impl AsRef<[u8]>) -> Result<()> {
    pour(io::stdout().lock(), bytes.as_ref()).context("standard output: cannot write to it")
}

pub fn print_json(value: &serde_json::Value) -> Result<()> {
    print(format!("{value:#}\n"))
}

fn pour(mut stream: impl Write, bytes: &[u8]) -> io::Result<()> {
    match stream.write_all(bytes).and_then(|()| stream.flush()) {
        // A reader such as `head` has all that it wants.
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        written => written,
    }
}

/// Every failure among outputs that were all tried, so that one failure costs no other result.
pub fn all(outcomes: impl IntoIterator<Item = Result<()>>) -> Result<()> {
    let failures = outcomes.into_iter().filter_map(Result::err);
    let failures: Vec<_> = failures.map(|failure| format!("{failure:#}")).collect();
    ensure!(failures.is_empty(), "{}", failures.join("\nerror: "));
    Ok(())
}

pub fn note(text: &str) {
    tell(&format!("note: {text}"));
}

/// With standard error closed there is nobody to tell.
pub fn tell(text: &str) {
    // Notes and errors quote users' files.
    let lines: Vec<_> = text.split('\n').map(plain).collect();
    _ = writeln!(io::stderr(), "{}", lines.join("\n"));
}
