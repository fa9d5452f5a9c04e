//! Writing results and messages.

use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use atomic_write_file::AtomicWriteFile;
use comfy_table::{Table, presets};
use commensal_data::SourceFile;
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
    let (standard, files): (Vec<_>, Vec<_>) = outputs.into_iter().partition(|p| is_standard(p));
    if standard.len() > 1 {
        bail!("only one output can go to standard output");
    }
    for path in files {
        if path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator) {
            bail!("{}: it is a folder; name a file", path.display());
        }
        if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("png")) {
            bail!(
                "{}: the command line writes no PNG; for a figure name an .svg file, or download it from the page",
                path.display()
            );
        }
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

/// Refuses, before any work is done, a path that is not a folder and cannot become one.
pub fn check_folder(folder: &Path) -> Result<()> {
    if is_standard(folder) {
        bail!("several files are written, so name a folder in place of standard output");
    }
    match folder.ancestors().find(|path| path.exists()) {
        Some(file) if !file.is_dir() => bail!("{}: it is a file; name a folder", file.display()),
        _ => Ok(()),
    }
}

/// Refuses files of a folder that would replace an input.
pub fn check_inside<'a>(
    folder: &Path,
    names: impl IntoIterator<Item = &'a str>,
    inputs: &[&PathBuf],
) -> Result<()> {
    let paths = names.into_iter().map(|name| folder.join(name));
    let existing: Vec<_> = paths.filter(|path| path.exists()).collect();
    check_targets(&existing, inputs.iter().copied())
}

/// Makes the folder if need be.
pub fn write_inside(folder: &Path, file: &SourceFile) -> Result<()> {
    let made = std::fs::create_dir_all(folder);
    made.with_context(|| format!("{}: cannot make this folder", folder.display()))?;
    write(&folder.join(&file.name), &file.bytes)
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

/// Indented columns of users' text, in which no control character reaches the terminal.
pub fn indented(rows: impl Iterator<Item = impl IntoIterator<Item = impl AsRef<str>>>) -> String {
    let plain = |cell: &str| cell.replace(char::is_control, " ");
    let rows = rows.map(|row| row.into_iter().map(|c| plain(c.as_ref())).collect::<Vec<_>>());
    columns(rows).lines().map(|line| format!("  {line}\n")).collect()
}

pub fn note(text: &str) {
    tell(&format!("note: {text}"));
}

/// With standard error closed there is nobody to tell.
pub fn tell(line: &str) {
    _ = writeln!(io::stderr(), "{line}");
}
