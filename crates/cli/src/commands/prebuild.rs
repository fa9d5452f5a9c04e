//! `commensal prebuild`, which Trunk runs when it builds the site.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use commensal_engine::prebuilt::{self, Prebuilt};

use crate::output;
use crate::runner::Runner;

#[derive(Args)]
pub struct Prebuild {
    /// The site's folder
    #[arg(env = "TRUNK_STAGING_DIR")]
    site: PathBuf,
}

impl Prebuild {
    pub fn run(&self) -> Result<()> {
        let prebuilt = Runner::default().run(&prebuilt::Prebuild)?;
        output::write(&self.site.join(Prebuilt::FILE), &prebuilt.pack()?)
    }
}
