//! Parameters that mean the same in every network, each with that network's default.

use crate::methods::{Kind, Parameter};

pub const fn epochs(default: &'static str) -> Parameter {
    let help = "The number of passes over the training pairs.";
    Parameter { key: "epochs", help, default, kind: Kind::Whole(1, 100_000) }
}

pub const fn rate(default: &'static str) -> Parameter {
    let help = "The learning rate: how far each training step moves the weights.";
    Parameter { key: "rate", help, default, kind: Kind::Real(0.000_001, 0.05) }
}

pub const fn decay(default: &'static str) -> Parameter {
    let help = "Weight decay: how strongly training pulls the weights towards 0.";
    Parameter { key: "decay", help, default, kind: Kind::Real(0.0, 1.0) }
}

pub const fn dropout(default: &'static str) -> Parameter {
    let help = "The share of features that each training step leaves out at random.";
    Parameter { key: "dropout", help, default, kind: Kind::Real(0.0, 0.95) }
}

pub const EMBEDDING: Parameter = Parameter {
    key: "embedding",
    help: "The number of features learnt for each microbe and disease.",
    default: "128",
    kind: Kind::Whole(1, 512),
};
