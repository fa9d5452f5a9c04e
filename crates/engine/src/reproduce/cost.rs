//! Rough running times, so that a run can say how long it will take.

use super::papers::Second;
use crate::methods::Model;

/// Seconds of one core for the first and the second stage on MDAID: at the method's defaults, and
/// at its quick settings.
const SECONDS: &[(&str, [f64; 2], [f64; 2])] = &[
    ("sabmda", [0.05, 1.3], [0.05, 1.3]),
    ("daegcndf", [20.0, 35.0], [0.5, 0.15]),
    ("dsae-rf", [14.0, 14.0], [0.5, 0.15]),
    ("sgjmda", [3.0, 380.0], [3.0, 2.0]),
    ("amhmda", [0.1, 50.0], [0.1, 2.0]),
    ("mhclmda", [0.1, 20.0], [0.1, 2.0]),
    ("mnnmda", [0.02, 0.1], [0.02, 0.1]),
];
const OTHER_METHODS: [f64; 2] = [0.02, 0.05];
/// The first stage with the auto-encoder's full-batch recipe.
const PAPER_PRESET: f64 = 350.0;
/// The second stage with any classifier but the deep forest.
const OTHER_CLASSIFIERS: f64 = 6.0;

pub(super) fn seconds(model: &Model) -> [f64; 2] {
    let method = model.description();
    let Some(&(_, [first, second], quick)) = SECONDS.iter().find(|own| own.0 == method.name) else {
        return OTHER_METHODS;
    };
    if is_quick(model) {
        return quick;
    }
    let changed = |key| model.changed().contains_key(key);
    [
        if changed("preset") { PAPER_PRESET } else { first },
        if changed("classifier") { OTHER_CLASSIFIERS } else { second },
    ]
}

/// Whether the method has quick settings, and the model has them all.
pub(super) fn is_quick(model: &Model) -> bool {
    let quick = model.description().quick;
    !quick.is_empty() && model.clone().with_all(quick.iter().copied()).as_ref() == Ok(model)
}

/// How many times as long as on MDAID its paper's method takes.
pub(super) fn scale(second: Second) -> f64 {
    match second {
        Second::Hmdd => 4.0,
        Second::Hmdad => 0.1,
    }
}
