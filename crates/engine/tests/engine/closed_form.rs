//! The comparison methods that need no training, against worked examples and the reference.

use commensal_data::{Dataset, DiseaseSimilarity};
use commensal_engine::evaluation::{Entry, Evaluate, Plan, Protocol, Source};
use commensal_engine::run::{Context, Seed};
use commensal_engine::{Matrix, Scores, Training};
use futures::executor::block_on;
use serde_json::json;

use crate::sabmda::{banded, request};
use crate::support::{assert_within, drawn, made_up, model, predict, python, real, supplied};

const DEFAULTS: [(&str, &str); 5] =
    [("katzhmda", ""), ("birwhmda", ""), ("lrlshmda", ""), ("ntshmda", ""), ("mnnmda", "")];

const OTHER_SETTINGS: &[(&str, &str)] = &[
    ("katzhmda", "beta=1 disease-kernel=gaussian"),
    ("katzhmda", "beta=0.1 length=3"),
    ("katzhmda", "beta=0.05 length=8"),
    ("birwhmda", "alpha=0.9 microbe-steps=4 disease-steps=1"),
    ("birwhmda", "microbe-steps=0 disease-steps=3 disease-kernel=gaussian"),
    ("lrlshmda", "eta=1 microbe-weight=0.5 disease-kernel=logistic"),
    ("lrlshmda", "eta=100 microbe-weight=1"),
    ("ntshmda", "disease-kernel=logistic"),
    ("ntshmda", "gamma=0.1 phi=0.4 delta=1 steps=3 microbe-weight=0.3"),
    ("ntshmda", "steps=1"),
    ("mnnmda", "beta=1 tol1=0.002 tol2=0.00001 similarity=gaussian"),
    ("mnnmda", "alpha=10 beta=10 tol1=0 rounds=7"),
];

/// Some methods' scores are all below 1e-4, so errors count as shares of the largest score.
fn assert_matches_the_reference(dataset: &Dataset, cases: &[(&str, &str)]) {
    let mut request = request(dataset);
    request["cases"] = json!(cases);
    let answers: Vec<Vec<f32>> =
        serde_json::from_value(python("oracle_closed_form.py", &request)).unwrap();
    assert_eq!(answers.len(), cases.len());
    let links = dataset.links();
    let (microbes, diseases) = links.shape();
    for ((method, settings), answer) in cases.iter().zip(answers) {
        let expected = Scores::from_row_slice(microbes, diseases, &answer);
        // Not `predict`, which fills in the diseases that a method leaves without a ranking.
        let training = Training::new(dataset.clone()).unwrap();
        let (model, context) = (model(method, settings), Context::quiet());
        let scores = block_on(model.fit(&training, Seed(0), &context)).unwrap();
        let (largest, case) = (expected.max(), format!("{method} {settings} {:?}", links.shape()));
        assert_within(1e-4, &(scores / largest), &(expected / largest), &case);
    }
}

#[test]
#[ignore = "needs Python"]
fn every_variant_matches_the_oracle() {
    let cases = [&DEFAULTS, OTHER_SETTINGS].concat();
    let disease_similarity = DiseaseSimilarity::Supplied(supplied(&banded(15, 2.0)));
    let microbe_similarity = Some(supplied(&banded(50, 4.0)));
    for dataset in [
        Dataset { disease_similarity, ..made_up(80, 15, 0.1) },
        Dataset { microbe_similarity, ..made_up(50, 6, 0.2) },
        made_up(15, 60, 0.3),
    ] {
        assert_matches_the_reference(&dataset, &cases);
    }
}

#[test]
#[ignore = "needs COMMENSAL_DATA and Python"]
fn real_data_slow_mdaid_matches_the_oracle() {
    assert_matches_the_reference(&real(&["mdaid/MD_A.csv", "mdaid/DS.csv"]), &DEFAULTS);
}

#[test]
fn katz_counts_a_walk_through_each_of_two_equal_microbes() {
    // Microbes have one link on average and diseases 1.5, so unlike ones have these kernels.
    let (microbes, diseases) = ((-2.0f32).exp(), (-2.0f32).exp());
    let (from_one, from_two) = (microbes + diseases, 2.0 * microbes + diseases);
    let expected = Matrix::from_row_slice(3, 2, &[4.0, from_one, 4.0, from_one, from_two, 3.0]);
    let katz = model("katzhmda", "beta=1 disease-kernel=gaussian");
    assert_within(1e-6, &predict(&drawn(&["10", "10", "01"]), katz).unwrap(), &expected, "katz");
}

#[test]
fn as_published_only_the_functional_similarity_of_mnnmda_sees_held_out_links() {
    let dataset = std::sync::Arc::new(made_up(40, 12, 0.2));
    for (method, settings) in DEFAULTS.into_iter().chain([("mnnmda", "similarity=gaussian")]) {
        let source = Source::Model(model(method, settings), Protocol::AsPublished);
        let entry = Entry { label: method.into(), source };
        let job = Evaluate::new(dataset.clone(), Plan::default(), vec![entry]);
        let [published, leak_free] =
            [0, 1].map(|entry| block_on(job.scores(entry, 0, &Context::quiet())).unwrap());
        assert_eq!(published != leak_free, (method, settings) == ("mnnmda", ""), "{method}");
    }
}
