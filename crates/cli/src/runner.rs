//! Runs jobs on this machine's threads and memory.

use std::cell::RefCell;
use std::num::NonZeroUsize;

use anyhow::Result;
use clap::Args;
use commensal_engine::run::{Context, DeviceChoice, Executor, Job, Memory};

use crate::arguments::choice;
use crate::progress::Reporter;

#[derive(Args, Default)]
#[command(next_help_heading = "Machine")]
pub struct Runner {
    /// How many threads to use [default: one a core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// How much memory to use; work that needs more is refused [default: what the machine has]
    #[arg(long, value_name = "GB", value_parser = gigabytes)]
    memory: Option<f64>,
    /// Where networks are trained; auto takes a real GPU, and otherwise the CPU
    #[arg(long, default_value_t, value_parser = choice::<DeviceChoice>())]
    device: DeviceChoice,
}

impl Runner {
    pub fn run<J: Job>(&self, job: &J) -> Result<J::Output> {
        Ok(futures::executor::block_on(job.run(&self.context()))?)
    }

    pub fn threads(&self) -> usize {
        let threads = self.threads.or_else(|| std::thread::available_parallelism().ok());
        threads.map_or(1, NonZeroUsize::get)
    }

    pub fn context(&self) -> Context {
        let reporter = RefCell::new(Reporter::new());
        let listener = move |event| reporter.borrow_mut().hear(event);
        let context = Context::new(Executor::Threads(self.threads()), listener);
        context.with_device(self.device).with_memory(self.memory())
    }

    /// One piece of work may take all of the machine's memory, and several only what is free.
    /// Where the system does not tell, there is no limit.
    fn memory(&self) -> Memory {
        if let Some(bytes) = self.memory {
            return Memory { alone: bytes, together: bytes };
        }
        let Ok(mut system) = sysinfo::System::new() else { return Memory::UNLIMITED };
        system.refresh_memory();
        let container = system.cgroup_limits().map_or(u64::MAX, |limits| limits.total_memory);
        match system.total_memory().min(container) as f64 {
            0.0 => Memory::UNLIMITED,
            alone => Memory { alone, together: alone.min(system.available_memory() as f64) },
        }
    }
}

fn gigabytes(text: &str) -> Result<f64, &'static str> {
    let amount = text.parse::<f64>().ok().filter(|&amount| amount > 0.0);
    Ok(1e9 * amount.ok_or("expected a positive number of gigabytes")?)
}
