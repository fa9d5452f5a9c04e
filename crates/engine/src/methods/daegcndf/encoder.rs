//! The deep sparse auto-encoder of a pair's raw features. Every layer is logistic.

use commensal_compute::tensor::{Activation, Adam, Device, Tensor, glorot};
use commensal_data::Pair;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use super::codes::Codes;
use super::nodes::Nodes;
use crate::Result;
use crate::methods::network::{Curve, Dense, Start};
use crate::run::{Context, Seed};

/// Of the Bernoulli divergence, summed over the whole training set.
const DIVERGENCE_WEIGHT: f32 = 1e-7;

#[derive(Clone, Copy, PartialEq, strum::EnumString, strum::VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum Preset {
    MiniBatch,
    Paper,
}

pub struct AutoEncoder {
    pub preset: Preset,
    /// 0 for the preset's own.
    pub epochs: usize,
    pub code: usize,
}

impl AutoEncoder {
    /// A larger batch adds up its gradient in parts, to bound the memory.
    pub(super) const MOST_ROWS: usize = 1024;

    /// The batch, the rate and the epochs, for so many pairs.
    pub(super) fn recipe(&self, pairs: usize) -> (usize, f32, usize) {
        let (batch, rate, usual_epochs) = match self.preset {
            Preset::MiniBatch => (128, 0.001, 4),
            Preset::Paper => (pairs, 0.01, 150),
        };
        (batch, rate, if self.epochs == 0 { usual_epochs } else { self.epochs })
    }

    pub async fn train(
        &self,
        device: &Device,
        nodes: &Nodes,
        pairs: &[Pair],
        seed: Seed,
        context: &Context,
    ) -> Result<Codes> {
        let (batch, rate, epochs) = self.recipe(pairs.len());
        let name = "Auto-encoder: error as a share of the variance";
        let steps = epochs * pairs.len().div_ceil(batch);
        let mut curve = Curve::new(context, "Training the auto-encoder", name, steps);

        let generator = &mut seed.generator("auto-encoder");
        let (mean, variance) = moments(nodes, pairs);
        let layers: Vec<_> =
            self.start(&mean, generator).into_iter().map(|s| s.on(device)).collect();
        let mut adam = Adam::new(layers.iter().flat_map(Dense::parameters), rate);
        let divergence_weight = DIVERGENCE_WEIGHT * (pairs.len() * nodes.width()) as f32;
        let (mut pairs, mut plateau, mut step) = (pairs.to_vec(), Plateau::default(), 0);
        for _ in 0..epochs {
            pairs.shuffle(generator);
            for batch in pairs.chunks(batch) {
                let [mut error, mut loss] = [(); 2].map(|()| device.constant(1, 1, &[0.0]));
                for part in batch.chunks(Self::MOST_ROWS) {
                    let rows = device.constant(part.len(), nodes.width(), &nodes.rows(part));
                    let (squared, divergence) = errors(&layers, &rows);
                    let share = part.len() as f32 / batch.len() as f32;
                    let of_part = squared.add(&divergence.scale(divergence_weight)).scale(share);
                    error = error.add(&squared.detach().scale(share / variance));
                    loss = loss.add(&of_part.detach());
                    of_part.backward();
                }
                adam.step();
                if self.preset == Preset::Paper {
                    adam.rate *= plateau.factor(loss.read().await?[0]);
                }
                step += 1;
                curve.record(step, &error).await?;
            }
        }
        Codes::new(nodes, &layers[..layers.len() / 2]).await
    }

    fn start(&self, mean: &[f32], generator: &mut ChaCha8Rng) -> Vec<Start> {
        let hidden = [8, 4, 2, 1, 2, 4, 8].map(|times| times * self.code);
        let widths = [&[mean.len()], &hidden[..], &[mean.len()]].concat();
        let shapes = widths.array_windows().copied();
        if self.preset == Preset::Paper {
            return shapes
                .map(|[inputs, outputs]| Start::plain(inputs, outputs, generator))
                .collect();
        }
        // Each layer starts where the logistic function is steepest, and so gives 0.5 on average.
        let mut mean_input = mean.to_vec();
        let centred = shapes.map(|[inputs, outputs]| {
            let (weights, mut bias) = (glorot(inputs, outputs, 4.0, generator), vec![0.0; outputs]);
            for (row, input) in weights.chunks_exact(outputs).zip(&mean_input) {
                bias.iter_mut().zip(row).for_each(|(bias, weight)| *bias -= input * weight);
            }
            mean_input = vec![0.5; outputs];
            Start { weights, bias }
        });
        let mut layers: Vec<_> = centred.collect();
        for (bias, mean) in layers[hidden.len()].bias.iter_mut().zip(mean) {
            let mean = mean.clamp(1e-4, 1.0 - 1e-4);
            *bias += (mean / (1.0 - mean)).ln();
        }
        layers
    }
}

/// The mean squared error of the rebuilt rows, and their mean cross-entropy. That differs from
/// the divergence only by a constant.
fn errors(layers: &[Dense], rows: &Tensor) -> (Tensor, Tensor) {
    let mut logits = rows.clone();
    for (depth, layer) in (1..).zip(layers) {
        let activation =
            if depth < layers.len() { Activation::Logistic } else { Activation::Linear };
        logits = layer.apply(&logits, activation);
    }
    (logits.activate(Activation::Logistic).mean_squared_error(rows), logits.cross_entropy(rows))
}

/// The mean row, and the error of always answering with it (1 if that is none).
fn moments(nodes: &Nodes, pairs: &[Pair]) -> (Vec<f32>, f32) {
    let (mut sums, mut squares) = (vec![0.0; nodes.width()], vec![0.0; nodes.width()]);
    for &pair in pairs {
        for ((sum, square), x) in sums.iter_mut().zip(&mut squares).zip(nodes.rows(&[pair])) {
            *sum += f64::from(x);
            *square += f64::from(x).powi(2);
        }
    }
    let count = pairs.len() as f64;
    let spread = |(sum, square): (&f64, &f64)| square / count - (sum / count).powi(2);
    let variance = sums.iter().zip(&squares).map(spread).sum::<f64>() / sums.len() as f64;
    let mean = sums.iter().map(|sum| (sum / count) as f32).collect();
    (mean, if variance > 1e-12 { variance as f32 } else { 1.0 })
}

/// PyTorch's `ReduceLROnPlateau`, at its defaults.
#[derive(Default)]
struct Plateau {
    best: Option<f32>,
    failures: usize,
}

impl Plateau {
    /// What to multiply the rate by, after a step with this loss.
    fn factor(&mut self, loss: f32) -> f32 {
        if self.best.is_none_or(|best| loss < best * (1.0 - 1e-4)) {
            *self = Self { best: Some(loss), failures: 0 };
            return 1.0;
        }
        self.failures = (self.failures + 1) % 11;
        if self.failures == 0 { 0.1 } else { 1.0 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_rate_is_cut_after_eleven_steps_without_gain() {
        let mut plateau = Plateau::default();
        let losses = [1.0; 6].into_iter().chain([0.5; 24]);
        let cuts = losses.enumerate().filter(|&(_, loss)| plateau.factor(loss) == 0.1);
        assert_eq!(cuts.map(|(step, _)| step).collect::<Vec<_>>(), [17, 28]);
    }
}
