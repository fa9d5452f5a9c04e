//! Horizontal bars from zero, in labelled groups.

use super::canvas::{Anchor, Canvas, Key};
use super::frame::Frame;
use super::{Figure, Pen, Scale};

const THICKNESS: f64 = 16.0;
const GAP: f64 = 14.0;

pub struct Bars {
    /// What the bars' length measures.
    pub measure: String,
    /// The kinds of bar that a group can have.
    pub kinds: Vec<(String, Pen)>,
    /// From the top: a label, and a value of at least zero for each kind that the group has.
    pub groups: Vec<(String, Vec<Option<f64>>)>,
}

impl Bars {
    pub fn draw(&self, title: String, caption: String) -> Figure {
        let values: Vec<_> = self.groups.iter().flat_map(|g| &g.1).flatten().copied().collect();
        let x = Scale::from_zero(&self.measure, &values);
        let y = Scale::named("", self.groups.iter().rev().map(|group| group.0.clone()).collect());
        let is_used = |kind| self.groups.iter().any(|g| matches!(g.1.get(kind), Some(&Some(_))));
        let used = self.kinds.iter().enumerate().filter(|&(kind, _)| is_used(kind));
        let keys: Vec<_> = used.map(|(_, (label, pen))| (label.as_str(), *pen)).collect();
        let height = (keys.len() as f64 * THICKNESS + GAP) * self.groups.len() as f64;
        let mut canvas = Canvas::default();
        let frame = Frame::new(&mut canvas, &x, &y, height, 24.0);
        frame.rule_up(&mut canvas);
        for (place, (_, values)) in self.groups.iter().rev().enumerate() {
            let (left, middle) = frame.place((0.0, place as f64));
            let mut top = middle - values.iter().flatten().count() as f64 * THICKNESS / 2.0;
            for (value, (_, pen)) in values.iter().zip(&self.kinds) {
                let Some(value) = *value else { continue };
                let (right, _) = frame.place((value, 0.0));
                canvas.rectangle((left, top + 1.0), (right - left, THICKNESS - 2.0), pen.colour);
                let at = (right + 5.0, top + THICKNESS / 2.0);
                canvas.text(at, Anchor::Start, &format!("{value:.3}"));
                top += THICKNESS;
            }
        }
        let bottom = canvas.legend(frame.bottom(), &keys, Key::Block);
        canvas.finish(bottom, title, caption)
    }
}
