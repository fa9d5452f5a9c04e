//! What raised each pair's score, as told by the fitted model itself.

use commensal_data::Pair;
use serde::{Deserialize, Serialize};

use crate::Scores;

/// A family of features.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Driver {
    /// The microbe is reported in many diseases.
    Popularity,
    /// Its relatives in the taxonomy are known in this disease.
    Relatives,
    /// It is known in diseases that resemble this one, by the ontology, microbes or body sites.
    SimilarDiseases,
    /// Microbes that share its diseases or studies are known in this disease.
    SimilarMicrobes,
}

impl Driver {
    pub const ALL: [Self; 4] =
        [Self::Popularity, Self::Relatives, Self::SimilarDiseases, Self::SimilarMicrobes];
}

/// A pair's drivers are the digits of one byte, the strongest lowest; 0 ends them.
const BASE: u8 = Driver::ALL.len() as u8 + 1;
const MOST: usize = 3;
/// A driver adds at least this much to the log-odds, and this share of what the strongest adds.
const LEAST_GAIN: f32 = 0.15;
const LEAST_SHARE: f32 = 0.25;

/// Up to three drivers for each pair. Empty for methods that cannot tell.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Drivers {
    pub(crate) microbes: usize,
    /// Laid out like [`Scores`].
    #[serde(with = "serde_bytes")]
    pub(crate) codes: Vec<u8>,
}

impl Drivers {
    /// For so many microbes and diseases, with no driver yet.
    pub fn new((microbes, diseases): (usize, usize)) -> Self {
        Self { microbes, codes: vec![0; microbes * diseases] }
    }

    /// `gains` is what each of [`Driver::ALL`] adds to the pair's log-odds.
    pub fn set(&mut self, pair: Pair, gains: [f32; Driver::ALL.len()]) {
        let mut order = Driver::ALL.map(|driver| driver as usize);
        order.sort_by(|&a, &b| gains[b].total_cmp(&gains[a]));
        let least = LEAST_GAIN.max(LEAST_SHARE * gains[order[0]]);
        let clear = order[..MOST].iter().filter(|&&driver| gains[driver] >= least);
        let place = self.place(pair);
        self.codes[place] = clear.rev().fold(0, |code, &driver| code * BASE + driver as u8 + 1);
    }

    /// Those that clearly raise the pair's score, the strongest first.
    pub fn of(&self, pair: Pair) -> impl Iterator<Item = Driver> + use<> {
        let code = self.codes.get(self.place(pair)).copied();
        std::iter::successors(code, |code| Some(code / BASE))
            .map_while(|code| Some(Driver::ALL[usize::from((code % BASE).checked_sub(1)?)]))
    }

    pub fn is_empty(&self) -> bool {
        self.codes.is_empty()
    }

    fn place(&self, pair: Pair) -> usize {
        pair.disease.index() * self.microbes + pair.microbe.index()
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Predicted {
    #[serde(with = "crate::bulk")]
    pub scores: Scores,
    pub drivers: Drivers,
}

impl Predicted {
    /// `rows` has a row for each of these microbes.
    pub(super) fn set_rows(&mut self, microbes: &[usize], rows: &Self) {
        fn scatter<T: Copy>(from: &[T], places: &[usize], to: &mut [T], height: usize) {
            for (from, to) in
                from.chunks_exact(places.len().max(1)).zip(to.chunks_exact_mut(height))
            {
                from.iter().zip(places).for_each(|(&value, &place)| to[place] = value);
            }
        }
        let height = self.scores.nrows();
        scatter(rows.scores.as_slice(), microbes, self.scores.as_mut_slice(), height);
        scatter(&rows.drivers.codes, microbes, &mut self.drivers.codes, height);
    }
}

impl From<Scores> for Predicted {
    fn from(scores: Scores) -> Self {
        Self { scores, drivers: Drivers::default() }
    }
}
