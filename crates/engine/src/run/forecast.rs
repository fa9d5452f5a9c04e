//! How long a job has left: its stated cost, corrected by the pace that it really keeps.

use super::Event;

/// A job counts as long from here, a little under a minute because the figure is rough.
const LONG: f64 = 45.0;
/// The stated cost weighs as much as this many seconds of measured progress.
const TRUST: f64 = 10.0;

/// Follows one listener's events. Times are in seconds on the listener's own clock.
#[derive(Default)]
pub struct Forecast {
    /// The whole job's seconds, if it stated them.
    expected: Option<f64>,
    /// The time and the finished share from which the pace is measured.
    start: Option<(f64, f64)>,
    done: f64,
    /// Once the job is known to be long.
    left: Option<f64>,
}

impl Forecast {
    pub fn hear(&mut self, event: &Event, now: f64) {
        match *event {
            Event::Expected { seconds } => {
                *self = Self { expected: Some(seconds), ..Self::default() };
                self.advance(0.0, now);
            }
            Event::Stage { done, .. } => {
                // Another job has begun, or this one starts again without its GPU.
                if f64::from(done) < self.done {
                    *self = Self::default();
                }
                self.advance(done.into(), now);
            }
            _ => {}
        }
    }

    fn advance(&mut self, done: f64, now: f64) {
        let (began, before) = *self.start.get_or_insert((now, done));
        let (elapsed, gained) = (now - began, done - before);
        let whole = match self.expected {
            Some(expected) => Some(expected * (elapsed + TRUST) / (expected * gained + TRUST)),
            None => (elapsed >= TRUST && gained > 0.0).then(|| elapsed / gained),
        };
        let left = whole.map(|whole| whole * (1.0 - done));
        self.left = left.filter(|left| self.left.is_some() || elapsed + left >= LONG);
        self.done = done;
    }

    /// Such as "about 5 minutes left". A short job has none.
    pub fn words(&self) -> Option<String> {
        let minutes = self.left? / 60.0;
        Some(match minutes {
            ..0.75 => "under a minute left".into(),
            ..1.5 => "about a minute left".into(),
            ..100.0 => format!("about {} minutes left", minutes.round()),
            ..2880.0 => format!("about {} hours left", (minutes / 60.0).round()),
            _ => format!("about {} days left", (minutes / 1440.0).round()),
        })
    }
}
