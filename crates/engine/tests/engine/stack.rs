//! What `stack` learns from, on made-up data where only one kind of knowledge can help.

use std::sync::Arc;

use commensal_data::names::{Ancestor, Rank, Taxon};
use commensal_data::{Dataset, DiseaseSimilarity, Pair, SourceFile, Study};
use commensal_engine::evaluation::{Entry, Evaluate, Metric, Plan, Protocol, Split};
use commensal_engine::methods::{Driver, Drivers, Model, Predicted, Size};
use commensal_engine::run::{Context, Executor, Job, Seed};
use commensal_engine::similarity::{Kernel, Profiles};
use commensal_engine::{Matrix, Scores, Training};
use futures::executor::block_on;
use rand::RngExt;

use crate::sabmda::banded;
use crate::support::{dataset, job, made_up, model, predict, real, real_path, supplied};

const MICROBES: usize = 120;
const DISEASES: usize = 40;

fn stack() -> Model {
    model("stack", "hidden-links=2500 units=16")
}

fn explained(dataset: &Dataset) -> Predicted {
    block_on(job(dataset, stack()).run(&Context::quiet())).unwrap()
}

/// Microbes 2k and 2k + 1 are in genus k, and have the same random diseases. They are two species,
/// or two names of one.
fn couples(are_synonyms: bool) -> Dataset {
    let mut dataset = dataset(MICROBES, DISEASES, |pair| {
        Seed(1).generator((pair.microbe.index() / 2, pair.disease)).random_bool(0.15)
    });
    for (place, microbe) in (0..).zip(&mut dataset.microbes) {
        let genus =
            Ancestor { id: 1000 + place / 2, rank: Rank::Genus, name: format!("g{}", place / 2) };
        let id = if are_synonyms { place / 2 } else { place };
        microbe.taxon =
            Some(Taxon { id, rank: Rank::Species, name: format!("s{id}"), lineage: vec![genus] });
    }
    dataset
}

/// The first link of every fourth microbe.
fn some_links(dataset: &Dataset) -> Vec<Pair> {
    let links = dataset.links();
    let first = |microbe| Some(Pair { microbe, disease: *links.diseases_of(microbe).first()? });
    links.microbes().step_by(4).filter_map(first).collect()
}

/// The mean share of its disease's unknown pairs that a hidden link outranks; 0.5 by chance.
fn standing(scores: &Scores, all: &Dataset, hidden: &[Pair]) -> f32 {
    let links = all.links();
    let share = |link: &Pair| {
        let rivals = links.microbes().map(|microbe| Pair { microbe, ..*link });
        let rivals: Vec<_> = rivals.filter(|&pair| !links.contains(pair)).collect();
        let beaten = rivals.iter().filter(|pair| scores[pair.cell()] < scores[link.cell()]);
        beaten.count() as f32 / rivals.len() as f32
    };
    hidden.iter().map(share).sum::<f32>() / hidden.len() as f32
}

fn recovery(all: &Dataset, hidden: &[Pair]) -> f32 {
    standing(&predict(&all.without(|pair| hidden.contains(&pair)), stack()).unwrap(), all, hidden)
}

fn links_where(dataset: &Dataset, chosen: impl FnMut(&Pair) -> bool) -> Vec<Pair> {
    dataset.links().pairs().filter(chosen).collect()
}

#[test]
fn a_sibling_brings_a_hidden_link_back_and_is_named_as_its_driver() {
    let all = couples(false);
    let hidden = some_links(&all);
    let Predicted { scores, drivers } = explained(&all.without(|pair| hidden.contains(&pair)));
    assert!(standing(&scores, &all, &hidden) > 0.98);
    assert!(hidden.iter().all(|&pair| drivers.of(pair).next() == Some(Driver::Relatives)));
}

#[test]
fn a_synonyms_link_counts_no_more_than_a_strangers() {
    // The couples' diseases are random, so nothing but the partner tells of a hidden link.
    let all = couples(true);
    let found = recovery(&all, &some_links(&all));
    assert!(found < 0.65, "{found}");
}

#[test]
fn a_microbe_without_links_follows_its_relatives() {
    let all = couples(false);
    assert!(recovery(&all, &links_where(&all, |pair| pair.microbe.index() % 20 == 0)) > 0.95);
}

/// Four groups of diseases, each with microbes of its own.
fn communities() -> Dataset {
    let mut generator = Seed(2).generator("links");
    dataset(MICROBES, DISEASES, |pair| {
        pair.microbe.index() % 4 == pair.disease.index() % 4 && generator.random_bool(0.5)
    })
}

#[test]
fn a_disease_without_links_follows_similar_diseases() {
    let mut all = communities();
    let likeness = Matrix::from_fn(DISEASES, DISEASES, |a, b| f32::from(a % 4 == b % 4));
    all.disease_similarity = DiseaseSimilarity::Supplied(supplied(&likeness));
    let hidden = links_where(&all, |pair| pair.disease.index() == 0);
    let Predicted { scores, drivers } = explained(&all.without(|pair| hidden.contains(&pair)));
    assert!(standing(&scores, &all, &hidden) > 0.85);
    assert!(hidden.iter().all(|&pair| drivers.of(pair).any(|d| d == Driver::SimilarDiseases)));
}

#[test]
fn body_sites_tell_where_a_microbe_belongs() {
    // Two links a microbe, among 100 diseases, say little without the site that both are from.
    let mut generator = Seed(3).generator("links");
    let mut all = dataset(400, 100, |pair| {
        pair.microbe.index() % 4 == pair.disease.index() % 4 && generator.random_bool(0.06)
    });
    let links = all.links();
    let mut hidden = some_links(&all);
    hidden.retain(|pair| links.diseases_of(pair.microbe).len() > 1);
    let without_sites = recovery(&all, &hidden);
    let study = |site| Study { body_site: Some(format!("site {site}")), ..Study::default() };
    all.studies = (0..4).map(study).collect();
    all.evidence.iter_mut().for_each(|row| row.study = row.pair.disease.index() as u32 % 4);
    let with_sites = recovery(&all, &hidden);
    assert!(with_sites > without_sites + 0.05, "{with_sites} against {without_sites}");
}

#[test]
fn a_supplied_kernel_of_the_links_is_left_out() {
    let mut dataset = made_up(40, 12, 0.2);
    let plain = predict(&dataset, stack()).unwrap();
    let kernel = Profiles::of_diseases(&dataset.links()).kernel(Kernel::Gaussian);
    dataset.disease_similarity = DiseaseSimilarity::Supplied(supplied(&kernel));
    assert_eq!(predict(&dataset, stack()).unwrap(), plain);
}

#[test]
fn a_supplied_kernel_is_left_out_even_if_the_other_sides_file_has_its_name() {
    let microbe_similarity = Some(supplied(&banded(40, 4.0)));
    let mut dataset = Dataset { microbe_similarity, ..made_up(40, 12, 0.2) };
    let without = predict(&dataset, stack()).unwrap();
    let kernel = Profiles::of_diseases(&dataset.links()).kernel(Kernel::Gaussian);
    dataset.disease_similarity = DiseaseSimilarity::Supplied(supplied(&kernel));
    assert_eq!(predict(&dataset, stack()).unwrap(), without);
}

#[test]
fn asking_for_drivers_changes_no_score() {
    let dataset = made_up(40, 12, 0.2);
    let training = Training::new(dataset.clone()).unwrap();
    let plain = block_on(stack().fit(&training, Seed(0), &Context::quiet())).unwrap();
    assert_eq!(explained(&dataset).scores, plain);
}

#[test]
fn scoring_in_shares_changes_no_score_and_no_driver() {
    let mut dataset = made_up(3000, 125, 0.01);
    // Synonyms, which are scored in turns.
    dataset.microbes[10].name = "M11".into();
    dataset.microbes[12].name = "m11".into();
    // So many units make the scoring worth sharing.
    let job = job(&dataset, model("stack", "hidden-links=1 epochs=1 units=512"));
    let on =
        |threads| block_on(job.run(&Context::new(Executor::Threads(threads), |_| {}))).unwrap();
    assert!(job.model.cost(Size::new(&job.dataset, &job.dataset.links()))[1].seconds > 1.1);
    assert!(on(1) == on(3));
}

#[test]
fn only_clear_gains_are_drivers_and_the_strongest_comes_first() {
    let (mut drivers, pair) = (Drivers::new((2, 3)), Pair::new(1, 2));
    drivers.set(pair, [0.9, -3.0, 0.2, 2.0]);
    assert_eq!(Vec::from_iter(drivers.of(pair)), [Driver::SimilarMicrobes, Driver::Popularity]);
    assert_eq!(drivers.of(Pair::new(0, 2)).count() + Drivers::default().of(pair).count(), 0);
}

#[test]
#[ignore = "needs COMMENSAL_DATA"]
fn real_data_slow_mdaid_is_ranked_better_than_by_the_reference_and_by_link_counts() {
    let dataset = Arc::new(real(&["mdaid/MD_A.csv", "mdaid/DS.csv"]));
    let evaluate = |plan| {
        let entries = vec![Entry::new(Model::default(), Protocol::LeakFree)];
        let context = Context::new(Executor::Threads(2), |_| {});
        block_on(Evaluate::new(dataset.clone(), plan, entries).run(&context)).unwrap()
    };
    let folds = SourceFile::new("folds.csv", std::fs::read(real_path("mdaid/folds.csv")).unwrap());
    let links = evaluate(Plan { supplied: Some(folds), ..Plan::default() });
    let diseases = evaluate(Plan { split: Split::Diseases, ..Plan::default() });
    for (metric, reference) in [
        (Metric::AveragePrecision, 0.126),
        (Metric::Auc, 0.931),
        (Metric::DiseaseAuc, 0.901),
        (Metric::RecallAt20, 0.376),
    ] {
        assert!(links.mean(0, metric) > Some(reference), "{metric}");
    }
    for metric in [Metric::AveragePrecision, Metric::DiseaseAuc] {
        assert!(diseases.mean(0, metric) > diseases.mean(diseases.degree, metric), "{metric}");
    }
}
