//! Running jobs: their cost and progress, random numbers, and the mapping of tasks over threads or workers.

mod cost;
mod device;
mod executor;
mod forecast;
mod relay;
pub mod remote;
mod seed;

use std::ops::Range;
use std::rc::Rc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

pub use self::cost::{Cost, Memory};
pub use self::device::{CheckGpu, DeviceChoice};
pub use self::executor::{Executor, Tasks};
pub use self::forecast::Forecast;
pub use self::seed::Seed;
use crate::Result;

/// Something that the page or the command line asks for. List it in [`remote`].
pub trait Job: Serialize + DeserializeOwned + Sync + 'static {
    type Output: Serialize + DeserializeOwned + Send;

    fn run(&self, context: &Context) -> impl Future<Output = Result<Self::Output>>;
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Event {
    /// How long the whole job should take.
    Expected { seconds: f64 },
    /// `done` is the finished share of the whole job.
    Stage { name: String, done: f32 },
    /// Something that the user should know about the result.
    Note(String),
    /// The name of the device on which networks are now being trained.
    Device(String),
    /// One point of a network's training curve. Steps count from 1.
    Loss { curve: String, step: u32, value: f32 },
    /// The job's output so far, in postcard.
    Partial(serde_bytes::ByteBuf),
}

/// Where a job runs, and who listens to it.
#[derive(Clone)]
pub struct Context {
    executor: Executor,
    device: DeviceChoice,
    memory: Memory,
    /// The shares of the whole job at which this part of it starts and ends.
    span: [f64; 2],
    listener: Rc<dyn Fn(Event)>,
}

impl Context {
    /// Networks are trained on the CPU, and memory has no limit.
    pub fn new(executor: Executor, listener: impl Fn(Event) + 'static) -> Self {
        let (device, memory) = (DeviceChoice::Cpu, Memory::UNLIMITED);
        Self { executor, device, memory, span: [0.0, 1.0], listener: Rc::new(listener) }
    }

    pub fn with_memory(self, memory: Memory) -> Self {
        Self { memory, ..self }
    }

    pub fn with_device(self, device: DeviceChoice) -> Self {
        Self { device, ..self }
    }

    /// One thread, and no listener.
    pub fn quiet() -> Self {
        Self::new(Executor::Threads(1), |_| {})
    }

    /// For a job within a job, whose partial results are not the outer one's.
    pub(crate) fn without_partials(&self) -> Self {
        let outer = self.listener.clone();
        let listener = move |event| {
            if !matches!(event, Event::Partial(_)) {
                outer(event);
            }
        };
        Self { listener: Rc::new(listener), ..self.clone() }
    }

    pub fn emit(&self, event: Event) {
        (self.listener)(event);
    }

    pub fn stage(&self, name: impl Into<String>, done: usize, of: usize) {
        let done = self.share(done as f64 / of.max(1) as f64) as f32;
        self.emit(Event::Stage { name: name.into(), done });
    }

    /// For the work between two shares of this context's own.
    pub(crate) fn between(&self, start: f64, end: f64) -> Self {
        Self { span: [self.share(start), self.share(end)], ..self.clone() }
    }

    /// For some of so many equal steps.
    pub(crate) fn part(&self, steps: Range<usize>, of: usize) -> Self {
        self.between(steps.start as f64 / of as f64, steps.end as f64 / of as f64)
    }

    fn share(&self, own: f64) -> f64 {
        let [start, end] = self.span;
        (start + own * (end - start)).min(end)
    }

    pub fn note(&self, note: impl Into<String>) {
        self.emit(Event::Note(note.into()));
    }
}
