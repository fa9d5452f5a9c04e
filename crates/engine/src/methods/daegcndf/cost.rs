//! What DAEGCNDF's steps cost.

use commensal_learn::classifier::Kind;

use super::{AutoEncoder, Daegcndf, Gcn, Learner, Sampler};
use crate::methods::Size;
use crate::methods::size::{FLOAT, FLOP, NANOSECOND};
use crate::run::Cost;

/// Of the samplers that cluster.
const USUAL_ROUNDS: f64 = 40.0;

impl Daegcndf {
    /// Of the similarities, the negatives, the graph network and the auto-encoder.
    pub(super) fn preparing(&self, size: Size) -> [Cost; 4] {
        let nodes = size.microbes * size.groups + size.diseases.powi(2);
        let grouping =
            Cost::new(FLOAT * (size.squares() + nodes), 10.0 * NANOSECOND * size.squares());
        let held = FLOAT * nodes + 16.0 * size.pairs();
        let gcn = self.gcn.as_ref().map_or(Cost::default(), |gcn| gcn.cost(size)).beside(held);
        let encoder = self.encoder.as_ref().map_or(Cost::default(), |encoder| encoder.cost(size));
        let sampling = self.sampling(size, nodes).beside(held);
        // The device keeps the first network's buffers for reuse.
        [size.similarities().then(grouping), sampling, gcn, encoder.beside(gcn.bytes)]
    }

    /// `nodes` counts the cells of the distinct similarities.
    fn sampling(&self, size: Size, nodes: f64) -> Cost {
        let (copies, bytes_a_pair, passes) = match self.negatives.sampler {
            Sampler::Random => (1.0, 32.0, 0.02),
            Sampler::KMeans => (2.0, 32.0, 1.0),
            Sampler::GaussianMixture => (3.0, 32.0, 3.0),
            Sampler::CoClustering | Sampler::Biclustering => (4.0, 400.0, 10.0),
        };
        let round =
            self.negatives.clusters as f64 * (NANOSECOND * size.pairs() + 6.0 * FLOP * nodes);
        Cost::new(
            copies * FLOAT * nodes + bytes_a_pair * size.pairs(),
            passes * USUAL_ROUNDS * round,
        )
    }

    /// Of fitting the classifier, and of scoring with it.
    pub(super) fn learning(&self, size: Size) -> [Cost; 2] {
        let code = self.encoder.as_ref().map_or(0.0, |encoder| encoder.code as f64);
        let width = code + self.gcn.as_ref().map_or(0.0, |gcn| 2.0 * gcn.width as f64);
        let (rows, queries) = (2.0 * size.links, size.grouped().pairs());
        let features =
            FLOAT * (2.0 * size.grouped().nodes() * (8.0 * code + width) + 90.0 * code.powi(2));
        let held = features + 4.0 * FLOAT * width * (rows + queries.min(20_000.0));
        let encoding =
            Cost::new(0.0, queries * (84.0 * FLOP * code.powi(2) + 10.0 * NANOSECOND * width))
                .shared();
        let [fitting, scoring] = match &self.learner {
            Learner::Forests(settings) => {
                let trees = (settings.trees() * settings.usual_layers()) as f64;
                let depth = rows.max(2.0).log2();
                let seconds = NANOSECOND * trees * rows * depth * width.sqrt();
                let fitting = Cost::new(trees * (200.0 + rows), seconds);
                let scoring = Cost::new(fitting.bytes, 0.4 * NANOSECOND * trees * queries * depth);
                [fitting.shared(), scoring.shared()]
            }
            Learner::Standard(kind) => {
                let against_all = matches!(kind, Kind::Svm | Kind::NearestNeighbours);
                let flops = 2.0 * width * if against_all { rows } else { 100.0 };
                let kernel = f64::from(*kind == Kind::Svm) * rows.powi(2).min(7e7);
                let fitting = Cost::new(FLOAT * kernel, 400.0 * NANOSECOND * rows * width);
                [fitting, Cost::new(0.0, FLOP * queries * flops).shared()]
            }
        };
        [fitting, encoding.then(scoring)].map(|step| step.beside(held + 2.0 * FLOAT * size.pairs()))
    }
}

impl Gcn {
    fn cost(&self, size: Size) -> Cost {
        let (width, squares) = (self.width as f64, size.grouped().squares());
        let floats = 2.0 * squares + width * (60.0 * size.nodes() + 60.0 * width);
        let flops = width * (8.0 * squares + 40.0 * size.nodes() * width);
        let epoch = FLOP * flops + 3.0 * NANOSECOND * width * size.links;
        Cost::new(FLOAT * floats, self.epochs as f64 * epoch)
    }
}

impl AutoEncoder {
    fn cost(&self, size: Size) -> Cost {
        let (code, rows) = (self.code as f64, 2.0 * size.links);
        let (batch, _, epochs) = self.recipe(rows as usize);
        let weights = 16.0 * code * size.nodes() + 84.0 * code.powi(2);
        let of_row = 8.0 * size.nodes() + 90.0 * code;
        let floats = 5.0 * weights + of_row * batch.min(Self::MOST_ROWS) as f64;
        let epoch = rows * (5.5 * FLOP * weights + NANOSECOND * of_row)
            + 1.5 * NANOSECOND * weights * (rows / batch as f64).ceil();
        Cost::new(FLOAT * floats, epochs as f64 * epoch)
    }
}
