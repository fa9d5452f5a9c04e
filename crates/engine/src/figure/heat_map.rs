//! A small grid of shaded values.

use super::canvas::{Anchor, Canvas, LEADING, WIDTH, widest};
use super::frame::Frame;
use super::pen::shade;
use super::scale::extent;
use super::{Figure, Scale};

pub struct HeatMap {
    /// Both are [`Scale::named`].
    pub x: Scale,
    pub y: Scale,
    /// What the shade measures.
    pub measure: String,
    /// For each name of y, one for each name of x. A missing value leaves a gap.
    pub values: Vec<Option<f64>>,
    /// Written under `values`, without changing the shade. It may be empty.
    pub bracketed: Vec<Option<f64>>,
}

impl HeatMap {
    pub fn draw(&self, title: String, caption: String) -> Figure {
        let known: Vec<_> = self.values.iter().flatten().copied().collect();
        let (least, most) = extent(&known).unwrap_or_default();
        let (columns, rows) = (self.x.ticks.len().max(1), self.y.ticks.len());
        let mut canvas = Canvas::default();
        let height = (rows as f64 * 2.0 * LEADING).max(240.0);
        let frame = Frame::new(&mut canvas, &self.x, &self.y, height, 0.0);
        for (cell, value) in self.values.iter().enumerate() {
            let Some(value) = value else { continue };
            let (column, row) = ((cell % columns) as f64, (cell / columns) as f64);
            let (left, top) = frame.place((column - 0.5, row + 0.5));
            let (right, bottom) = frame.place((column + 0.5, row - 0.5));
            let (fill, ink) =
                shade(if most > least { (value - least) / (most - least) } else { 0.5 });
            let size = (right - left - 2.0, bottom - top - 2.0);
            canvas.rectangle((left + 1.0, top + 1.0), size, &fill);
            let mut labels = vec![format!("{value:.3}")];
            labels.extend(self.bracketed.get(cell).and_then(|v| v.map(|v| format!("({v:.3})"))));
            if widest(labels.iter().map(String::as_str)) < size.0 {
                let (x, middle) = frame.place((column, row));
                for (line, label) in labels.iter().enumerate() {
                    let below = line as f64 - (labels.len() - 1) as f64 / 2.0;
                    canvas.coloured_text((x, middle + 15.0 * below), label, ink);
                }
            }
        }
        let bottom = self.key(&mut canvas, frame.bottom(), (least, most));
        canvas.finish(bottom, title, caption)
    }

    /// The shades between the least and the greatest value. Returns its bottom.
    fn key(&self, canvas: &mut Canvas, top: f64, (least, most): (f64, f64)) -> f64 {
        const SHADES: u8 = 10;
        const SIDE: f64 = 14.0;
        let (left, middle) = ((WIDTH - f64::from(SHADES) * SIDE) / 2.0, top + LEADING / 2.0);
        for step in (0..SHADES).map(f64::from) {
            let (fill, _) = shade(step / f64::from(SHADES - 1));
            canvas.rectangle((left + step * SIDE, middle - SIDE / 2.0), (SIDE, SIDE), &fill);
        }
        canvas.text((left - 6.0, middle), Anchor::End, &format!("{least:.3}"));
        canvas.text((WIDTH - left + 6.0, middle), Anchor::Start, &format!("{most:.3}"));
        canvas.text((WIDTH / 2.0, middle + LEADING), Anchor::Middle, &self.measure);
        top + 2.0 * LEADING
    }
}
