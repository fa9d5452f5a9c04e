//! MHCLMDA (Peng et al., Briefings in Bioinformatics, 2024): hypergraph convolutions on three views,
//! made to agree by a contrastive loss, beside a variational auto-encoder.

mod cost;
mod hypergraph;
mod network;
mod settings;

use commensal_compute::tensor::Device;

use self::hypergraph::{cosines, propagation};
use self::network::Network;
use super::network::{Curve, Entries, Weights, scores, sides};
use super::{Description, Examples, Method, Model, Prepared, Size};
use crate::run::{Context, Cost, Seed};
use crate::similarity::{Fused, Kernel, Profiles};
use crate::{Result, Scores, Training};

pub struct Mhclmda {
    epochs: usize,
    rate: f32,
    decay: f32,
    dropout: f32,
    width: usize,
    neighbours: usize,
    hidden: usize,
    mixture: f32,
    variational: f32,
    contrast: f32,
    temperature: f32,
}

impl Method for Mhclmda {
    const DESCRIPTION: Description = Description {
        name: "mhclmda",
        title: "MHCLMDA",
        summary: "Trains a neural network on groups of similar microbes and diseases, formed in \
            three ways that it learns to reconcile (Peng et al., 2024).",
        parameters: settings::ALL,
        studies: &[],
        quick: settings::QUICK,
    };

    /// For microbes and then diseases: the hypergraphs of the prior and of the fused similarity.
    type Features = [[Entries; 2]; 2];

    fn new(model: &Model) -> Self {
        use settings::*;
        Self {
            epochs: model.get(&EPOCHS),
            rate: model.get(&RATE),
            decay: model.get(&DECAY),
            dropout: model.get(&DROPOUT),
            width: model.get(&EMBEDDING),
            neighbours: model.get(&NEIGHBOURS),
            hidden: model.get(&HIDDEN),
            mixture: model.get(&MIXTURE),
            variational: model.get(&VARIATIONAL),
            contrast: model.get(&CONTRAST),
            temperature: model.get(&TEMPERATURE),
        }
    }

    fn cost(&self, size: Size) -> [Cost; 2] {
        [Self::hypergraphs(size), self.training(size)]
    }

    async fn prepare(
        &self,
        training: &Training,
        _: Seed,
        context: &Context,
    ) -> Result<Prepared<Self::Features>> {
        context.stage("Computing similarities", 0, 1);
        let features = sides(training).map(|(prior, profiles)| {
            let fused = Fused::side(prior.clone(), &profiles);
            [prior, fused].map(|view| propagation(&cosines(view), self.neighbours))
        });
        Ok(features.into())
    }

    async fn score(
        &self,
        [microbes, diseases]: Self::Features,
        examples: Examples<'_>,
        seed: Seed,
        context: &Context,
    ) -> Result<Scores> {
        let links = &examples.training.links;
        // The authors rebuild this view in each fold.
        let with_links = |[prior, fused]: [Entries; 2], profiles: Profiles| {
            [propagation(&profiles.kernel(Kernel::Cosine), self.neighbours), prior, fused]
        };
        let views = [
            with_links(microbes, Profiles::of_microbes(links)),
            with_links(diseases, Profiles::of_diseases(links)),
        ];
        let train = async |device: &Device| {
            let mut curve =
                Curve::new(context, "Training the network", "MHCLMDA: loss", self.epochs);
            let mut weights = Weights::new(device, seed);
            let network = Network::new(self, &mut weights, links, &views);
            let mut adam = weights.optimiser(self.rate, self.decay);
            let generator = &mut seed.generator("training");
            // As in the authors' code, the scores are those from before the last update.
            for epoch in 1..self.epochs {
                let (_, loss) = network.run(generator);
                adam.minimise(&loss);
                curve.record(epoch, &loss).await?;
            }
            let (logits, loss) = network.run(generator);
            curve.record(self.epochs, &loss).await?;
            scores(&logits).await
        };
        context.on_device(train).await
    }
}
