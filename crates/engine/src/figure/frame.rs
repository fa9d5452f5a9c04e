//! The plotting area, with its axes and their labels.

use super::canvas::{Anchor, Canvas, LEADING, Point, WIDTH, fitted, widest};
use super::scale::Scale;

const TOP: f64 = 12.0;
const RIGHT: f64 = WIDTH - 20.0;
const GRID: f64 = 0.12;
const AXIS: f64 = 0.55;

pub struct Frame<'a> {
    x: &'a Scale,
    y: &'a Scale,
    across: (f64, f64),
    up: (f64, f64),
}

impl<'a> Frame<'a> {
    /// Draws the labels. `spare` is kept free on the right.
    pub fn new(canvas: &mut Canvas, x: &'a Scale, y: &'a Scale, height: f64, spare: f64) -> Self {
        let labels = widest(y.ticks.iter().map(|tick| tick.1.as_str())).min(0.4 * WIDTH);
        let left = labels + if y.title.is_empty() { 14.0 } else { 34.0 };
        let (right, bottom) = (RIGHT - spare, TOP + height);
        let frame = Self { x, y, across: (left, right), up: (bottom, TOP) };
        for (value, label) in &y.ticks {
            let at = (left - 8.0, y.place(*value, frame.up));
            canvas.text(at, Anchor::End, &fitted(label, labels));
        }
        // Crowded labels are thinned, since a shortened number would mislead.
        let needed = (widest(x.ticks.iter().map(|tick| tick.1.as_str())) + 4.0) / (right - left);
        for (value, label) in x.ticks.iter().step_by(stride(needed, x.ticks.len())) {
            canvas.text((x.place(*value, frame.across), bottom + 13.0), Anchor::Middle, label);
        }
        canvas.text(((left + right) / 2.0, bottom + 33.0), Anchor::Middle, &x.title);
        if !y.title.is_empty() {
            canvas.side_title(TOP + height / 2.0, &y.title);
        }
        frame
    }

    pub fn place(&self, (x, y): (f64, f64)) -> Point {
        (self.x.place(x, self.across), self.y.place(y, self.up))
    }

    /// Where the labels end.
    pub fn bottom(&self) -> f64 {
        self.up.0 + 30.0 + LEADING
    }

    /// The x axis, and a grid line for each tick of y.
    pub fn rule_across(&self, canvas: &mut Canvas) {
        let (left, right) = self.across;
        for y in self.y.ticks.iter().map(|tick| self.y.place(tick.0, self.up)) {
            canvas.rule((left, y), (right, y), GRID);
        }
        canvas.rule((left, self.up.0), (right, self.up.0), AXIS);
    }

    /// The y axis, and a grid line for each tick of x.
    pub fn rule_up(&self, canvas: &mut Canvas) {
        let (bottom, top) = self.up;
        for x in self.x.ticks.iter().map(|tick| self.x.place(tick.0, self.across)) {
            canvas.rule((x, bottom), (x, top), GRID);
        }
        canvas.rule((self.across.0, bottom), (self.across.0, top), AXIS);
    }
}

/// Every how many labels fit, if each needs `share` of the axis.
fn stride(share: f64, labels: usize) -> usize {
    ((share * labels as f64).ceil() as usize).max(1)
}
