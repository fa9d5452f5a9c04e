//! What MHCLMDA's steps cost.

use super::Mhclmda;
use crate::methods::Size;
use crate::methods::size::{FLOAT, FLOP, NANOSECOND};
use crate::run::Cost;

impl Mhclmda {
    pub(super) fn hypergraphs(size: Size) -> Cost {
        let cubes = size.microbes.powi(3) + size.diseases.powi(3);
        let seconds = 4.0 * FLOP * cubes + 30.0 * NANOSECOND * size.squares();
        size.similarities().then(Cost::new(3.0 * FLOAT * size.squares(), seconds))
    }

    pub(super) fn training(&self, size: Size) -> Cost {
        let [width, hidden, neighbours] =
            [self.width, self.hidden, self.neighbours].map(|n| n as f64);
        let (squares, pairs, nodes) = (size.squares(), size.pairs(), size.nodes());
        // Hyperedges overlap, so a node has about four times their size in neighbours.
        let entries = (4.0 * neighbours * nodes).min(squares);
        let floats =
            22.0 * squares + 16.0 * pairs + nodes * (8.0 * hidden + 60.0 * width) + 40.0 * entries;
        let flops =
            width * (30.0 * (squares + pairs) + 12.0 * nodes * hidden) + 12.0 * entries * nodes;
        let epoch = FLOP * flops + 20.0 * NANOSECOND * (squares + pairs);
        Cost::new(FLOAT * floats, self.epochs as f64 * epoch)
    }
}
