//! SGJMDA's parameters.

pub use crate::methods::network::settings::EMBEDDING;
use crate::methods::network::settings::{decay, dropout, epochs, rate};
use crate::methods::{Kind, Parameter};

pub const EPOCHS: Parameter = epochs("2000");
pub const RATE: Parameter = rate("0.001");
pub const DECAY: Parameter = decay("0.00001");
pub const DROPOUT: Parameter = dropout("0.6");
pub const NEIGHBOURS: Parameter = Parameter {
    key: "neighbours",
    help: "Fusion: the share of the microbes, or of the diseases, that count as a node's neighbours.",
    default: "0.1",
    kind: Kind::Real(0.0, 1.0),
};
pub const ROUNDS: Parameter = Parameter {
    key: "rounds",
    help: "Fusion: the most rounds. It stops sooner once the similarities settle.",
    default: "100",
    kind: Kind::Whole(1, 1000),
};
pub const MIXTURE: Parameter = Parameter {
    key: "mixture",
    help: "Fusion: its share in a similarity. The rest is the functional or semantic one.",
    default: "0.28",
    kind: Kind::Real(0.0, 1.0),
};
pub const HOPS: Parameter = Parameter {
    key: "hops",
    help: "How many links away each convolution looks.",
    default: "4",
    kind: Kind::Whole(0, 16),
};
pub const HEADS: Parameter = Parameter {
    key: "heads",
    help: "The number of ways in which each attention layer weighs a node's partners.",
    default: "4",
    kind: Kind::Whole(1, 16),
};
pub const MEMORY: Parameter = Parameter {
    key: "memory",
    help: "The width of the recurrent network (LSTM) that weighs the layers for each node.",
    default: "192",
    kind: Kind::Whole(1, 768),
};

pub const ALL: &[Parameter] =
    &[EPOCHS, RATE, DECAY, DROPOUT, EMBEDDING, NEIGHBOURS, ROUNDS, MIXTURE, HOPS, HEADS, MEMORY];

pub const QUICK: &[(&str, &str)] = &[
    (EPOCHS.key, "15"),
    (RATE.key, "0.02"),
    (DROPOUT.key, "0.1"),
    (EMBEDDING.key, "8"),
    (ROUNDS.key, "3"),
    (HOPS.key, "1"),
    (HEADS.key, "1"),
    (MEMORY.key, "2"),
];
