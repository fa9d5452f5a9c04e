//! A candidate's relatives in the taxonomy that are known for its disease.

use std::collections::HashMap;

use commensal_data::names::{Rank, Taxon};
use commensal_data::{Dataset, Links, Microbe, MicrobeId, Pair};

use super::{Part, Sentence};

/// A known taxon that makes a candidate less of a surprise.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Kin {
    pub relation: Relation,
    pub sentence: Sentence,
}

/// What the known taxon is to the candidate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Relation {
    /// Another spelling, which literal names keep apart.
    Synonym,
    /// At any depth.
    Child,
    /// The next main rank up. Higher ones, such as the phylum, are known for most diseases.
    Parent,
}

/// The microbes at or below each taxon, the most widely reported first.
pub struct Clades(HashMap<u32, Vec<MicrobeId>>);

impl Clades {
    pub fn new(dataset: &Dataset, links: &Links) -> Self {
        let mut microbes: Vec<_> = links.microbes().collect();
        microbes.sort_unstable_by_key(|&m| (std::cmp::Reverse(links.diseases_of(m).len()), m));
        let mut members = HashMap::<_, Vec<_>>::new();
        for microbe in microbes {
            for (id, ..) in dataset[microbe].taxon.iter().flat_map(path) {
                members.entry(id).or_default().push(microbe);
            }
        }
        Self(members)
    }

    pub fn kin(&self, dataset: &Dataset, links: &Links, pair: Pair) -> Option<Kin> {
        let taxon = dataset[pair.microbe].taxon.as_ref()?;
        let within = self.known(links, pair, taxon.id);
        let (relation, sentence) =
            if let Some(&same) = within.iter().find(|&&m| is(&dataset[m], taxon.id)) {
                let sentence = Sentence::new("Already known under the name ");
                (Relation::Synonym, sentence.name(Part::Microbe(same)))
            } else if !within.is_empty() {
                let sentence = Sentence::new("Already known within it: ");
                (Relation::Child, sentence.list(&within, Part::Microbe))
            } else {
                let parent = taxon.lineage.first()?;
                let known = self
                    .known(links, pair, parent.id)
                    .into_iter()
                    .find(|&m| is(&dataset[m], parent.id))?;
                let sentence = Sentence::new(format!("Its {} ", rank_word(parent.rank)));
                (Relation::Parent, sentence.name(Part::Microbe(known)).say(" is already known"))
            };
        Some(Kin { relation, sentence })
    }

    /// The known members of the smallest group that has any, up to the rank `widest`.
    pub fn relatives(
        &self,
        dataset: &Dataset,
        links: &Links,
        pair: Pair,
        widest: Rank,
    ) -> Option<Sentence> {
        let taxon = dataset[pair.microbe].taxon.as_ref()?;
        let mut groups = path(taxon).filter(|&(id, rank, _)| id == taxon.id || rank >= widest);
        groups.find_map(|(id, rank, name)| {
            let mut known = self.known(links, pair, id);
            let is_group = |&m: &MicrobeId| is(&dataset[m], id);
            let group = known.iter().copied().find(is_group).filter(|_| id != taxon.id);
            known.retain(|microbe| !is_group(microbe));
            let rank = rank_word(rank);
            if known.is_empty() {
                let sentence = Sentence::new(format!("Its {rank} ")).name(Part::Microbe(group?));
                return Some(sentence.say(" is known in this disease"));
            }
            let subject = match (id == taxon.id, known.len()) {
                (true, 1) => format!("A member of this {rank} is"),
                (true, _) => format!("Members of this {rank} are"),
                (false, 1) => format!("A relative in the {rank} {name} is"),
                (false, _) => format!("Relatives in the {rank} {name} are"),
            };
            let sentence = Sentence::new(format!("{subject} known in this disease: "));
            Some(sentence.list(&known, Part::Microbe))
        })
    }

    fn known(&self, links: &Links, pair: Pair, clade: u32) -> Vec<MicrobeId> {
        let members = self.0.get(&clade).into_iter().flatten().copied();
        let is_known =
            |microbe| microbe != pair.microbe && links.contains(Pair { microbe, ..pair });
        members.filter(|&microbe| is_known(microbe)).collect()
    }
}

fn is(microbe: &Microbe, taxid: u32) -> bool {
    microbe.taxon.as_ref().is_some_and(|taxon| taxon.id == taxid)
}

/// Whether one is the other, or lies within it.
pub fn same_line(dataset: &Dataset, a: MicrobeId, b: MicrobeId) -> bool {
    let (Some(a), Some(b)) = (&dataset[a].taxon, &dataset[b].taxon) else { return false };
    path(a).any(|(id, ..)| id == b.id) || path(b).any(|(id, ..)| id == a.id)
}

/// The taxon and then its ancestors.
fn path(taxon: &Taxon) -> impl Iterator<Item = (u32, Rank, &str)> {
    let ancestors = taxon.lineage.iter().map(|above| (above.id, above.rank, above.name.as_str()));
    std::iter::once((taxon.id, taxon.rank, taxon.name.as_str())).chain(ancestors)
}

fn rank_word(rank: Rank) -> String {
    if rank == Rank::Other { "group".into() } else { rank.to_string() }
}
