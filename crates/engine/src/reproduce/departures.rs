//! Where each method, as run, differs from what its authors describe or released.

use crate::methods::Model;

/// A key and its value.
type Setting = (&'static str, &'static str);

/// By method. One with a setting holds only while the model has it.
const DEPARTURES: &[(&str, Option<Setting>, &str)] = &[
    (
        "sabmda",
        Some(("passes", "3")),
        "BNNR runs three times, as in the authors' program; the paper describes one pass.",
    ),
    ("sabmda", Some(("exact", "false")), "Short SVT steps are merged, in single precision."),
    (
        "daegcndf",
        None,
        "No code is public, so it follows the paper's equations, with their misprints mended.",
    ),
    ("daegcndf", Some(("preset", "mini-batch")), MINI_BATCH),
    ("dsae-rf", None, "It follows another person's copy of the authors' script."),
    ("dsae-rf", Some(("preset", "mini-batch")), MINI_BATCH),
    (
        "sgjmda",
        None,
        "The released code miswires both graphs and leaves two layers untrained; we run what it meant.",
    ),
    ("amhmda", None, MADE_FOR_MIRNA),
    ("amhmda", None, "Dropout draws fresh masks; the released code repeats them."),
    ("mhclmda", None, MADE_FOR_MIRNA),
    (
        "mhclmda",
        None,
        "Held-out links count as unknown pairs; the released code leaves them out of the loss, which marks them.",
    ),
    (
        "mnnmda",
        None,
        "Its program reads the functional similarity from a file, which we take to be made from all links.",
    ),
    ("lrlshmda", None, FROM_COPIES),
    ("ntshmda", None, FROM_COPIES),
    ("katzhmda", None, FROM_COPIES),
    ("birwhmda", None, FROM_COPIES),
];

const MINI_BATCH: &str =
    "The auto-encoder learns in small batches, since the paper's recipe learns only the mean.";
const MADE_FOR_MIRNA: &str =
    "It was made for miRNAs; which similarities stand for its views is our choice.";
const FROM_COPIES: &str = "It follows other people's copies of the code. They rebuild its kernels in \
    each fold, so nothing leaks.";

pub(super) fn of(model: &Model) -> impl Iterator<Item = &'static str> {
    let has = |(key, value)| model.parameter(key).is_ok_and(|own| model.text(own) == value);
    let holding = DEPARTURES.iter().filter(move |&&(method, setting, _)| {
        method == model.description().name && setting.is_none_or(has)
    });
    holding.map(|&(.., departure)| departure)
}
