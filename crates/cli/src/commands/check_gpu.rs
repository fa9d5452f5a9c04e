//! `commensal check-gpu`

use anyhow::Result;
use commensal_engine::run::CheckGpu;

use crate::output;
use crate::runner::Runner;

pub fn run() -> Result<()> {
    output::print(Runner::default().run(&CheckGpu)?)
}
