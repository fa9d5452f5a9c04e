//! MHCLMDA's parameters.

pub use crate::methods::network::settings::EMBEDDING;
use crate::methods::network::settings::{decay, dropout, epochs, rate};
use crate::methods::{Kind, Parameter};

pub const EPOCHS: Parameter = epochs("135");
pub const RATE: Parameter = rate("0.002");
pub const DECAY: Parameter = decay("0.0005");
pub const DROPOUT: Parameter = dropout("0.8");
pub const NEIGHBOURS: Parameter = Parameter {
    key: "neighbours",
    help: "The size of each node's group of most similar nodes, itself included.",
    default: "10",
    kind: Kind::Whole(1, 100),
};
pub const HIDDEN: Parameter = Parameter {
    key: "hidden",
    help: "The width of the auto-encoder's hidden layer.",
    default: "512",
    kind: Kind::Whole(1, 2048),
};
pub const MIXTURE: Parameter = Parameter {
    key: "mixture",
    help: "The auto-encoder's share in a score. The rest comes from the groups of similar nodes.",
    default: "0.4",
    kind: Kind::Real(0.0, 1.0),
};
pub const VARIATIONAL: Parameter = Parameter {
    key: "variational",
    help: "The weight of the auto-encoder's own losses.",
    default: "0.7",
    kind: Kind::Real(0.0, 10.0),
};
pub const CONTRAST: Parameter = Parameter {
    key: "contrast",
    help: "The weight of the loss that makes a node's three views agree.",
    default: "0.3",
    kind: Kind::Real(0.0, 10.0),
};
pub const TEMPERATURE: Parameter = Parameter {
    key: "temperature",
    help: "The lower it is, the more sharply that loss tells a node from the others.",
    default: "0.7",
    kind: Kind::Real(0.05, 10.0),
};

pub const ALL: &[Parameter] = &[
    EPOCHS,
    RATE,
    DECAY,
    DROPOUT,
    EMBEDDING,
    NEIGHBOURS,
    HIDDEN,
    MIXTURE,
    VARIATIONAL,
    CONTRAST,
    TEMPERATURE,
];

pub const QUICK: &[(&str, &str)] = &[
    (EPOCHS.key, "15"),
    (RATE.key, "0.02"),
    (EMBEDDING.key, "16"),
    (HIDDEN.key, "16"),
    (NEIGHBOURS.key, "4"),
];
