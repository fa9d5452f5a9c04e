//! Writing files, so that a failure or an interruption leaves the old ones as they were.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result};
use atomic_write_file::AtomicWriteFile;
use commensal_data::SourceFile;

use super::{is_standard, pour, print};

/// No temporary file exists but while this is held.
pub fn wait_for_writes() -> MutexGuard<'static, ()> {
    static WRITING: Mutex<()> = Mutex::new(());
    WRITING.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    if is_standard(path) {
        print(bytes)
    } else if is_stream(path) {
        let stream = File::options().append(true).open(path);
        stream.and_then(|stream| pour(stream, bytes)).with_context(|| cannot_write(path))
    } else {
        replace([(path, bytes)])
    }
}

/// Writes all of the files or none, and makes the folder if need be.
pub fn write_inside(folder: &Path, files: &[SourceFile]) -> Result<()> {
    let made = fs::create_dir_all(folder);
    made.with_context(|| format!("{}: cannot make this folder", folder.display()))?;
    let files = files.iter().map(|file| (folder.join(&file.name), &file.bytes[..]));
    let (streams, files): (Vec<_>, Vec<_>) = files.partition(|(path, _)| is_stream(path));
    streams.iter().try_for_each(|(path, bytes)| write(path, bytes))?;
    replace(files)
}

/// Finds out whether the file could be written, and leaves no trace.
pub(super) fn rehearse(path: &Path) -> io::Result<()> {
    let _writing = wait_for_writes();
    stage(path, b"\n")?.discard()
}

/// A device, a pipe, or a file that the shell has opened. None of them may be replaced.
pub(super) fn is_stream(path: &Path) -> bool {
    ["/dev/stdout", "/dev/stderr", "/dev/fd"].iter().any(|open| path.starts_with(open))
        || path.metadata().is_ok_and(|metadata| !metadata.is_file())
}

pub(super) fn cannot_write(path: &Path) -> String {
    format!("{}: cannot write it", path.display())
}

fn replace<'a, P: AsRef<Path>>(files: impl IntoIterator<Item = (P, &'a [u8])>) -> Result<()> {
    let _writing = wait_for_writes();
    let mut staged = Vec::new();
    for (path, bytes) in files {
        let file = stage(path.as_ref(), bytes).with_context(|| cannot_write(path.as_ref()))?;
        staged.push((path, file));
    }
    (staged.into_iter())
        .try_for_each(|(path, file)| file.commit().with_context(|| cannot_write(path.as_ref())))
}

/// The bytes, in a temporary file beside the one that `path` leads to.
fn stage(path: &Path, bytes: &[u8]) -> io::Result<AtomicWriteFile> {
    let mut file = AtomicWriteFile::open(path.canonicalize().as_deref().unwrap_or(path))?;
    file.write_all(bytes)?;
    // Some file systems report a full disk only now, and a failed commit would leave the file.
    file.sync_all()?;
    Ok(file)
}
