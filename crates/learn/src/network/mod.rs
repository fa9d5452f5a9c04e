//! A small network that turns a table of features into log-odds.

mod training;

use commensal_compute::{Matrix, Result, product};
use rand::Rng;
use serde::{Deserialize, Serialize};

use self::training::Weights;
pub use self::training::{Examples, Settings};

/// One layer of rectified units, beside a linear term.
///
/// It is plain numbers, which can travel to workers. One pass through it gives both outputs and
/// slopes, at half the work of automatic differentiation.
#[derive(Clone, Serialize, Deserialize)]
pub struct Network {
    /// Features x units.
    hidden: Matrix,
    thresholds: Vec<f32>,
    /// The output's weights on the units.
    output: Vec<f32>,
    /// Its weights on the features.
    linear: Vec<f32>,
    bias: f32,
}

pub struct Pass {
    pub outputs: Vec<f32>,
    /// Rows x units, once rectified.
    units: Matrix,
}

impl Network {
    /// Minimises cross-entropy. With no example, every output is 0.
    pub async fn fit(
        examples: Examples<'_>,
        width: usize,
        settings: Settings,
        rng: &mut impl Rng,
    ) -> Result<Self> {
        Self::read(&Weights::fit(examples, width, settings, rng)).await
    }

    async fn read(Weights { hidden, thresholds, output, linear, bias }: &Weights) -> Result<Self> {
        Ok(Self {
            hidden: Matrix::from_row_slice(hidden.rows(), hidden.columns(), &hidden.read().await?),
            thresholds: thresholds.read().await?,
            output: output.read().await?,
            linear: linear.read().await?,
            bias: bias.read().await?[0],
        })
    }

    /// `features` has a column for each feature, and at least one row.
    pub fn apply(&self, features: &Matrix) -> Pass {
        let rows = features.nrows();
        let (mut units, mut outputs) = (product(features, &self.hidden), vec![self.bias; rows]);
        let mut add = |weight: f32, terms: &[f32]| {
            outputs.iter_mut().zip(terms).for_each(|(output, term)| *output += weight * term);
        };
        let of_units = self.thresholds.iter().zip(&self.output);
        for (unit, (threshold, &weight)) in
            units.as_mut_slice().chunks_exact_mut(rows).zip(of_units)
        {
            unit.iter_mut()
                .for_each(|sum| *sum = if *sum > -threshold { *sum + threshold } else { 0.0 });
            add(weight, unit);
        }
        for (feature, &weight) in features.as_slice().chunks_exact(rows).zip(&self.linear) {
            add(weight, feature);
        }
        Pass { outputs, units }
    }

    /// Rows x `chosen` features: how fast the output rises with each.
    pub fn slopes(&self, Pass { mut units, .. }: Pass, chosen: &[usize]) -> Matrix {
        units.as_mut_slice().iter_mut().for_each(|unit| *unit = f32::from(*unit > 0.0));
        let through = |unit: usize, at: usize| self.output[unit] * self.hidden[(chosen[at], unit)];
        let mut slopes =
            product(&units, &Matrix::from_fn(self.output.len(), chosen.len(), through));
        for (slopes, &feature) in slopes.as_mut_slice().chunks_exact_mut(units.nrows()).zip(chosen)
        {
            let direct = self.linear[feature];
            slopes.iter_mut().for_each(|slope| *slope += direct);
        }
        slopes
    }
}

#[cfg(test)]
mod tests {
    use commensal_compute::tensor::Tensor;
    use futures::executor::block_on;
    use rand::SeedableRng;
    use rand_chacha::ChaCha8Rng;

    use super::*;

    #[test]
    fn outputs_and_slopes_are_those_of_automatic_differentiation() {
        let rows: Vec<_> = (0..300).map(|cell| (cell as f32).powi(2).sin()).collect();
        let labels: Vec<_> = rows.chunks(3).map(|row| f32::from(row[0] * row[2] > 0.0)).collect();
        let examples = Examples { rows: &rows, labels: &labels, offsets: &[0.0; 100] };
        let settings = Settings { units: 8, epochs: 10, batch: 20, rate: 0.05, penalty: 0.0 };
        let weights = Weights::fit(examples, 3, settings, &mut ChaCha8Rng::seed_from_u64(0));
        let table = |cells: &[f32]| Matrix::from_row_slice(100, cells.len() / 100, cells);
        let read = |tensor: &Tensor| table(&block_on(tensor.read()).unwrap());

        let inputs = weights.bias.device().parameter(100, 3, &rows);
        let outputs = weights.forward(&inputs);
        outputs.backward();
        let slopes = read(&inputs.take_gradient().unwrap()).select_columns(&[2, 0]);

        let network = block_on(Network::read(&weights)).unwrap();
        let pass = network.apply(&table(&rows));
        assert!((table(&pass.outputs) - read(&outputs)).amax() < 1e-5);
        assert!(slopes.amax() > 0.1 && (network.slopes(pass, &[2, 0]) - slopes).amax() < 1e-5);
    }
}
