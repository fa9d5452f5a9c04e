//! DSAE_RF (Wang et al., Briefings in Bioinformatics, 2023): an auto-encoder's codes, read by a
//! random forest. DAEGCNDF took its first steps from it, so it is made of DAEGCNDF's parts.

use commensal_learn::forest::{Recipe, Splitter};

use super::daegcndf::settings::{self, CLUSTERS, CODE, ENCODER_EPOCHS, PRESET};
use super::daegcndf::{Daegcndf, Features, Learner, Negatives, Sampler, cascade};
use super::{Description, Examples, Kind, Method, Model, Parameter, Prepared, Size};
use crate::run::{Context, Cost, Seed};
use crate::{Result, Scores, Training};

const TREES: Parameter = Parameter {
    key: "trees",
    help: "Forest: the number of trees.",
    default: "1100",
    kind: Kind::Whole(1, 5000),
};
const DEPTH: Parameter = Parameter {
    key: "depth",
    help: "Forest: the most splits from a tree's root to a leaf.",
    default: "23",
    kind: Kind::Whole(1, 1000),
};
const LEAST_LEAF: Parameter = Parameter {
    key: "least-leaf",
    help: "Forest: the fewest training pairs in a leaf.",
    default: "5",
    kind: Kind::Whole(1, 1000),
};
const LEAST_SPLIT: Parameter = Parameter {
    key: "least-split",
    help: "Forest: the fewest training pairs in a node that is split.",
    default: "6",
    kind: Kind::Whole(2, 1000),
};
const SPLIT_FEATURES: Parameter = Parameter {
    key: "split-features",
    help: "Forest: the features of the code that are tried for each split.",
    default: "12",
    kind: Kind::Whole(1, 288),
};

pub struct DsaeRf(Daegcndf);

impl Method for DsaeRf {
    const DESCRIPTION: Description = Description {
        name: "dsae-rf",
        title: "DSAE_RF",
        summary: "Compresses each pair's similarities with a neural network, and trains a random \
            forest to tell links from other pairs (Wang et al., 2023).",
        parameters: &[
            CLUSTERS,
            PRESET,
            ENCODER_EPOCHS,
            CODE,
            TREES,
            DEPTH,
            LEAST_LEAF,
            LEAST_SPLIT,
            SPLIT_FEATURES,
        ],
        studies: &[],
        quick: &[
            (CLUSTERS.key, "4"),
            (ENCODER_EPOCHS.key, "2"),
            (CODE.key, "4"),
            (TREES.key, "20"),
        ],
    };

    const SECOND_STAGE: &[Parameter] = &[TREES, DEPTH, LEAST_LEAF, LEAST_SPLIT, SPLIT_FEATURES];

    type Features = Features;

    fn new(model: &Model) -> Self {
        // The authors standardise the codes first, which changes no tree.
        let recipe = Recipe {
            features: Some(model.get(&SPLIT_FEATURES)),
            most_depth: model.get(&DEPTH),
            least_leaf: model.get(&LEAST_LEAF),
            least_split: model.get(&LEAST_SPLIT),
            bootstrap: false,
            ..Recipe::new(Splitter::Best, model.get(&TREES))
        };
        Self(Daegcndf {
            title: Self::DESCRIPTION.title,
            negatives: Negatives { sampler: Sampler::KMeans, clusters: model.get(&CLUSTERS) },
            gcn: None,
            encoder: Some(settings::encoder(model)),
            learner: Learner::Forests(cascade::Settings::plain(recipe)),
        })
    }

    fn cost(&self, size: Size) -> [Cost; 2] {
        self.0.cost(size)
    }

    async fn prepare(
        &self,
        training: &Training,
        seed: Seed,
        context: &Context,
    ) -> Result<Prepared<Features>> {
        self.0.prepare(training, seed, context).await
    }

    async fn score(
        &self,
        features: Features,
        examples: Examples<'_>,
        seed: Seed,
        context: &Context,
    ) -> Result<Scores> {
        self.0.score(features, examples, seed, context).await
    }
}
