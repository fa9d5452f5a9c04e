//! Writing results and messages.

use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use atomic_write_file::AtomicWriteFile;
use comfy_table::{Table, presets};
use commensal_data::export::Format;

pub fn is_standard(path: &Path) -> bool {
    path.as_os_str() == "-"
}

pub fn format_of(path: &Path) -> Format {
    Format::of(&path.to_string_lossy())
}

/// Refuses, before any work is done, outputs that would replace an input or each other.
pub fn check_targets<'a>(
    outputs: impl IntoIterator<Item = &'a PathBuf>,
    inputs: impl IntoIterator<Item = &'a PathBuf>,
) -> Result<()> {
    let mut taken: Vec<_> = inputs.into_iter().filter_map(|p| p.canonicalize().ok()).collect();
    for path in outputs.into_iter().filter(|path| !is_standard(path)) {
        let target = path.canonicalize().or_else(|_| std::path::absolute(path))?;
        if !target.parent().is_some_and(Path::is_dir) {
            bail!("{}: its folder does not exist", path.display());
        }
        if taken.contains(&target) && !is_stream(&target) {
            bail!("{}: this command already reads or writes that file", path.display());
        }
        taken.push(target);
    }
    Ok(())
}

/// A device or a pipe, which cannot be replaced.
fn is_stream(path: &Path) -> bool {
    path.metadata().is_ok_and(|metadata| !metadata.is_file())
}

/// Replaces a file atomically.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    if is_standard(path) {
        return print(bytes);
    }
    let replace = || {
        let mut file = AtomicWriteFile::open(path.canonicalize().as_deref().unwrap_or(path))?;
        file.write_all(bytes)?;
        file.commit()
    };
    let written = if is_stream(path) { std::fs::write(path, bytes) } else { replace() };
    written.with_context(|| format!("{}: cannot write it", path.display()))
}

pub fn print(bytes: impl AsRef<[u8]>) -> Result<()> {
    let mut stdout = io::stdout().lock();
    match stdout.write_all(bytes.as_ref()).and_then(|()| stdout.flush()) {
        // A reader such as `head` has all that it wants.
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        written => written.context("standard output: cannot write to it"),
    }
}

pub fn print_json(value: &serde_json::Value) -> Result<()> {
    print(format!("{value:#}\n"))
}

/// Aligned columns, for reading.
pub fn columns<R: Into<comfy_table::Row>>(rows: impl IntoIterator<Item = R>) -> String {
    let mut table = Table::new();
    table.load_style(presets::NOTHING).add_rows(rows);
    table.column_iter_mut().for_each(|column| _ = column.set_padding((0, 2)));
    table.trim_fmt() + "\n"
}

pub fn note(text: &str) {
    tell(&format!("note: {text}"));
}

/// With standard error closed there is nobody to tell.
pub fn tell(line: &str) {
    _ = writeln!(io::stderr(), "{line}");
}
