//! The loaded data, with each taxon once however it is spelt.

use std::cmp::Ordering;
use std::collections::HashMap;

use commensal_data::import::taxa::{Finding, Named, TaxonList};
use commensal_data::names::{self, Rank, Taxon};
use commensal_data::{Dataset, Direction, DiseaseId, Evidence, Links, Microbe, MicrobeId, Pair};
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::{Matched, Status};

/// How many studies report a link. One that found both directions counts under each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Studies {
    pub all: usize,
    pub raised: usize,
    pub lowered: usize,
}

impl Studies {
    /// The direction that more of them found.
    pub fn majority(self) -> Option<Direction> {
        match self.raised.cmp(&self.lowered) {
            Ordering::Greater => Some(Direction::Raised),
            Ordering::Less => Some(Direction::Lowered),
            Ordering::Equal => None,
        }
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum Identity {
    Taxid(u32),
    Name(String),
}

impl Identity {
    fn of(name: &str, taxon: Option<&Taxon>) -> Self {
        let by_name = || Self::Name(names::key(&names::display_name(name).replace('.', " ")));
        taxon.map_or_else(by_name, |taxon| Self::Taxid(taxon.id))
    }
}

/// All of a list's hits that mean one taxon.
pub struct Hit<'a> {
    pub named: &'a Named,
    pub finding: Finding,
    pub microbe: Option<MicrobeId>,
}

pub struct Catalogue<'a> {
    pub dataset: &'a Dataset,
    /// The first microbe of each taxon has the links of all of them.
    pub links: Links,
    first: HashMap<Identity, MicrobeId>,
    /// Of any direction, raised, and lowered.
    studies: [HashMap<Pair, usize>; 3],
}

impl<'a> Catalogue<'a> {
    pub fn new(dataset: &'a Dataset) -> Self {
        let mut first = HashMap::new();
        let stand_ins = dataset.microbes.iter().enumerate().map(|(place, microbe)| {
            let identity = Identity::of(&microbe.name, microbe.taxon.as_ref());
            *first.entry(identity).or_insert(MicrobeId::new(place))
        });
        let stand_ins: Vec<_> = stand_ins.collect();
        let evidence = dataset.evidence.iter().map(|&evidence| {
            let microbe = stand_ins[evidence.pair.microbe.index()];
            Evidence { pair: Pair { microbe, ..evidence.pair }, ..evidence }
        });
        let studies = [None, Some(Direction::Raised), Some(Direction::Lowered)].map(|direction| {
            let evidence =
                evidence.clone().filter(|e| direction.is_none() || e.direction == direction);
            let studies = dataset.studies.clone();
            Dataset { evidence: evidence.collect(), studies, ..Dataset::default() }
                .studies_by_link()
        });
        let pairs = evidence.map(|evidence| evidence.pair);
        let links = Links::new(dataset.microbes.len(), dataset.diseases.len(), pairs);
        Self { dataset, links, first, studies }
    }

    /// Only a microbe with a link is found.
    pub fn find(&self, named: &Named) -> Option<MicrobeId> {
        let microbe = *self.first.get(&Identity::of(&named.input, named.taxon.as_ref()))?;
        (!self.links.diseases_of(microbe).is_empty()).then_some(microbe)
    }

    pub fn studies(&self, pair: Pair) -> Studies {
        let [all, raised, lowered] =
            self.studies.each_ref().map(|counts| counts.get(&pair).copied().unwrap_or(0));
        Studies { all, raised, lowered }
    }

    /// The microbes with links that have the rank of a hit. A list of genera could hold no species.
    pub fn peers(&self, hits: &[Hit]) -> (Vec<MicrobeId>, Vec<Option<Rank>>) {
        let rank =
            |microbe: MicrobeId| self.dataset[microbe].taxon.as_ref().map(|taxon| taxon.rank);
        let mut ranks: Vec<_> = hits.iter().filter_map(|hit| hit.microbe).map(rank).collect();
        ranks.sort_unstable_by_key(|&rank| (rank.is_none(), rank));
        ranks.dedup();
        let is_peer =
            |&m: &MicrobeId| !self.links.diseases_of(m).is_empty() && ranks.contains(&rank(m));
        (self.links.microbes().filter(is_peer).collect(), ranks)
    }

    pub fn distinct<'l>(&self, list: &'l TaxonList) -> Vec<Hit<'l>> {
        let mut groups = IndexMap::<_, (_, Vec<_>)>::new();
        for (named, finding) in &list.hits {
            let identity = Identity::of(&named.input, named.taxon.as_ref());
            groups.entry(identity).or_insert((named, Vec::new())).1.push(*finding);
        }
        let hit = |(named, findings): (_, Vec<_>)| Hit {
            named,
            finding: Finding::merged(&findings).unwrap_or_default(),
            microbe: self.find(named),
        };
        groups.into_values().map(hit).collect()
    }

    pub fn matched(&self, named: &Named, finding: Finding, disease: DiseaseId) -> Matched {
        let Named { input, taxon } = named.clone();
        let found = self.find(named);
        let studies_of = |microbe| self.studies(Pair { microbe, disease });
        let studies = found.map(studies_of).unwrap_or_default();
        let parent = taxon.as_ref().and_then(|taxon| taxon.lineage.first());
        let parent = parent.and_then(|parent| self.first.get(&Identity::Taxid(parent.id)));
        let status = match (found, &taxon) {
            _ if studies.all > 0 => Status::Known,
            _ if parent.is_some_and(|&parent| studies_of(parent).all > 0) => Status::ParentKnown,
            (Some(_), _) => Status::Elsewhere,
            (None, Some(_)) => Status::Absent,
            (None, None) => Status::Unrecognised,
        };
        let name = (taxon.as_ref().map(|taxon| taxon.name.clone()))
            .or_else(|| found.map(|microbe| self.dataset[microbe].name.clone()))
            .unwrap_or_else(|| names::display_name(&input));
        let microbe = Microbe { name, spellings: Vec::new(), taxon };
        Matched { input, microbe, finding, status, studies }
    }
}
