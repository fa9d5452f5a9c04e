//! AMHMDA's parameters.

pub use crate::methods::network::settings::EMBEDDING;
use crate::methods::network::settings::{decay, dropout, epochs, rate};
use crate::methods::{Kind, Parameter};

pub const EPOCHS: Parameter = epochs("8");
pub const RATE: Parameter = rate("0.001");
pub const DECAY: Parameter = decay("0");
pub const DROPOUT: Parameter = dropout("0.5");
pub const BATCH: Parameter = Parameter {
    key: "batch",
    help: "The number of pairs in a training step.",
    default: "128",
    kind: Kind::Whole(2, 1024),
};
/// With at most 96, negative cosines cannot outweigh a node's loop, so every degree is positive.
pub const HYPERNODES: Parameter = Parameter {
    key: "hypernodes",
    help: "The number of learnt nodes through which a pair's microbe and disease exchange features.",
    default: "64",
    kind: Kind::Whole(1, 96),
};
pub const HYPERNODE_DROPOUT: Parameter = Parameter {
    key: "hypernode-dropout",
    help: "The dropout of those nodes' own features. It is applied twice.",
    ..dropout("0.25")
};

pub const ALL: &[Parameter] =
    &[EPOCHS, RATE, DECAY, DROPOUT, EMBEDDING, BATCH, HYPERNODES, HYPERNODE_DROPOUT];

pub const QUICK: &[(&str, &str)] = &[
    (EPOCHS.key, "5"),
    (RATE.key, "0.02"),
    (DROPOUT.key, "0.1"),
    (EMBEDDING.key, "8"),
    (HYPERNODES.key, "2"),
];
