//! What work costs, and whether the machine can hold it.

use super::{Context, Event};
use crate::{Error, Result};

/// How many times as long the same work takes here as natively.
const SLOWNESS: f64 = if cfg!(target_arch = "wasm32") { 2.5 } else { 1.0 };

/// A rough figure, known before the work starts.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Cost {
    /// At the peak. It errs on the high side.
    pub bytes: f64,
    /// On one native thread, with no GPU.
    pub seconds: f64,
    /// Those of the seconds that threads or workers can share.
    shared: f64,
}

impl Cost {
    pub fn new(bytes: f64, seconds: f64) -> Self {
        Self { bytes, seconds, shared: 0.0 }
    }

    /// For work that is mapped over tasks.
    pub fn shared(self) -> Self {
        Self { shared: self.seconds, ..self }
    }

    /// This, and then `next` in the memory that this has freed.
    pub fn then(self, next: Self) -> Self {
        Self {
            bytes: self.bytes.max(next.bytes),
            seconds: self.seconds + next.seconds,
            shared: self.shared + next.shared,
        }
    }

    /// While so many other bytes stay in use.
    pub fn beside(self, bytes: f64) -> Self {
        Self { bytes: self.bytes + bytes, ..self }
    }
}

/// One after another.
impl std::iter::Sum for Cost {
    fn sum<I: Iterator<Item = Self>>(costs: I) -> Self {
        costs.fold(Self::default(), Self::then)
    }
}

/// The bytes that work may take.
#[derive(Clone, Copy, Debug)]
pub struct Memory {
    /// Work that needs more is refused.
    pub alone: f64,
    /// Tasks run side by side only while they stay within this.
    pub together: f64,
}

impl Memory {
    pub const UNLIMITED: Self = Self { alone: f64::INFINITY, together: f64::INFINITY };
}

impl Context {
    /// Refuses work that would not fit. `what` names it, as the subject of a sentence.
    pub fn admit(&self, what: &str, bytes: f64) -> Result<()> {
        if bytes <= self.memory.alone {
            return Ok(());
        }
        let (needed, most) = (amount(bytes), amount(self.memory.alone));
        let cause = format!("{what} needs about {needed} of memory, and the limit here is {most}");
        Err(Error::TooLarge { cause, command: None })
    }

    /// Announces the whole job's cost.
    pub fn expect(&self, cost: Cost) {
        self.emit(Event::Expected { seconds: SLOWNESS * self.seconds(cost) });
    }

    /// A context for each step in turn, whose progress counts by the step's share of the time.
    pub fn split<const N: usize>(&self, steps: [Cost; N]) -> [Self; N] {
        let seconds = steps.map(|step| self.seconds(step));
        let (total, mut before) = (seconds.iter().sum::<f64>().max(f64::MIN_POSITIVE), 0.0);
        seconds.map(|own| {
            let start = before;
            before += own;
            self.between(start / total, before / total)
        })
    }

    /// The cost of mapping over these tasks here.
    pub fn cost_of_map(&self, tasks: &[Cost]) -> Cost {
        let all: Cost = tasks.iter().copied().sum();
        let longest = tasks.iter().map(|task| task.seconds).fold(0.0, f64::max);
        match self.width(tasks, 0.0) {
            1 => all,
            width => Cost::new(all.bytes * width as f64, longest.max(all.seconds / width as f64)),
        }
    }

    /// How many of these tasks run at once, if each thread or worker holds `more` bytes too.
    pub(crate) fn width(&self, tasks: &[Cost], more: f64) -> usize {
        let largest = tasks.iter().map(|task| task.bytes).fold(1.0, f64::max);
        let fitting = (self.memory.together / (largest + more)) as usize;
        self.cores().min(tasks.len()).min(fitting).max(1)
    }

    fn seconds(&self, cost: Cost) -> f64 {
        cost.seconds - cost.shared + cost.shared / self.cores() as f64
    }
}

fn amount(bytes: f64) -> String {
    match bytes {
        ..1e9 => format!("{:.0} MB", (bytes / 1e6).ceil()),
        _ => format!("{:.1} GB", bytes / 1e9),
    }
}
