//! Reading a project file, and `--save`.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;
use commensal_data::SourceFile;
use commensal_engine::project::Project;

use crate::input::{self, Data};
use crate::output::{self, Targets};

pub fn read(file: &SourceFile) -> Result<Project> {
    let (project, notes) = Project::read(file)?;
    notes.iter().for_each(|note| output::note(note));
    Ok(project)
}

/// Says so where a result comes from the project, as another release may have made it.
pub fn kept_or<T>(kept: Option<T>, what: &str, run: impl FnOnce() -> Result<T>) -> Result<T> {
    kept.inspect(|_| output::note(&format!("The project already holds {what}.")))
        .map_or_else(run, Ok)
}

#[derive(Args)]
pub struct Save {
    /// Write the data, settings and results as a project, which the page and FILE both take
    #[arg(long, value_name = "PROJECT.commensal")]
    save: Option<PathBuf>,
}

impl Save {
    /// Of the files that the command reads, only the project that is its data may be replaced.
    pub fn check(&self, targets: &mut Targets, data: &Data) -> Result<()> {
        let Some(path) = &self.save else { return Ok(()) };
        ensure!(!output::is_standard(path), "--save needs the name of a file");
        let is_same = |input: &PathBuf| input.canonicalize().ok() == path.canonicalize().ok();
        match path.is_file() && data.paths().any(is_same) && Project::is_one(&input::read(path)?) {
            true => targets.file_over_input(path),
            false => targets.file(path),
        }
    }

    pub fn is_asked(&self) -> bool {
        self.save.is_some()
    }

    pub fn write(&self, project: &Project) -> Result<()> {
        self.save.iter().try_for_each(|path| output::write(path, &project.write()?))
    }
}
