//! DAEGCNDF (Lu et al., BMC Bioinformatics, 2023): two networks' features, read by a deep forest.

pub(crate) mod cascade;
mod codes;
mod cost;
mod encoder;
mod features;
mod gcn;
mod learner;
mod negatives;
mod nodes;
pub(crate) mod scoring;
pub(super) mod settings;

use commensal_compute::tensor::Device;

use self::encoder::AutoEncoder;
pub(super) use self::features::Features;
use self::features::place;
use self::gcn::Gcn;
pub(super) use self::learner::Learner;
pub(super) use self::negatives::{Negatives, Sampler};
use self::nodes::Nodes;
use super::network::unknown_pairs;
use super::{Description, Examples, Method, Model, Parameter, Prepared, Size};
use crate::run::{Context, Cost, Seed};
use crate::similarity::Fused;
use crate::{Result, Scores, Training};

/// The paper's names: low-rank features come from the GCN, and high-rank ones from the auto-encoder.
#[derive(Clone, Copy, PartialEq, strum::EnumString, strum::VariantNames)]
#[strum(serialize_all = "kebab-case")]
enum Ablation {
    Lhrf,
    Lrf,
    Hrf,
}

pub struct Daegcndf {
    /// Of the method that these parts make up.
    pub(super) title: &'static str,
    pub(super) negatives: Negatives,
    pub(super) gcn: Option<Gcn>,
    pub(super) encoder: Option<AutoEncoder>,
    pub(super) learner: Learner,
}

impl Method for Daegcndf {
    const DESCRIPTION: Description = Description {
        name: "daegcndf",
        title: "DAEGCNDF",
        summary: "Trains two neural networks to describe each pair, and a forest of decision \
            trees to tell links from other pairs (Lu et al., 2023).",
        parameters: settings::ALL,
        studies: settings::STUDIES,
        quick: settings::QUICK,
    };

    const SECOND_STAGE: &[Parameter] =
        &[settings::CLASSIFIER, settings::FORESTS, settings::TREES, settings::LAYERS];

    type Features = Features;

    fn new(model: &Model) -> Self {
        use settings::*;
        let ablation: Ablation = model.get(&FEATURES);
        let gcn = Gcn { epochs: model.get(&GCN_EPOCHS), width: model.get(&EMBEDDING) };
        let learner = match model.text(&CLASSIFIER).parse() {
            Ok(kind) => Learner::Standard(kind),
            Err(_) => Learner::Forests(deep_forest(model)),
        };
        Self {
            title: Self::DESCRIPTION.title,
            negatives: Negatives { sampler: model.get(&SAMPLER), clusters: model.get(&CLUSTERS) },
            gcn: (ablation != Ablation::Hrf).then_some(gcn),
            encoder: (ablation != Ablation::Lrf).then(|| settings::encoder(model)),
            learner,
        }
    }

    fn cost(&self, size: Size) -> [Cost; 2] {
        [self.preparing(size).into_iter().sum(), self.learning(size).into_iter().sum()]
    }

    async fn prepare(
        &self,
        training: &Training,
        seed: Seed,
        context: &Context,
    ) -> Result<Prepared<Features>> {
        let links = &training.links;
        let [comparing, sampling, embedding, encoding] =
            &context.split(self.preparing(Size::of(training)));
        comparing.stage("Computing similarities", 0, 1);
        let nodes = Nodes::new(Fused::new(training), links);

        sampling.stage("Choosing negatives", 0, 1);
        let unknown = unknown_pairs(links);
        let negatives = self.negatives.draw(&nodes, &unknown, links.len(), seed);
        let pairs: Vec<_> = links.pairs().chain(negatives.iter().copied()).collect();

        let train = async |device: &Device| {
            let group_of = nodes.group_of.clone();
            let mut features = Features { group_of, codes: None, embeddings: None };
            if let Some(gcn) = &self.gcn {
                features.embeddings =
                    Some(gcn.embed(device, &nodes, links, &unknown, seed, embedding).await?);
            }
            if let Some(encoder) = &self.encoder {
                features.codes = Some(encoder.train(device, &nodes, &pairs, seed, encoding).await?);
            }
            Ok(features)
        };
        Ok(Prepared { features: context.on_device(train).await?, negatives })
    }

    async fn score(
        &self,
        features: Features,
        examples: Examples<'_>,
        seed: Seed,
        context: &Context,
    ) -> Result<Scores> {
        let Examples { training: Training { links, .. }, negatives } = examples;
        let (microbes, diseases) = links.shape();
        if negatives.is_empty() {
            context.note(format!(
                "{} has no unknown pair to learn from, so all its scores are equal.",
                self.title
            ));
            return Ok(Scores::repeat(microbes, diseases, 1.0));
        }
        let pairs = links.pairs().chain(negatives.iter().copied());
        let known: Vec<_> = pairs.map(|pair| place(&features.group_of, pair)).collect();
        let labels: Vec<_> = (0..known.len()).map(|index| index < links.len()).collect();

        let [learning, scoring] = &context.split(self.learning(Size::of(examples.training)));
        let learnt =
            self.learner.fit(features.rows(&known).await?, &labels, seed, learning).await?;
        scoring::every_pair(features, learnt, diseases, scoring).await
    }
}
