//! DAEGCNDF's parameters and studies.

use commensal_learn::classifier;
use strum::VariantNames;

use super::encoder::{AutoEncoder, Preset};
use super::negatives::Sampler;
use super::{Ablation, cascade};
use crate::methods::{Kind, Model, Parameter, Study};

const CLASSIFIERS: [&str; 1 + classifier::Kind::VARIANTS.len()] = {
    let mut names = ["deep-forest"; 1 + classifier::Kind::VARIANTS.len()];
    names.split_at_mut(1).1.copy_from_slice(classifier::Kind::VARIANTS);
    names
};

pub const SAMPLER: Parameter = Parameter {
    key: "sampler",
    help: "How unknown pairs are chosen as negatives: evenly from clusters of them, or at random.",
    default: "k-means",
    kind: Kind::Choice(Sampler::VARIANTS),
};
pub const CLUSTERS: Parameter = Parameter {
    key: "clusters",
    help: "Negatives: the number of clusters that they are drawn from.",
    default: "23",
    kind: Kind::Whole(1, 100),
};
pub const FEATURES: Parameter = Parameter {
    key: "features",
    help: "What the classifier sees: the graph network's features (lrf), the auto-encoder's (hrf), or both.",
    default: "lhrf",
    kind: Kind::Choice(Ablation::VARIANTS),
};
pub const GCN_EPOCHS: Parameter = Parameter {
    key: "gcn-epochs",
    help: "Graph network: the number of training steps.",
    default: "1000",
    kind: Kind::Whole(1, 100_000),
};
pub const EMBEDDING: Parameter = Parameter {
    key: "embedding",
    help: "Graph network: the features of each node. Its hidden layers are twice as wide.",
    default: "128",
    kind: Kind::Whole(1, 512),
};
pub const PRESET: Parameter = Parameter {
    key: "preset",
    help: "Auto-encoder: its training recipe. The paper's is far slower, and learns only the mean.",
    default: "mini-batch",
    kind: Kind::Choice(Preset::VARIANTS),
};
pub const ENCODER_EPOCHS: Parameter = Parameter {
    key: "encoder-epochs",
    help: "Auto-encoder: passes over the training pairs. 0 takes the preset's: 4, or the paper's 150.",
    default: "0",
    kind: Kind::Whole(0, 10_000),
};
pub const CODE: Parameter = Parameter {
    key: "code",
    help: "Auto-encoder: the features of each pair. Its hidden layers are 8, 4 and 2 times as wide.",
    default: "144",
    kind: Kind::Whole(1, 288),
};
pub const CLASSIFIER: Parameter = Parameter {
    key: "classifier",
    help: "What learns from the features: the deep forest, or a standard classifier at scikit-learn's defaults.",
    default: CLASSIFIERS[0],
    kind: Kind::Choice(&CLASSIFIERS),
};
pub const FORESTS: Parameter = Parameter {
    key: "forests",
    help: "Deep forest: the random forests in a layer. It has as many extra-trees forests.",
    default: "17",
    kind: Kind::Whole(1, 50),
};
pub const TREES: Parameter = Parameter {
    key: "trees",
    help: "Deep forest: the trees in a forest.",
    default: "100",
    kind: Kind::Whole(1, 500),
};
pub const LAYERS: Parameter = Parameter {
    key: "layers",
    help: "Deep forest: the most layers. It stops sooner once two in a row bring no gain.",
    default: "20",
    kind: Kind::Whole(1, 100),
};

pub fn encoder(model: &Model) -> AutoEncoder {
    AutoEncoder {
        preset: model.get(&PRESET),
        epochs: model.get(&ENCODER_EPOCHS),
        code: model.get(&CODE),
    }
}

pub fn deep_forest(model: &Model) -> cascade::Settings {
    cascade::Settings::deep(model.get(&FORESTS), model.get(&TREES), model.get(&LAYERS))
}

pub const ALL: &[Parameter] = &[
    SAMPLER,
    CLUSTERS,
    FEATURES,
    GCN_EPOCHS,
    EMBEDDING,
    PRESET,
    ENCODER_EPOCHS,
    CODE,
    CLASSIFIER,
    FORESTS,
    TREES,
    LAYERS,
];

/// The paper's comparisons.
pub const STUDIES: &[Study] = &[
    Study {
        name: "ablations",
        title: "Each network's features alone, and both",
        axes: &[(FEATURES.key, Ablation::VARIANTS)],
    },
    Study {
        name: "samplers",
        title: "Five ways to choose the negatives",
        axes: &[(SAMPLER.key, Sampler::VARIANTS)],
    },
    Study {
        name: "classifiers",
        title: "The deep forest beside nine other classifiers",
        axes: &[(CLASSIFIER.key, &CLASSIFIERS)],
    },
];

pub const QUICK: &[(&str, &str)] = &[
    (CLUSTERS.key, "4"),
    (GCN_EPOCHS.key, "40"),
    (EMBEDDING.key, "8"),
    (ENCODER_EPOCHS.key, "2"),
    (CODE.key, "4"),
    (FORESTS.key, "1"),
    (TREES.key, "20"),
    (LAYERS.key, "2"),
];
