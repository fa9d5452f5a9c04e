//! Refusing bad outputs before any work is done.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::file::{cannot_write, is_stream, rehearse};
use super::is_standard;

/// Under such a name, an SVG or a table would only be a file that does not open.
const PICTURES: [&str; 7] = ["PNG", "PDF", "JPG", "JPEG", "TIF", "TIFF", "EPS"];

/// What a command reads, and what it is going to write.
pub struct Targets {
    taken: Vec<PathBuf>,
    is_printing: bool,
}

impl Targets {
    pub fn beside<'a>(inputs: impl IntoIterator<Item = &'a PathBuf>) -> Result<Self> {
        let (piped, files): (Vec<_>, Vec<_>) = inputs.into_iter().partition(|p| is_standard(p));
        ensure!(piped.len() < 2, "only one file can come from standard input");
        let taken = files.into_iter().filter_map(|path| path.canonicalize().ok()).collect();
        Ok(Self { taken, is_printing: false })
    }

    pub fn files<'a>(&mut self, paths: impl IntoIterator<Item = &'a PathBuf>) -> Result<()> {
        paths.into_iter().try_for_each(|path| self.file(path))
    }

    /// An output that may take the place of one input.
    pub fn file_over_input(&mut self, path: &Path) -> Result<()> {
        let target = resolved(path)?;
        if let Some(place) = self.taken.iter().position(|taken| *taken == target) {
            self.taken.remove(place);
        }
        self.file(path)
    }

    pub fn file(&mut self, path: &Path) -> Result<()> {
        if is_standard(path) {
            return self.standard_output();
        }
        let name = path.display();
        if path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator) {
            bail!("{name}: it is a folder; name a file");
        }
        let is_named = |kind: &&str| path.extension().is_some_and(|e| e.eq_ignore_ascii_case(kind));
        if let Some(kind) = PICTURES.into_iter().find(is_named) {
            bail!(
                "{name}: the command line writes no {kind}; for a figure name an .svg file, or \
                download a PNG from the page"
            );
        }
        if is_stream(path) {
            return Ok(());
        }
        let target = resolved(path)?;
        ensure!(
            !self.taken.contains(&target),
            "{name}: this command already reads or writes that file"
        );
        // Its folder's permissions alone would let it be replaced.
        let is_read_only = path.metadata().is_ok_and(|file| file.permissions().readonly());
        ensure!(!is_read_only, "{name}: it is read-only");
        rehearse(path).with_context(|| cannot_write(path))?;
        self.taken.push(target);
        Ok(())
    }

    pub fn standard_output(&mut self) -> Result<()> {
        ensure!(!self.is_printing, "only one output can go to standard output");
        self.is_printing = true;
        Ok(())
    }

    /// Whether some output goes to standard output.
    pub fn is_printing(&self) -> bool {
        self.is_printing
    }

    /// A folder, which need not exist yet, and the files that are going to be written in it.
    pub fn folder(&mut self, folder: &Path, names: &[&str]) -> Result<()> {
        if is_standard(folder) {
            bail!("several files are written, so name a folder in place of standard output");
        }
        let nearest = folder.ancestors().find(|path| path.exists()).unwrap_or(Path::new("."));
        ensure!(nearest.is_dir(), "{}: it is a file; name a folder", nearest.display());
        let rehearsed = rehearse(&nearest.join("commensal-trial"));
        rehearsed.with_context(|| format!("{}: cannot write in this folder", folder.display()))?;
        names.iter().try_for_each(|name| self.inside(folder, name))
    }

    /// One more file of a folder that has been accepted.
    pub fn inside(&mut self, folder: &Path, name: &str) -> Result<()> {
        let path = folder.join(name);
        if path.exists() { self.file(&path) } else { Ok(()) }
    }
}

/// The one name of a file that need not exist yet.
fn resolved(path: &Path) -> Result<PathBuf> {
    let within_folder = || {
        let folder = std::path::absolute(path).ok()?.parent()?.canonicalize().ok()?;
        Some(folder.join(path.file_name()?))
    };
    let found = path.canonicalize().ok().or_else(within_folder);
    found.with_context(|| format!("{}: its folder does not exist", path.display()))
}
