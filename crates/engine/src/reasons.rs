//! Why a pair ranks high, in words.
//!
//! The fitted model says which families of features raise a score (its [`Drivers`]). Each is then
//! shown by the plainest fact of that family in the data.

mod kin;
mod overlap;
mod sentence;

use commensal_data::names::Rank;
use commensal_data::{Dataset, DiseaseId, Links, MicrobeId, Pair};

use self::kin::Clades;
pub use self::kin::{Kin, Relation};
use self::overlap::Profiles;
use self::sentence::MOST_NAMED;
pub use self::sentence::{Part, Sentence};
use crate::methods::{Driver, Drivers};
use crate::similarity;

/// The order of the facts where a method does not tell its drivers.
const CONTEXT: [Driver; 4] =
    [Driver::Relatives, Driver::SimilarDiseases, Driver::SimilarMicrobes, Driver::Popularity];
/// The least prior similarity at which diseases are called related; siblings have about 0.45.
const RELATED: f32 = 0.3;
/// The least cosine at which two diseases are said to have similar microbes.
const ALIKE: f32 = 0.25;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reason {
    pub driver: Driver,
    pub sentence: Sentence,
}

/// Indices of one dataset. Methods expect the dataset and links that it was built from.
pub struct Reasons {
    clades: Clades,
    microbes: Profiles,
    diseases: Profiles,
    links: usize,
}

impl Reasons {
    pub fn new(dataset: &Dataset, links: &Links) -> Self {
        let ((microbes, diseases), cells) = (links.shape(), links.pairs().map(Pair::cell));
        Self {
            clades: Clades::new(dataset, links),
            microbes: Profiles::new(microbes, diseases, cells.clone()),
            diseases: Profiles::new(diseases, microbes, cells.map(|(row, column)| (column, row))),
            links: links.len(),
        }
    }

    /// One reason for each of the pair's drivers, the strongest first. If `drivers` is empty, these
    /// are only facts about the pair, and must be shown as context.
    pub fn of(
        &self,
        dataset: &Dataset,
        links: &Links,
        pair: Pair,
        drivers: &Drivers,
    ) -> Vec<Reason> {
        let fact = |driver, widest| match driver {
            Driver::Popularity => self.popularity(links, pair),
            Driver::Relatives => self.clades.relatives(dataset, links, pair, widest),
            Driver::SimilarDiseases => self.similar_diseases(dataset, links, pair),
            Driver::SimilarMicrobes => self.similar_microbe(dataset, links, pair),
        };
        if drivers.is_empty() {
            let reason = |driver| Some(Reason { driver, sentence: fact(driver, Rank::Family)? });
            return CONTEXT.into_iter().filter_map(reason).collect();
        }
        let sentence = |driver| fact(driver, Rank::Phylum).unwrap_or_else(|| in_general(driver));
        drivers.of(pair).map(|driver| Reason { driver, sentence: sentence(driver) }).collect()
    }

    /// Set if a parent, child or synonym of the microbe is already known for the disease.
    pub fn known_kin(&self, dataset: &Dataset, links: &Links, pair: Pair) -> Option<Kin> {
        self.clades.kin(dataset, links, pair)
    }

    fn popularity(&self, links: &Links, pair: Pair) -> Option<Sentence> {
        let (microbes, diseases) = links.shape();
        let (reach, known) =
            (links.diseases_of(pair.microbe).len(), links.microbes_of(pair.disease).len());
        let text = if reach * microbes > 2 * self.links && reach * 10 >= diseases {
            format!("Widely reported: known in {reach} of the {diseases} diseases")
        } else if reach * microbes > self.links {
            format!("Known in {reach} of the {diseases} diseases, more than the average microbe")
        } else if known * diseases > self.links {
            format!(
                "This disease is much studied: {known} of the {microbes} microbes are known in it"
            )
        } else {
            return None;
        };
        Some(Sentence::new(text))
    }

    /// Says in which way they are similar, as shared microbes make no kinship of diseases.
    fn similar_diseases(&self, dataset: &Dataset, links: &Links, pair: Pair) -> Option<Sentence> {
        let closest = |likeness: &dyn Fn(DiseaseId) -> f32, least: f32, most: usize| -> Vec<_> {
            let others = links.diseases_of(pair.microbe).iter().filter(|&&d| d != pair.disease);
            let others = others.map(|&other| (likeness(other), other));
            let mut others: Vec<_> = others.filter(|other| other.0 >= least).collect();
            others.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
            others.into_iter().take(most).map(|other| other.1).collect()
        };
        let prior = |other| similarity::prior_between(dataset, pair.disease, other);
        let related = closest(&prior, RELATED, MOST_NAMED);
        let cosine = |other: DiseaseId| match related.contains(&other) {
            true => 0.0,
            false => self.diseases.cosine(pair.disease.index(), other.index()),
        };
        let alike = closest(&cosine, ALIKE, MOST_NAMED - related.len());
        let mut sentence = None;
        for (diseases, one, several) in [
            (&related, "a related disease", "related diseases"),
            (&alike, "a disease with similar microbes", "diseases with similar microbes"),
        ] {
            if !diseases.is_empty() {
                let start =
                    sentence.map_or(Sentence::new("Known in "), |s: Sentence| s.say(" and in "));
                let what = if diseases.len() == 1 { one } else { several };
                sentence = Some(start.say(what).say(" (").list(diseases, Part::Disease).say(")"));
            }
        }
        sentence.or_else(|| {
            let &nearest = closest(&cosine, f32::MIN_POSITIVE, 1).first()?;
            let shared = self.diseases.shared(pair.disease.index(), nearest.index());
            let plural = if shared == 1 { "" } else { "s" };
            let end = format!(", which shares {shared} microbe{plural} with this disease");
            Some(Sentence::new("Known in ").name(Part::Disease(nearest)).say(end))
        })
    }

    /// A microbe's own parent or child goes with it as a matter of course, and so is passed over.
    fn similar_microbe(&self, dataset: &Dataset, links: &Links, pair: Pair) -> Option<Sentence> {
        let mut best: Option<(f32, MicrobeId)> = None;
        for &other in links.microbes_of(pair.disease).iter().filter(|&&m| m != pair.microbe) {
            let likeness = self.microbes.cosine(pair.microbe.index(), other.index());
            if likeness > best.map_or(0.0, |best| best.0)
                && !kin::same_line(dataset, pair.microbe, other)
            {
                best = Some((likeness, other));
            }
        }
        let (_, other) = best?;
        let shared = self.microbes.shared(pair.microbe.index(), other.index()) as usize;
        let share = match links.diseases_of(pair.microbe).len() {
            1 => "its one disease".into(),
            2 if shared == 2 => "both its diseases".into(),
            all if shared == all => format!("all {all} of its diseases"),
            all => format!("{shared} of its {all} diseases"),
        };
        let sentence = Sentence::new(format!("Shares {share} with ")).name(Part::Microbe(other));
        Some(sentence.say(", which is known in this disease"))
    }
}

/// For a driver that rests on many weak links, of which none is worth naming.
fn in_general(driver: Driver) -> Sentence {
    Sentence::new(match driver {
        Driver::Popularity => "Microbes and diseases with these numbers of links are often linked",
        Driver::Relatives => "Suggested by where its relatives are reported",
        Driver::SimilarDiseases => "Suggested by weak likenesses to other diseases",
        Driver::SimilarMicrobes => "Suggested by weak likenesses to other microbes",
    })
}
