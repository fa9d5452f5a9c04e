//! The binary microbes x diseases matrix, stored sparsely.

use serde::{Deserialize, Serialize};

macro_rules! index_type {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub struct $name(u32);

        impl $name {
            pub fn new(index: usize) -> Self {
                Self(u32::try_from(index).expect("import limits keep indices small"))
            }

            #[inline]
            pub fn index(self) -> usize {
                self.0 as usize
            }
        }
    };
}

index_type! {
    /// A microbe's place in its dataset, and its row in every matrix.
    MicrobeId
}
index_type! {
    /// A disease's place in its dataset, and its column in every matrix.
    DiseaseId
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Pair {
    pub microbe: MicrobeId,
    pub disease: DiseaseId,
}

impl Pair {
    pub fn new(microbe: usize, disease: usize) -> Self {
        Self { microbe: MicrobeId::new(microbe), disease: DiseaseId::new(disease) }
    }

    /// Row and column.
    #[inline]
    pub fn cell(self) -> (usize, usize) {
        (self.microbe.index(), self.disease.index())
    }
}

/// Which pairs are linked. Each node's partners are its *profile*, and are sorted.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Links {
    by_microbe: Vec<Vec<DiseaseId>>,
    by_disease: Vec<Vec<MicrobeId>>,
}

impl Links {
    /// Pairs may come in any order, and more than once.
    pub fn new(microbes: usize, diseases: usize, pairs: impl IntoIterator<Item = Pair>) -> Self {
        let mut by_microbe = vec![Vec::new(); microbes];
        for pair in pairs {
            by_microbe[pair.microbe.index()].push(pair.disease);
        }
        let mut by_disease = vec![Vec::new(); diseases];
        for (microbe, profile) in by_microbe.iter_mut().enumerate() {
            profile.sort_unstable();
            profile.dedup();
            for disease in profile {
                by_disease[disease.index()].push(MicrobeId::new(microbe));
            }
        }
        Self { by_microbe, by_disease }
    }

    /// Microbes and diseases, linked or not.
    pub fn shape(&self) -> (usize, usize) {
        (self.by_microbe.len(), self.by_disease.len())
    }

    pub fn len(&self) -> usize {
        self.by_disease.iter().map(Vec::len).sum()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn microbes(&self) -> impl ExactSizeIterator<Item = MicrobeId> + Clone + use<> {
        (0..self.by_microbe.len()).map(MicrobeId::new)
    }

    pub fn diseases(&self) -> impl ExactSizeIterator<Item = DiseaseId> + Clone + use<> {
        (0..self.by_disease.len()).map(DiseaseId::new)
    }

    #[inline]
    pub fn diseases_of(&self, microbe: MicrobeId) -> &[DiseaseId] {
        &self.by_microbe[microbe.index()]
    }

    #[inline]
    pub fn microbes_of(&self, disease: DiseaseId) -> &[MicrobeId] {
        &self.by_disease[disease.index()]
    }

    #[inline]
    pub fn contains(&self, pair: Pair) -> bool {
        self.diseases_of(pair.microbe).binary_search(&pair.disease).is_ok()
    }

    /// Every link, by microbe and then by disease.
    pub fn pairs(&self) -> impl Iterator<Item = Pair> + Clone + '_ {
        self.microbes().flat_map(move |microbe| {
            self.diseases_of(microbe).iter().map(move |&disease| Pair { microbe, disease })
        })
    }

    /// Other links between the same nodes.
    pub fn with_pairs(&self, pairs: impl IntoIterator<Item = Pair>) -> Self {
        Self::new(self.by_microbe.len(), self.by_disease.len(), pairs)
    }
}
