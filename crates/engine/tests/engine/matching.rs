//! Comparing a list with the data. Probabilities are those of SciPy 1.17's `hypergeom.sf` and
//! `false_discovery_control`.

use std::sync::Arc;

use commensal_data::import::taxa::{Finding, Named, TaxonList};
use commensal_data::{Dataset, Direction, DiseaseId, MicrobeId};
use commensal_engine::Result;
use commensal_engine::matching::statistics::{Urn, false_discovery_rates};
use commensal_engine::matching::{Match, Matches, Status};
use commensal_engine::run::{Context, Job};
use futures::executor::block_on;

use crate::support::{dataset, drawn, listed};

fn named(name: &str) -> Named {
    Named { input: name.into(), taxon: None }
}

/// Every hit is raised.
fn compare(dataset: Dataset, hits: Vec<Named>, others: Vec<Named>) -> Result<Matches> {
    let finding = Finding { direction: Some(Direction::Raised), effect: Some(1.0) };
    let hits = hits.into_iter().map(|named| (named, finding)).collect();
    let list =
        TaxonList { read_as: "a list".into(), rows: 0, measure: None, hits, others, is_cut: false };
    block_on(Match { dataset: Arc::new(dataset), list, disease: None }.run(&Context::quiet()))
}

fn microbes(numbers: std::ops::Range<usize>) -> Vec<Named> {
    numbers.map(|number| named(&format!("m{number}"))).collect()
}

/// Of 20 microbes, the diseases have 6, 10, 2 and 5; of the first six, 5, 3, 1 and none.
fn worked_example() -> Dataset {
    let profiles: [&[usize]; 4] =
        [&[0, 1, 2, 3, 4, 6], &[3, 4, 5, 7, 8, 9, 10, 11, 12, 13], &[0, 14], &[15, 16, 17, 18, 19]];
    dataset(20, 4, |pair| profiles[pair.disease.index()].contains(&pair.microbe.index()))
}

#[track_caller]
fn assert_close(found: impl IntoIterator<Item = f64>, expected: &[f64]) {
    let found: Vec<_> = found.into_iter().collect();
    let is_close = found.iter().zip(expected).all(|(a, b)| (a / b - 1.0).abs() < 1e-8);
    assert!(is_close && found.len() == expected.len(), "{found:?} is not {expected:?}");
}

#[test]
fn far_tails_and_tied_rates_agree_with_scipy() {
    let tails = [Urn::new(20_000).at_least(150, 400, 300), Urn::new(770).at_least(12, 90, 51)];
    assert_close(tails, &[3.422887401686628e-181, 0.01030043453556645]);
    let rates = false_discovery_rates(&[0.01, 0.04, 0.03, 0.04, 0.9]);
    assert_close(rates, &[0.05, 0.05, 0.05, 0.05, 0.9]);
}

#[test]
fn a_plain_list_is_tested_against_the_loaded_data() {
    let hits = [microbes(0..6), vec![named("M0"), named("elsewhere")]].concat();
    let Matches { diseases, background, taxa, .. } =
        compare(worked_example(), hits, vec![]).unwrap();
    assert_eq!((background.is_tested, background.taxa, background.hits), (false, 20, 6));
    assert_eq!(diseases.iter().map(|test| test.disease.index()).collect::<Vec<_>>(), [0, 2, 1]);
    assert_close(diseases.iter().map(|t| t.p), &[0.00219298245614, 0.521052631579, 0.685758513932]);
    assert_close(
        diseases.iter().map(|t| t.fdr),
        &[0.00877192982456, 0.914344685243, 0.914344685243],
    );
    let statuses: Vec<_> = taxa[4..].iter().map(|taxon| taxon.status).collect();
    assert_eq!(statuses, [Status::Known, Status::Elsewhere, Status::Known, Status::Unrecognised]);
}

#[test]
fn a_result_table_is_tested_against_the_taxa_that_it_tested() {
    let Matches { diseases, background, .. } =
        compare(worked_example(), microbes(0..6), microbes(5..12)).unwrap();
    assert_eq!((background.is_tested, background.taxa, background.hits), (true, 12, 6));
    assert_close(diseases.iter().map(|t| t.p), &[0.0400432900433, 0.5, 0.969696969697]);
    assert_close(diseases.iter().map(|t| t.fdr), &[0.12012987013, 0.75, 0.969696969697]);
}

#[test]
fn directions_are_compared_with_the_majority_of_studies() {
    let mut data = drawn(&["1", "1", "1", "1"]);
    let said = [Some(Direction::Raised), Some(Direction::Lowered), Some(Direction::Raised), None];
    data.evidence.iter_mut().zip(said).for_each(|(evidence, said)| evidence.direction = said);
    // The third is now tied.
    data.evidence.push(data.evidence[2]);
    data.evidence[4].direction = Some(Direction::Lowered);
    let test = compare(data, microbes(0..4), vec![]).unwrap().diseases.remove(0);
    assert_eq!((test.shared, test.agree, test.disagree), (4, 1, 1));
}

#[test]
fn suggestions_share_diseases_with_the_hits() {
    let data = drawn(&["110", "110", "010", "001"]);
    let found = compare(data, microbes(0..1), microbes(2..3)).unwrap().suggestions;
    // m0 gives half a vote to each disease: the first has two taxa, and the second three.
    assert_close(found.iter().map(|s| s.score), &[1.0 / 4.0 + 1.0 / 6.0, 1.0 / 6.0]);
    assert_eq!((found[0].microbe, found[0].was_tested), (MicrobeId::new(1), false));
    assert_eq!((&found[1].through[..], found[1].was_tested), (&[DiseaseId::new(1)][..], true));
}

#[test]
fn synonyms_are_one_taxon_and_the_background_keeps_to_the_lists_ranks() {
    let data = listed(
        "Clostridium difficile,asthma\nClostridioides difficile,gout\nDorea,gout\nEscherichia coli,gout",
    );
    let hit = Named { taxon: data.microbes[0].taxon.clone(), ..named("C. difficile") };
    let matches = compare(data, vec![hit], vec![]).unwrap();
    assert_eq!((matches.diseases.len(), matches.background.taxa), (2, 2));
}

#[test]
fn a_hits_own_genus_is_noted_and_not_suggested() {
    let data = listed("Dorea longicatena,acne\nRothia,acne\nRothia,gout\nDorea,gout\nBlautia,gout");
    let hit = |place: usize| Named { taxon: data.microbes[place].taxon.clone(), ..named("") };
    let matches = compare(data.clone(), vec![hit(0), hit(1)], vec![]).unwrap();
    assert_eq!(
        matches.suggestions.iter().map(|s| &data[s.microbe].name).collect::<Vec<_>>(),
        ["Blautia"]
    );
    let matches = compare(data.clone(), vec![hit(0), hit(2), hit(3)], vec![]).unwrap();
    assert_eq!(matches.taxa[0].status, Status::ParentKnown);
}

#[test]
fn the_figure_keeps_names_as_text_and_says_what_it_leaves_out() {
    let hits = [vec![named("<b>&</b>")], microbes(0..70)].concat();
    let figure = compare(dataset(3, 1, |_| true), hits, vec![]).unwrap().figure;
    let svg = roxmltree::Document::parse(&figure.svg).unwrap();
    assert!(svg.descendants().any(|node| node.text() == Some("<b>&</b>")));
    assert!(figure.caption.contains("60 most reported of 71 taxa"), "{}", figure.caption);
}

#[test]
fn a_list_without_hits_is_refused() {
    let error = compare(worked_example(), vec![], microbes(0..3)).unwrap_err();
    assert!(error.to_string().contains("no row is a hit"), "{error}");
}
