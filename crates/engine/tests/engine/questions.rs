//! Reasons, hit rates, new diseases, and the example's prebuilt answers.

use std::sync::Arc;

use commensal_data::{Dataset, NewDisease, Pair};
use commensal_engine::jobs::Predict;
use commensal_engine::methods::{Driver, Drivers, METHODS};
use commensal_engine::prebuilt::{Prebuild, Prebuilt};
use commensal_engine::ranking::{Focus, Query, candidates};
use commensal_engine::reasons::Reasons;
use commensal_engine::run::{Context, Job, Seed};
use commensal_engine::similarity::{disease_prior, prior_between};
use commensal_engine::worth::Worth;
use futures::executor::block_on;

use crate::support::{dataset, job, listed, model, predict, quick};

fn gut() -> Dataset {
    listed(
        "Blautia,Crohn's disease\nDorea,Crohn's disease\nEscherichia coli,Crohn's disease\n\
         Roseburia,ulcerative colitis\nDorea,ulcerative colitis\nBlautia obeum,ulcerative colitis\n\
         Roseburia,gout\nDorea,gout\nEscherichia,gout\nRothia,gout\nRothia,acne\nBacillus coli,acne",
    )
}

fn pair(dataset: &Dataset, microbe: &str) -> Pair {
    let disease = dataset.find_disease("Crohn's disease").unwrap();
    Pair { microbe: dataset.find_microbe(microbe).unwrap(), disease }
}

fn reasons(dataset: &Dataset, microbe: &str, drivers: &Drivers) -> Vec<String> {
    let links = dataset.links();
    let found = Reasons::new(dataset, &links).of(dataset, &links, pair(dataset, microbe), drivers);
    found.iter().map(|reason| reason.sentence.text(dataset)).collect()
}

#[test]
fn without_drivers_every_fact_is_given() {
    assert_eq!(
        reasons(&gut(), "Roseburia", &Drivers::default()),
        [
            "Relatives in the family Lachnospiraceae are known in this disease: Dorea and Blautia",
            "Known in a related disease (ulcerative colitis) \
             and in a disease with similar microbes (gout)",
            "Shares both its diseases with Dorea, which is known in this disease",
            "Known in 2 of the 4 diseases, more than the average microbe",
        ]
    );
}

#[test]
fn with_drivers_only_they_are_given_the_strongest_first() {
    let dataset = gut();
    let mut drivers = Drivers::new(dataset.links().shape());
    let gains = Driver::ALL.map(|driver| match driver {
        Driver::Popularity => 2.0,
        Driver::SimilarDiseases => 1.0,
        _ => -1.0,
    });
    drivers.set(pair(&dataset, "Roseburia"), gains);
    let all = reasons(&dataset, "Roseburia", &Drivers::default());
    assert_eq!(reasons(&dataset, "Roseburia", &drivers), [&*all[3], &*all[1]]);
    assert!(reasons(&dataset, "Blautia obeum", &drivers).is_empty());
}

#[test]
fn a_known_parent_child_or_synonym_is_flagged_and_a_sibling_is_not() {
    let dataset = gut();
    let links = dataset.links();
    let kin = |microbe| {
        let kin =
            Reasons::new(&dataset, &links).known_kin(&dataset, &links, pair(&dataset, microbe));
        kin.map(|kin| kin.sentence.text(&dataset))
    };
    assert_eq!(kin("Blautia obeum").unwrap(), "Its genus Blautia is already known");
    assert_eq!(kin("Escherichia").unwrap(), "Already known within it: Escherichia coli");
    assert_eq!(kin("Bacillus coli").unwrap(), "Already known under the name Escherichia coli");
    assert_eq!(kin("Roseburia"), None);
}

#[test]
fn the_prior_of_two_diseases_is_their_entry_in_the_matrix() {
    let dataset = gut();
    let (matrix, diseases) = (disease_prior(&dataset), dataset.links().diseases());
    for (a, b) in diseases.clone().flat_map(|a| diseases.clone().map(move |b| (a, b))) {
        assert!((prior_between(&dataset, a, b) - matrix[(a.index(), b.index())]).abs() < 1e-6);
    }
}

#[test]
fn every_method_ranks_for_a_new_disease() {
    let (loaded, like) = (gut(), pair(&gut(), "Blautia obeum"));
    let new = NewDisease::hiding(&loaded, like.disease);
    for method in METHODS {
        let scores = predict(&new.dataset, quick(method.name)).unwrap();
        let column = scores.column(new.disease.index());
        assert!(column.max() > column.min(), "{}", method.name);
        // Each has one link, but only the first to another bowel disease.
        if ["ease", "walk"].contains(&method.name) {
            assert!(scores[like.cell()] > scores[pair(&loaded, "Escherichia").cell()]);
        }
    }
}

#[test]
fn a_hit_rate_is_the_share_of_hidden_links_at_those_places() {
    // The first 5 of 12 microbes have all three diseases, and the rest have none but the last.
    let dataset = dataset(12, 3, |pair| pair.microbe.index() < 5 || pair.disease.index() == 2);
    let worth = Worth::new(Arc::new(dataset), model("degree", ""), Seed(0), true);
    let rates = block_on(worth.run(&Context::quiet())).unwrap();
    assert_eq!(rates.folds, 3);
    // With the last disease held out, only five microbes keep a link, and so count.
    assert_eq!([5, 6].map(|place| rates.at(place, 0).unwrap().rate), [1.0, 0.0]);
    assert_eq!(rates.at(1, 0).unwrap().candidates, 15);
    assert_eq!(rates.at(21, 0), None);
}

#[test]
fn the_packed_example_is_small_and_ranks_like_a_live_run() {
    let built = block_on(Prebuild.run(&Context::quiet())).unwrap();
    let hit_rates = built.hit_rates.clone();
    let bytes = built.pack().unwrap();
    println!("{} bytes", bytes.len());
    assert!(bytes.len() <= 230_000);
    let prebuilt = Prebuilt::unpack(&bytes).unwrap();
    let (dataset, links) = (&prebuilt.imported.dataset, prebuilt.imported.dataset.links());
    let predict = job(dataset, Default::default());
    let live = block_on(predict.run(&Context::quiet())).unwrap();
    assert_eq!((prebuilt.key, prebuilt.hit_rates), (predict.key(), hit_rates));
    let Predict { dataset: shared, model, seed } = predict;
    let worth = Worth::new(shared, model, seed, false);
    assert_eq!(prebuilt.worth_key, worth.key());
    assert_eq!(prebuilt.predicted.drivers, live.drivers);
    for focus in links.diseases().map(Focus::Disease).chain([Focus::Overall]) {
        let query = Query::new(focus, Prebuilt::EXACT_CANDIDATES);
        let best = |scores| candidates(scores, dataset, &links, &query);
        assert_eq!(best(&prebuilt.predicted.scores), best(&live.scores));
    }
    let step = (live.scores.max() - live.scores.min()) / f32::from(Prebuilt::STEPS);
    assert!((&live.scores - &prebuilt.predicted.scores).amax() <= step);
}
