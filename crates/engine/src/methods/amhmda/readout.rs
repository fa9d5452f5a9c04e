//! Self-attention over a node's three layers, with each key's shares normalised over the queries.

use commensal_compute::tensor::{Activation, Tensor, softmax};

use crate::methods::network::{Dense, Weights, row_dots, sum};

pub struct Readout {
    /// A bias would be the same for all queries, and so cancel in the softmax.
    query: Tensor,
    key: Dense,
    value: Dense,
    /// Of each query's result.
    factors: [Tensor; 3],
    shift: Tensor,
}

impl Readout {
    pub fn new(weights: &mut Weights, width: usize) -> Self {
        Self {
            query: weights.uniform(width, width, width),
            key: weights.layer(width, width),
            value: weights.layer(width, width),
            factors: [(); 3].map(|()| weights.uniform(1, 1, 3)),
            shift: weights.uniform(1, 1, 3),
        }
    }

    /// The queries' weights are folded into the keys', and the layers are mixed before the values'
    /// weights are applied. That takes five products in place of nine.
    pub fn apply(&self, layers: &[Tensor; 3]) -> Tensor {
        let query = self.query.scale((self.query.rows() as f32).sqrt().recip());
        let [weights, bias] = self.key.parameters().map(|part| part.product_transposed(&query));
        let folded = Dense { weights, bias };
        let shares = layers.each_ref().map(|layer| {
            let key = folded.apply(layer, Activation::Linear);
            let by_query = softmax(&layers.each_ref().map(|query| row_dots(query, &key)));
            sum(&[0, 1, 2].map(|query| by_query[query].mul(&self.factors[query])))
        });
        let mixed = sum(&[0, 1, 2].map(|layer| layers[layer].mul(&shares[layer])));
        sum(&[
            mixed.product(&self.value.weights),
            sum(&shares).mul(&self.value.bias),
            self.shift.clone(),
        ])
    }
}

#[cfg(test)]
mod tests {
    use commensal_compute::tensor::Device;
    use futures::executor::block_on;

    use super::*;
    use crate::Matrix;
    use crate::methods::network::scores;
    use crate::run::Seed;

    #[test]
    fn folding_the_weights_changes_no_result() {
        let weights = &mut Weights::new(&Device::cpu(1), Seed(0));
        let (readout, layers) = (Readout::new(weights, 4), weights.normal(3, 4));
        let read = |tensor: &Tensor| block_on(scores(tensor)).unwrap();
        let query = Dense { weights: readout.query.clone(), bias: weights.normal(1, 4) };
        let [q, k, v] = [&query, &readout.key, &readout.value]
            .map(|part| read(&part.apply(&layers, Activation::Linear)));
        let raised = (q * k.transpose() / 2.0).map(f32::exp);
        let shares = raised.map_with_location(|_, key, x| x / raised.column(key).sum());
        let factors = Matrix::from_fn(1, 3, |_, query| read(&readout.factors[query])[0]);
        let expected = (factors * shares * v).add_scalar(read(&readout.shift)[0]);
        let found = readout.apply(&[0, 1, 2].map(|layer| layers.gather(&[layer])));
        assert!((read(&found) - expected).amax() < 1e-5);
    }
}
