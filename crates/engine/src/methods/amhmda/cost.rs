//! What AMHMDA's steps cost.

use super::{Amhmda, CHUNK};
use crate::methods::Size;
use crate::methods::size::{FLOAT, FLOP, NANOSECOND};
use crate::run::Cost;

impl Amhmda {
    pub(super) fn views(size: Size) -> Cost {
        let floats = 7.0 * size.squares() + 3.0 * size.nodes() * size.grouped().nodes();
        let views =
            Cost::new(FLOAT * floats + 16.0 * size.pairs(), 50.0 * NANOSECOND * size.squares());
        size.similarities().then(views)
    }

    pub(super) fn training(&self, size: Size) -> Cost {
        let (width, batch, grouped) = (self.width as f64, self.batch as f64, size.grouped());
        let [of_pair, flops] = self.of_pair();
        let encoding = 12.0 * width * (grouped.squares() + 3.0 * grouped.nodes() * width);
        let step = FLOP * (encoding + 3.0 * batch * flops) + NANOSECOND * batch * of_pair;
        let graphs =
            4.0 * (size.microbes * size.groups + size.diseases.powi(2) + grouped.squares());
        let floats = graphs + 50.0 * size.nodes() * width + batch.max(CHUNK as f64) * of_pair;
        Cost::new(FLOAT * floats, self.epochs as f64 * (2.0 * size.links / batch).ceil() * step)
    }

    pub(super) fn scoring(&self, size: Size) -> Cost {
        let [of_pair, flops] = self.of_pair();
        let seconds = size.grouped().pairs() * (FLOP * flops + 0.3 * NANOSECOND * of_pair);
        Cost::new(2.0 * FLOAT * size.pairs(), seconds)
    }

    /// The floats that one pair's graph takes in training, and the operations of one pass.
    fn of_pair(&self) -> [f64; 2] {
        let (width, hypernodes) = (self.width as f64, self.hypernodes as f64);
        let floats = 8.0 * hypernodes * (width + hypernodes) + 150.0 * width;
        [floats, 2.0 * width * (hypernodes.powi(2) + 16.0 * width)]
    }
}
