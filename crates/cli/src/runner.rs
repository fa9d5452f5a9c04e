//! Runs jobs on this machine's threads, with a progress bar on a terminal.

use std::cell::RefCell;
use std::collections::HashSet;
use std::num::NonZeroUsize;

use anyhow::Result;
use clap::Args;
use commensal_engine::run::{Context, DeviceChoice, Event, Executor, Job};
use indicatif::{ProgressBar, ProgressStyle};

use crate::arguments::choice;
use crate::output;

const TICKS: f32 = 1000.0;

#[derive(Args, Default)]
#[command(next_help_heading = "Machine")]
pub struct Runner {
    /// How many threads to use [default: one a core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// Where networks are trained; auto takes a real GPU, and otherwise the CPU
    #[arg(long, default_value_t, value_parser = choice::<DeviceChoice>())]
    device: DeviceChoice,
}

impl Runner {
    pub fn run<J: Job>(&self, job: &J) -> Result<J::Output> {
        Ok(futures::executor::block_on(job.run(&self.context()?))?)
    }

    pub fn threads(&self) -> usize {
        let threads = self.threads.or_else(|| std::thread::available_parallelism().ok());
        threads.map_or(1, NonZeroUsize::get)
    }

    pub fn context(&self) -> Result<Context> {
        let style = ProgressStyle::with_template("{msg:40!} {wide_bar} {percent:>3}% {elapsed}")?;
        let bar = ProgressBar::new(TICKS as u64).with_style(style);
        let executor = Executor::Threads(self.threads());
        // Every fold would repeat what the first one said.
        let (said, paused) = (RefCell::new(HashSet::new()), bar.clone());
        let note_once = move |note: String| {
            if said.borrow_mut().insert(note.clone()) {
                paused.suspend(|| output::note(&note));
            }
        };
        let listener = move |event| match event {
            Event::Stage { name, done } => {
                bar.set_message(name);
                bar.set_position((done * TICKS) as u64);
            }
            Event::Device(name) => note_once(format!("Device: {name}.")),
            Event::Note(note) => note_once(note),
            Event::Partial(_) | Event::Loss { .. } => {}
        };
        Ok(Context::new(executor, listener).with_device(self.device))
    }
}
