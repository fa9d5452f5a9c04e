//! `commensal prebuild`, which Trunk runs when it builds the site. It ranks the example, and puts
//! the files that the page fetches by name in a folder named after their content. A page then never
//! meets a cached worker or asset of another build.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Args;
use commensal_engine::Digest;
use commensal_engine::prebuilt::{self, Prebuilt};

use crate::output;
use crate::runner::Runner;

const FETCHED: [&str; 6] = [
    "start-worker.js",
    "worker.js",
    "worker_bg.wasm",
    "ontology.tsv.gz",
    "taxonomy.tsv.gz",
    Prebuilt::FILE,
];
/// Where `index.html` names the folder.
const ATTRIBUTE: &str = r#"data-assets="./"#;

#[derive(Args)]
pub struct Prebuild {
    /// The site's folder
    #[arg(env = "TRUNK_STAGING_DIR")]
    site: PathBuf,
}

impl Prebuild {
    pub fn run(&self) -> Result<()> {
        let prebuilt = Runner::default().run(&prebuilt::Prebuild)?;
        output::write(&self.site.join(Prebuilt::FILE), &prebuilt.pack()?)?;

        let read = |name| {
            fs::read(self.site.join(name)).with_context(|| format!("the site has no {name}"))
        };
        let contents = FETCHED.into_iter().map(read).collect::<Result<Vec<_>>>()?;
        let folder = format!("assets-{:.16}", Digest::of(&contents).to_string());
        fs::create_dir_all(self.site.join(&folder))?;
        for name in FETCHED {
            fs::rename(self.site.join(name), self.site.join(&folder).join(name))?;
        }
        let page = String::from_utf8(read("index.html")?)?;
        ensure!(page.contains(ATTRIBUTE), "index.html has no {ATTRIBUTE}");
        let page = page.replace(ATTRIBUTE, &format!("{ATTRIBUTE}{folder}/"));
        output::write(&self.site.join("index.html"), page.as_bytes())
    }
}
