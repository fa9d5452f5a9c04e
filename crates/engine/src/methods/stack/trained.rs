//! A trained network as plain numbers, which can travel to workers. One pass through it gives both
//! outputs and slopes, at half the work of automatic differentiation.

use commensal_compute::product;
use commensal_learn::network::Network;
use serde::{Deserialize, Serialize};

use super::table::add;
use crate::{Matrix, Result};

#[derive(Clone, Serialize, Deserialize)]
pub struct Trained {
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

impl Trained {
    pub async fn read(network: &Network) -> Result<Self> {
        let [hidden, thresholds, output, linear, bias] = network.parameters();
        Ok(Self {
            hidden: Matrix::from_row_slice(hidden.rows(), hidden.columns(), &hidden.read().await?),
            thresholds: thresholds.read().await?,
            output: output.read().await?,
            linear: linear.read().await?,
            bias: bias.read().await?[0],
        })
    }

    /// `features` has a row for each pair.
    pub fn apply(&self, features: &Matrix) -> Pass {
        let rows = features.nrows();
        let (mut units, mut outputs) = (product(features, &self.hidden), vec![self.bias; rows]);
        let of_units = self.thresholds.iter().zip(&self.output);
        for (unit, (threshold, &weight)) in
            units.as_mut_slice().chunks_exact_mut(rows).zip(of_units)
        {
            unit.iter_mut()
                .for_each(|sum| *sum = if *sum > -threshold { *sum + threshold } else { 0.0 });
            add(&mut outputs, weight, unit);
        }
        for (feature, &weight) in features.as_slice().chunks_exact(rows).zip(&self.linear) {
            add(&mut outputs, weight, feature);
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
    use commensal_learn::network::{Examples, Settings};
    use futures::executor::block_on;

    use super::*;
    use crate::run::Seed;

    #[test]
    fn outputs_and_slopes_are_those_of_automatic_differentiation() {
        let rows: Vec<_> = (0..300).map(|cell| (cell as f32).powi(2).sin()).collect();
        let labels: Vec<_> = rows.chunks(3).map(|row| f32::from(row[0] * row[2] > 0.0)).collect();
        let examples = Examples { rows: &rows, labels: &labels, offsets: &[0.0; 100] };
        let settings = Settings { units: 8, epochs: 10, batch: 20, rate: 0.05, penalty: 0.0 };
        let network = Network::fit(examples, 3, settings, &mut Seed(0).generator(""));
        let table = |cells: &[f32]| Matrix::from_row_slice(100, cells.len() / 100, cells);

        let trained = block_on(Trained::read(&network)).unwrap();
        let pass = trained.apply(&table(&rows));
        let outputs = table(&block_on(network.predict(&rows)).unwrap());
        assert!((table(&pass.outputs) - outputs).amax() < 1e-5);
        let slopes = table(&block_on(network.slopes(&rows)).unwrap()).select_columns(&[2, 0]);
        assert!(slopes.amax() > 0.1 && (trained.slopes(pass, &[2, 0]) - slopes).amax() < 1e-5);
    }
}
