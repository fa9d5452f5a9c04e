//! Two rankings side by side, with a line for each candidate that both have.

use commensal_data::Dataset;

use super::canvas::{Anchor, Canvas, LEADING, WIDTH, fitted};
use super::{Figure, Pen};
use crate::ranking::Versus;

/// The room for each column of names.
const NAMES: f64 = 210.0;

pub fn versus(versus: &Versus, dataset: &Dataset) -> Figure {
    let mut canvas = Canvas::default();
    let height = |place: usize| (place + 2) as f64 * LEADING;
    let (xs, anchors, outwards) =
        ([NAMES, WIDTH - NAMES], [Anchor::End, Anchor::Start], [-8.0, 8.0]);
    for side in 0..2 {
        let (x, anchor) = (xs[side] + outwards[side], anchors[side]);
        canvas.text((x, LEADING / 2.0), anchor, &versus.methods[side].to_uppercase());
        for (place, row) in versus.tops[side].iter().enumerate() {
            let (microbe, y) = (&dataset[row.0.microbe], height(place));
            let opposite = versus.tops[1 - side].iter().position(|other| other == row);
            let pen = Pen::numbered(usize::from(opposite.is_none()));
            if side == 0
                && let Some(other) = opposite
            {
                canvas.line(&[(xs[0], y), (xs[1], height(other))], pen);
            }
            canvas.dot((xs[side], y), pen.colour);
            let other =
                if opposite.is_none() { format!(" ({})", row.1[1 - side]) } else { String::new() };
            let name = fitted(&format!("{}{other}", microbe.name), NAMES - 12.0);
            canvas.name((x, y), anchor, &name, microbe.is_italic());
        }
    }
    let (top, shared) = (versus.tops[0].len(), versus.shared());
    let caption = "Each method's best candidates, from the top. A line joins a microbe that is in both \
        lists. The others have their rank by the other method in brackets.";
    canvas.finish(height(top), format!("{shared} of the top {top} are shared"), caption.into())
}
