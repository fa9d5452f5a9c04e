//! AMHMDA (Ning et al., Briefings in Bioinformatics, 2023): graph convolutions on three similarities
//! a side, and a small graph of each pair with learnt hypernodes.

mod cost;
mod encoder;
mod hypergraph;
mod readout;
mod settings;

use commensal_compute::tensor::{Activation, Device, Tensor};
use rand::seq::SliceRandom;

use self::encoder::{Encoder, Views};
use self::hypergraph::Hypergraph;
use self::readout::Readout;
use super::network::{BatchNorm, Curve, Pass, Weights, labelled, random_negatives, sides};
use super::{Description, Examples, Method, Model, Prepared, Size};
use crate::run::{Context, Cost, Seed};
use crate::similarity::Kernel;
use crate::{Result, Scores, Training};

/// Pairs scored at a time.
const CHUNK: usize = 128;

pub struct Amhmda {
    epochs: usize,
    rate: f32,
    decay: f32,
    dropout: f32,
    width: usize,
    batch: usize,
    hypernodes: usize,
    hypernode_dropout: f32,
}

impl Method for Amhmda {
    const DESCRIPTION: Description = Description {
        name: "amhmda",
        title: "AMHMDA",
        summary: "Trains a neural network that weighs three similarities of microbes and of \
            diseases, and relates each pair through a set of learnt nodes (Ning et al., 2023).",
        parameters: settings::ALL,
        studies: &[],
        quick: settings::QUICK,
    };

    /// Of microbes, and of diseases.
    type Features = [Views; 2];

    fn new(model: &Model) -> Self {
        use settings::*;
        Self {
            epochs: model.get(&EPOCHS),
            rate: model.get(&RATE),
            decay: model.get(&DECAY),
            dropout: model.get(&DROPOUT),
            width: model.get(&EMBEDDING),
            batch: model.get(&BATCH),
            hypernodes: model.get(&HYPERNODES),
            hypernode_dropout: model.get(&HYPERNODE_DROPOUT),
        }
    }

    fn cost(&self, size: Size) -> [Cost; 2] {
        [Self::views(size), self.training(size).then(self.scoring(size))]
    }

    async fn prepare(
        &self,
        training: &Training,
        seed: Seed,
        context: &Context,
    ) -> Result<Prepared<Self::Features>> {
        context.stage("Computing similarities", 0, 1);
        let features = sides(training).map(|(prior, profiles)| {
            Views::new(&[prior, profiles.kernel(Kernel::Gaussian), profiles.kernel(Kernel::Cosine)])
        });
        Ok(Prepared { features, negatives: random_negatives(&training.links, seed) })
    }

    async fn score(
        &self,
        views: Self::Features,
        examples: Examples<'_>,
        seed: Seed,
        context: &Context,
    ) -> Result<Scores> {
        let [microbes, diseases] = views.each_ref().map(|side| &side.group_of);
        let groups = |((m, d), label)| ((microbes[m as usize], diseases[d as usize]), label);
        let pairs: Vec<_> = labelled(examples).into_iter().map(groups).collect();
        let size = Size::of(examples.training);
        let [training, scoring] = &context.split([self.training(size), self.scoring(size)]);
        let learn = async |device: &Device| {
            let mut weights = Weights::new(device, seed);
            let mut network = Network::new(self, &mut weights, &views);
            let mut adam = weights.optimiser(self.rate, self.decay);
            let steps = self.epochs * pairs.len().div_ceil(self.batch);
            let mut curve =
                Curve::new(training, "Training the network", "AMHMDA: cross-entropy", steps);
            let (mut pairs, mut step, generator) =
                (pairs.clone(), 0, &mut seed.generator("training"));
            for _ in 0..self.epochs {
                pairs.shuffle(generator);
                for batch in pairs.chunks(self.batch) {
                    let (cells, labels): (Vec<_>, Vec<_>) = batch.iter().copied().unzip();
                    let logits =
                        network.logits(&network.embed(), &cells, &mut Pass::Training(generator));
                    let loss = logits.cross_entropy(&device.constant(labels.len(), 1, &labels));
                    adam.minimise(&loss);
                    step += 1;
                    curve.record(step, &loss).await?;
                }
            }
            network.score_groups(scoring).await
        };
        let scores = context.on_device(learn).await?;
        Ok(Scores::from_fn(microbes.len(), diseases.len(), |m, d| {
            scores[(microbes[m] as usize, diseases[d] as usize)]
        }))
    }
}

struct Network {
    encoders: [Encoder; 2],
    hypergraph: Hypergraph,
    readouts: [Readout; 2],
    output: Tensor,
    norm: BatchNorm,
}

impl Network {
    fn new(settings: &Amhmda, weights: &mut Weights, views: &[Views; 2]) -> Self {
        let width = settings.width;
        Self {
            encoders: views.each_ref().map(|views| Encoder::new(weights, views, width)),
            hypergraph: Hypergraph::new(settings, weights),
            readouts: [(); 2].map(|()| Readout::new(weights, width)),
            output: weights.uniform(1, width, width),
            norm: BatchNorm::new(weights, 1),
        }
    }

    fn embed(&self) -> [Tensor; 2] {
        self.encoders.each_ref().map(Encoder::embed)
    }

    /// Of pairs of groups.
    fn logits(
        &mut self,
        embeddings: &[Tensor; 2],
        pairs: &[(u32, u32)],
        pass: &mut Pass,
    ) -> Tensor {
        let (microbes, diseases): (Vec<_>, Vec<_>) = pairs.iter().copied().unzip();
        let ends = [embeddings[0].gather(&microbes), embeddings[1].gather(&diseases)];
        let layers = self.hypergraph.apply(&ends, pass);
        let [microbes, diseases] = [0, 1].map(|side| self.readouts[side].apply(&layers[side]));
        self.norm.apply(
            &microbes.mul(&diseases).product_transposed(&self.output),
            Activation::Linear,
            pass,
        )
    }

    /// Groups of microbes x groups of diseases.
    async fn score_groups(&mut self, context: &Context) -> Result<Scores> {
        let embeddings = self.embed().map(|side| side.detach());
        let (rows, columns) = (embeddings[0].rows(), embeddings[1].rows());
        let mut scores = Vec::with_capacity(rows * columns);
        for first in (0..rows * columns).step_by(CHUNK) {
            if first.is_multiple_of(16 * CHUNK) {
                context.stage("Scoring every pair", first, rows * columns);
            }
            let cells = (first..rows * columns).take(CHUNK);
            let pairs: Vec<_> =
                cells.map(|cell| ((cell % rows) as u32, (cell / rows) as u32)).collect();
            let reading = self.logits(&embeddings, &pairs, &mut Pass::Predicting).read();
            scores.extend(reading.await?);
        }
        Ok(Scores::from_vec(rows, columns, scores))
    }
}
