//! Curves on shared axes.

use super::canvas::{Canvas, Key};
use super::frame::Frame;
use super::{Figure, Pen, Scale};

pub struct Series {
    pub label: String,
    pub pen: Pen,
    pub points: Vec<(f64, f64)>,
}

pub struct Lines {
    pub x: Scale,
    pub y: Scale,
    pub series: Vec<Series>,
    /// Whether each point is marked.
    pub dots: bool,
}

impl Lines {
    pub fn draw(&self, title: String, caption: String) -> Figure {
        let mut canvas = Canvas::default();
        let frame = Frame::new(&mut canvas, &self.x, &self.y, 260.0, 0.0);
        frame.rule_across(&mut canvas);
        frame.rule_up(&mut canvas);
        // The first series is drawn last, on top.
        for Series { pen, points, .. } in self.series.iter().rev() {
            let points: Vec<_> = points.iter().map(|&point| frame.place(point)).collect();
            canvas.line(&points, *pen);
            if points.len() == 1 || self.dots && *pen != Pen::GUIDE {
                points.iter().for_each(|&point| canvas.dot(point, pen.colour));
            }
        }
        let keys: Vec<_> = self.series.iter().map(|s| (s.label.as_str(), s.pen)).collect();
        let bottom = canvas.legend(frame.bottom(), &keys, Key::Line);
        canvas.finish(bottom, title, caption)
    }
}

/// Every point's height, from which to make the y scale.
pub fn heights(series: &[Series]) -> Vec<f64> {
    series.iter().flat_map(|series| &series.points).map(|point| point.1).collect()
}
