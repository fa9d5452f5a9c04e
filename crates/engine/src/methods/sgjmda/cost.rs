//! What SGJMDA's steps cost.

use super::Sgjmda;
use crate::methods::Size;
use crate::methods::size::{FLOAT, FLOP, NANOSECOND};
use crate::run::Cost;

impl Sgjmda {
    /// Of the microbes' similarities, and of the diseases'.
    pub(super) fn fusing(&self, size: Size) -> [Cost; 2] {
        let rounds = self.fusion.usual_rounds() as f64;
        [size.microbes, size.diseases].map(|nodes| {
            let round = nodes.powi(2) * (12.0 * FLOP * nodes + 20.0 * NANOSECOND);
            let fusion = Cost::new(FLOAT * (size.squares() + 11.0 * nodes.powi(2)), rounds * round);
            size.similarities().then(fusion)
        })
    }

    pub(super) fn training(&self, size: Size) -> Cost {
        let [width, heads, memory] = [self.width, self.heads, self.memory].map(|n| n as f64);
        let (nodes, messages) = (size.nodes(), size.links * heads * width);
        let of_node = 80.0 * memory + width * (70.0 + 12.0 * heads);
        let weights = 8.0 * memory * (width + memory) + width.powi(2) * (4.0 + 2.0 * heads);
        let floats = 4.0 * size.squares() + nodes * of_node + 8.0 * messages + 5.0 * weights;
        let flops =
            6.0 * nodes * (2.0 * weights + 3.0 * memory * width) + 4.0 * size.squares() * width;
        let epoch = FLOP * flops + NANOSECOND * (10.0 * messages + nodes * of_node);
        let start = 2.0 * FLOP * (size.microbes.powi(3) + size.diseases.powi(3));
        Cost::new(FLOAT * (floats + 5.0 * size.pairs()), start + self.epochs as f64 * epoch)
    }
}
