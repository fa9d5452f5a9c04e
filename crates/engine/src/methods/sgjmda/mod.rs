//! SGJMDA (Chen and Chen, 2024): fused similarities, graph convolution and attention, and jumping
//! knowledge. The links are wired as the authors meant, not as their code has them.

mod attention;
mod cost;
mod fusion;
mod jumping;
mod network;
mod settings;

use commensal_compute::tensor::Device;

use self::fusion::Fusion;
use self::network::Network;
use super::network::{Curve, Pass, Weights, labelled, random_negatives, scores, sides};
use super::{Description, Examples, Method, Model, Prepared, Size};
use crate::run::{Context, Cost, Seed};
use crate::{Matrix, Result, Scores, Training};

pub struct Sgjmda {
    fusion: Fusion,
    epochs: usize,
    rate: f32,
    decay: f32,
    dropout: f32,
    width: usize,
    hops: usize,
    heads: usize,
    memory: usize,
}

impl Method for Sgjmda {
    const DESCRIPTION: Description = Description {
        name: "sgjmda",
        title: "SGJMDA",
        summary: "Fuses several similarities, and trains a graph network in which microbes and \
            diseases weigh what their partners tell them (Chen and Chen, 2024).",
        parameters: settings::ALL,
        studies: &[],
        quick: settings::QUICK,
    };

    /// The similarities of microbes, and of diseases.
    type Features = [Matrix; 2];

    fn new(model: &Model) -> Self {
        use settings::*;
        Self {
            fusion: Fusion {
                neighbours: model.get(&NEIGHBOURS),
                rounds: model.get(&ROUNDS),
                mixture: model.get(&MIXTURE),
            },
            epochs: model.get(&EPOCHS),
            rate: model.get(&RATE),
            decay: model.get(&DECAY),
            dropout: model.get(&DROPOUT),
            width: model.get(&EMBEDDING),
            hops: model.get(&HOPS),
            heads: model.get(&HEADS),
            memory: model.get(&MEMORY),
        }
    }

    fn cost(&self, size: Size) -> [Cost; 2] {
        [self.fusing(size).into_iter().sum(), self.training(size)]
    }

    async fn prepare(
        &self,
        training: &Training,
        seed: Seed,
        context: &Context,
    ) -> Result<Prepared<Self::Features>> {
        let [microbes, diseases] = sides(training);
        let [first, second] = context.split(self.fusing(Size::of(training)));
        let fuse = |context: Context, stage: &str, (prior, profiles)| {
            let usual = self.fusion.usual_rounds();
            let progress = |round| context.stage(stage, round, usual.max(round + 1));
            self.fusion.similarity(&prior, &profiles, &progress)
        };
        let features = [
            fuse(first, "Fusing the microbes' similarities", microbes),
            fuse(second, "Fusing the diseases' similarities", diseases),
        ];
        Ok(Prepared { features, negatives: random_negatives(&training.links, seed) })
    }

    async fn score(
        &self,
        similarities: Self::Features,
        examples: Examples<'_>,
        seed: Seed,
        context: &Context,
    ) -> Result<Scores> {
        let links = &examples.training.links;
        let (microbes, diseases) = links.shape();
        let (cells, labels): (Vec<_>, Vec<_>) = labelled(examples).into_iter().unzip();
        let train = async |device: &Device| {
            let mut curve =
                Curve::new(context, "Training the network", "SGJMDA: cross-entropy", self.epochs);
            let mut weights = Weights::new(device, seed);
            let mut network = Network::new(self, &mut weights, links, &similarities);
            let mut adam = weights.optimiser(self.rate, self.decay);
            let pairs = device.pattern(microbes, diseases, &cells);
            let labels = device.constant(labels.len(), 1, &labels);
            let generator = &mut seed.generator("training");
            for epoch in 1..=self.epochs {
                let logits =
                    network.logits(&mut Pass::Training(generator), &|m, d| pairs.dots(m, d));
                let loss = logits.cross_entropy(&labels);
                adam.minimise(&loss);
                curve.record(epoch, &loss).await?;
            }
            scores(&network.logits(&mut Pass::Predicting, &|m, d| m.product_transposed(d))).await
        };
        context.on_device(train).await
    }
}
