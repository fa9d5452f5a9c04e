//! Tells of a job on standard error: with a bar on a terminal, and elsewhere in a few lines.

use std::collections::HashSet;
use std::time::Instant;

use commensal_engine::run::{Event, Forecast};
use indicatif::{ProgressBar, ProgressStyle};

use crate::output;

const TICKS: f32 = 1000.0;
/// Seconds. Later lines come each time that the job has run twice as long.
const SHORTEST_PAUSE: f64 = 20.0;

pub struct Reporter {
    bar: ProgressBar,
    began: Instant,
    forecast: Forecast,
    /// When the time left may next be written as a line.
    next_line: f64,
    /// Every fold would repeat what the first one said.
    said: HashSet<String>,
}

impl Reporter {
    pub fn new() -> Self {
        let template = "{msg:40!} {wide_bar} {percent:>3}% {elapsed} {prefix}";
        let style = ProgressStyle::with_template(template).expect("the template is valid");
        Self {
            bar: ProgressBar::new(TICKS as u64).with_style(style),
            began: Instant::now(),
            forecast: Forecast::default(),
            next_line: 0.0,
            said: HashSet::new(),
        }
    }

    pub fn hear(&mut self, event: Event) {
        let now = self.began.elapsed().as_secs_f64();
        self.forecast.hear(&event, now);
        match event {
            Event::Stage { name, done } => self.show(name, done, now),
            Event::Device(name) => self.note_once(format!("Device: {name}.")),
            Event::Note(note) => self.note_once(note),
            Event::Expected { .. } | Event::Partial(_) | Event::Loss { .. } => {}
        }
    }

    fn show(&mut self, stage: String, done: f32, now: f64) {
        let left = self.forecast.words();
        if let Some(left) = &left
            && self.bar.is_hidden()
            && now >= self.next_line
        {
            output::note(&format!("{stage}: {:.0}% done, {left}.", 100.0 * done));
            self.next_line = now + now.max(SHORTEST_PAUSE);
        }
        self.bar.set_position((done * TICKS) as u64);
        self.bar.set_prefix(left.unwrap_or_default());
        self.bar.set_message(stage);
    }

    fn note_once(&mut self, note: String) {
        if self.said.insert(note.clone()) {
            self.bar.suspend(|| output::note(&note));
        }
    }
}
