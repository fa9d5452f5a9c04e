//! What the default method's steps cost.

use super::Stack;
use super::lessons::{MOST_DEALS, PARTS};
use crate::methods::Size;
use crate::methods::size::{FLOAT, FLOP, NANOSECOND, inverse};
use crate::run::Cost;

/// Of a pair, at most.
const FEATURES: f64 = 110.0;

impl Stack {
    /// Of describing hidden links, and of fitting a network to them.
    pub(super) fn learning(&self, size: Size) -> [Cost; 2] {
        let part = (size.links / PARTS as f64).max(1.0);
        let parts = (self.hidden_links as f64 / part).ceil().min((MOST_DEALS * PARTS) as f64);
        let cells = 9.0 * parts * part * FEATURES;
        let describing = parts * (view(size).seconds + 30.0 * NANOSECOND * size.pairs());
        let step = 6.0 * FLOP * self.network.units as f64 + 1.5 * NANOSECOND;
        [
            Cost::new(view(size).bytes + 2.0 * FLOAT * cells, describing),
            Cost::new(3.0 * FLOAT * cells, self.network.epochs as f64 * cells * step),
        ]
    }

    pub(super) fn scoring(&self, size: Size) -> Cost {
        let of_pair = FEATURES * (3.0 * FLOP * self.network.units as f64 + 2.0 * NANOSECOND);
        let block = FLOAT * 2.0 * FEATURES * (32.0 * size.diseases).max(8192.0).min(size.pairs());
        let scores = Cost::new(0.0, of_pair * size.pairs()).shared();
        view(size).then(scores).beside(block + 2.0 * (FLOAT + 1.0) * size.pairs())
    }
}

/// Of the tables that describe one set of visible links.
fn view(size: Size) -> Cost {
    let Size { microbes, diseases, links, studies, .. } = size;
    let rows = 42.0 * diseases + 6.0 * microbes + 3.0 * studies + 700.0;
    let steps = 3.0 * rows * diseases + 1000.0 * (links + microbes);
    Cost::new(FLOAT * rows * diseases, 4.0 * inverse(diseases).seconds + NANOSECOND * steps)
}
