//! The pairs that count in one fold.
//!
//! A node left with no training link must own a held-out one, which a model could exploit. So only
//! *warm* nodes count, except on the side that the split holds out: there, only the held-out ones do.

use commensal_data::{DiseaseId, Links, MicrobeId, Pair};

use super::{FoldSize, Folds, Split};

pub(super) struct TestSet<'a> {
    links: &'a Links,
    pub training: Links,
    /// Warm or not.
    pub held_out: &'a [Pair],
    /// Those that count, from fewest training links to most.
    microbes: Vec<MicrobeId>,
    /// Those that count, each with its held-out links that do.
    pub diseases: Vec<(DiseaseId, Vec<MicrobeId>)>,
}

impl<'a> TestSet<'a> {
    pub fn new(folds: &'a Folds, fold: usize) -> Self {
        let (Folds { links, split, .. }, held_out) = (folds, &folds.folds[fold].held_out);
        let hidden = links.with_pairs(held_out.iter().copied());
        let training = links.with_pairs(links.pairs().filter(|&pair| !hidden.contains(pair)));
        let counting = |side| if *split == side { &hidden } else { &training };
        let microbe_counts = |&m: &MicrobeId| !counting(Split::Microbes).diseases_of(m).is_empty();
        let disease_counts = |&d: &DiseaseId| !counting(Split::Diseases).microbes_of(d).is_empty();

        let mut microbes: Vec<_> = links.microbes().filter(microbe_counts).collect();
        microbes.sort_by_key(|&microbe| training.diseases_of(microbe).len());
        let diseases = links.diseases().filter(disease_counts).map(|disease| {
            (disease, hidden.microbes_of(disease).iter().copied().filter(microbe_counts).collect())
        });
        let diseases = diseases.collect();
        Self { links, training, held_out, microbes, diseases }
    }

    pub fn size(&self) -> FoldSize {
        let counted = self.diseases.iter().map(|(_, held_out)| held_out.len()).sum();
        FoldSize { training: self.training.len(), held_out: self.held_out.len(), counted }
    }

    /// The microbes that count and have no link to the disease, from fewest training links to most.
    pub fn unknown(&self, disease: DiseaseId) -> Vec<MicrobeId> {
        let mut linked = vec![false; self.links.shape().0];
        self.links.microbes_of(disease).iter().for_each(|microbe| linked[microbe.index()] = true);
        self.microbes.iter().copied().filter(|microbe| !linked[microbe.index()]).collect()
    }

    pub fn unknown_pairs(&self) -> impl Iterator<Item = Pair> {
        self.diseases.iter().flat_map(|&(disease, _)| {
            self.unknown(disease).into_iter().map(move |microbe| Pair { microbe, disease })
        })
    }
}
