//! From records to a dataset: resolves each spelling once, merges, filters and reports.

use super::curation::{self, Decision};
use super::nodes::{Meaning, Merging, Node, Nodes, Reading};
use super::records::{Records, Spellings};
use super::{Names, Options, Report, Side, check_pairs, filter};
use crate::names::{self, Ontology, Rank, Taxon, Taxonomy, Term, Vocabulary};
use crate::{Dataset, Disease, Error, Evidence, Microbe, Pair, Result};

pub fn dataset(
    records: Records,
    options: &Options,
    vocabulary: &Vocabulary,
    report: &mut Report,
) -> Result<Dataset> {
    let Vocabulary { taxonomy, ontology } = vocabulary;
    let mut microbes = read(&records.microbes, Side::Microbe, options, |name, id| {
        taxonomy.resolve(name, id.parse().ok())
    });
    if options.filter.roll_up_to_genus {
        microbes.iter_mut().for_each(|reading| roll_up(reading, taxonomy));
    }
    let diseases =
        read(&records.diseases, Side::Disease, options, |name, id| term_of(name, id, ontology));
    let (microbes, diseases) = (Nodes::merge(microbes), Nodes::merge(diseases));
    let evidence = records.rows.iter().map(|record| {
        let microbe = microbes.places[record.microbe as usize];
        let disease = diseases.places[record.disease as usize];
        Evidence {
            pair: Pair::new(microbe.0, disease.0),
            direction: record.direction,
            study: record.study,
            spellings: (microbe.1, disease.1),
        }
    });
    let mut dataset = Dataset {
        evidence: evidence.collect(),
        microbes: finish(microbes, |name, spellings, taxon| Microbe { name, spellings, taxon }),
        diseases: finish(diseases, |name, spellings, term| Disease { name, spellings, term }),
        studies: records.studies.into_iter().collect(),
        ..Dataset::default()
    };

    let spellings: Vec<_> = records.microbes.names().chain(records.diseases.names()).collect();
    report.notes.extend(curation::unused(&options.decisions, &spellings));
    report.facets = filter::facets(&dataset);
    report.filtered = options.filter.apply(&mut dataset, &mut report.notes)?;
    check_pairs((dataset.microbes.len(), "microbes"), (dataset.diseases.len(), "diseases"))
        .map_err(Error::new)?;
    report.merges = curation::merges(&dataset);
    report.unmatched = curation::unmatched(&dataset, vocabulary);
    Ok(dataset)
}

/// `resolve` takes a name, and the id that its row gave it.
fn read<'a, T: Meaning>(
    spellings: &'a Spellings,
    side: Side,
    options: &Options,
    resolve: impl Fn(&str, &str) -> Option<T>,
) -> Vec<Reading<'a, T>> {
    let decisions = curation::decide(&options.decisions, side, &Vec::from_iter(spellings.names()));
    let readings = spellings.typed.iter().zip(decisions).map(|(row, decision)| {
        let (typed, merging) = (&*row.name, Merging::By(options.names));
        let (written, id) = match decision {
            None => (typed, &*row.id),
            Some(Decision::Match(name)) => (name.trim(), ""),
            Some(Decision::Apart) => {
                let name = typed.to_owned();
                return Reading { typed, name, meaning: None, merging: Merging::Never };
            }
        };
        let meaning = resolve(written, id);
        let name = match &meaning {
            _ if options.names == Names::Literal && decision.is_none() => written.to_owned(),
            Some(meaning) if is_better_named(side, written, meaning) => meaning.name().to_owned(),
            None if side == Side::Microbe => names::display_name(written),
            _ => names::tidy(written),
        };
        Reading { typed, name, meaning, merging }
    });
    readings.collect()
}

/// Users' own names are kept, but not an id, a lineage or a microbe's name in another letter case.
fn is_better_named(side: Side, written: &str, meaning: &impl Meaning) -> bool {
    let word = written.trim();
    let is_id = word.ends_with(|c: char| c.is_ascii_digit()) && !word.contains(' ')
        || word.contains(" (taxid ");
    let is_respelt = || {
        names::key(word) == names::key(meaning.name())
            || names::display_name(word) != names::tidy(word)
    };
    word == meaning.name() || is_id || (side == Side::Microbe && is_respelt())
}

/// By the row's id, unless the name is that of a subtype of it.
fn term_of(name: &str, id: &str, ontology: &Ontology) -> Option<Term> {
    let named = ontology.find(name);
    let Some(given) = ontology.find(id) else { return named };
    let is_within = |named: &Term| named.ancestors.iter().any(|(id, _)| *id == given.id);
    named.filter(is_within).or(Some(given))
}

fn roll_up(reading: &mut Reading<Taxon>, taxonomy: &Taxonomy) {
    let Some(taxon) = &reading.meaning else { return };
    let above = taxon.lineage.iter().find(|ancestor| ancestor.rank == Rank::Genus);
    let genus = above.map(|genus| genus.id).or((taxon.rank == Rank::Genus).then_some(taxon.id));
    if let Some(genus) = genus.and_then(|id| taxonomy.by_id(id)) {
        reading.name.clone_from(&genus.name);
        reading.meaning = Some(genus);
        reading.merging = Merging::By(Names::Resolve);
    }
}

fn finish<T, N>(side: Nodes<T>, node: impl Fn(String, Vec<String>, Option<T>) -> N) -> Vec<N> {
    let finished = side.nodes.into_iter().map(|Node { name, spellings, meaning }| {
        node(name, spellings.into_iter().map(str::to_owned).collect(), meaning)
    });
    finished.collect()
}
