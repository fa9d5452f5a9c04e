//! Colours and dashes that colour-blind readers can tell apart, on a light or a dark ground.

use crate::methods::METHODS;

/// The colour of the surrounding text; black in a file of its own.
pub const INK: &str = "currentColor";

/// Okabe and Ito's colours, with grey in place of yellow, which is lost on white.
const COLOURS: [&str; 7] =
    ["#0072b2", "#e69f00", "#009e73", "#8c8c8c", "#cc79a7", "#d55e00", "#56b4e9"];
const DASHES: [&str; 3] = ["none", "9 2 2 2", "12 2"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pen {
    pub(super) colour: &'static str,
    pub(super) dashes: &'static str,
}

impl Pen {
    /// For what a series is compared with, such as chance.
    pub const GUIDE: Self = Self { colour: INK, dashes: "1 4" };

    pub fn numbered(number: usize) -> Self {
        let round = number / COLOURS.len();
        Self { colour: COLOURS[number % COLOURS.len()], dashes: DASHES[round % DASHES.len()] }
    }

    /// A method keeps its pen in every figure. Other labels take pens that `labels` leaves free.
    pub fn for_labels(labels: &[&str]) -> Vec<Self> {
        let registered = |label: &str| METHODS.iter().position(|method| method.name == label);
        let mut taken: Vec<_> =
            labels.iter().filter_map(|&label| Some((label, registered(label)?))).collect();
        let mut free = 0;
        let mut number = |label| {
            if let Some(&(_, number)) = taken.iter().find(|(owner, _)| *owner == label) {
                return number;
            }
            while taken.iter().any(|&(_, number)| number == free) {
                free += 1;
            }
            taken.push((label, free));
            free
        };
        labels.iter().map(|&label| Self::numbered(number(label))).collect()
    }

    pub fn dashed(self) -> Self {
        Self { dashes: "5 4", ..self }
    }
}

/// A fill for a share from 0 to 1, and a colour that can be read on it.
pub fn shade(share: f64) -> (String, &'static str) {
    const PALE: [f64; 3] = [228.0, 241.0, 250.0];
    const DEEP: [f64; 3] = [0.0, 76.0, 128.0];
    let [red, green, blue] = [0, 1, 2].map(|c| (PALE[c] + share * (DEEP[c] - PALE[c])) as u8);
    (format!("#{red:02x}{green:02x}{blue:02x}"), if share > 0.7 { "#fff" } else { "#000" })
}
