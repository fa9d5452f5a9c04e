//! SABMDA against the reference implementation.

use commensal_data::{Dataset, DiseaseSimilarity, Pair};
use commensal_engine::similarity::disease_prior;
use commensal_engine::{Matrix, Scores};
use serde_json::{Value, json};

use crate::support::{
    assert_within, made_up, model, predict, python, real, real_path, rows, supplied,
};

const OTHER_SETTINGS: &[&str] = &[
    "stages=svt",
    "stages=bnnr",
    "stages=bnnr-svt",
    "tau=1",
    "tau=3 steps=160",
    "tau=19",
    "tau=150",
    "delta=0.02 steps=800",
    "delta=0.5 steps=100",
    "delta=1.5 steps=50",
    "steps=1",
    "steps=50",
    "steps=200",
    "steps=1000",
    "alpha=1 beta=1",
    "alpha=100 beta=1",
    "alpha=10 beta=10 passes=1",
    "alpha=100 beta=100",
];

/// A dataset, as the oracles read it.
pub fn request(dataset: &Dataset) -> Value {
    let links = dataset.links();
    let (microbes, diseases) = links.shape();
    let linked = |microbe, disease| f32::from(links.contains(Pair::new(microbe, disease)));
    let microbe_similarity = dataset.microbe_similarity.as_ref();
    json!({
        "links": rows(&Matrix::from_fn(microbes, diseases, linked)),
        "disease_similarity": rows(&disease_prior(dataset)),
        "microbe_similarity": microbe_similarity.map(|s| s.values.chunks(s.order).collect::<Vec<_>>()),
    })
}

/// The reference's scores at each of the settings.
fn reference(dataset: &Dataset, settings: &[&str]) -> Vec<Scores> {
    let (microbes, diseases) = dataset.links().shape();
    let mut request = request(dataset);
    request["settings"] = json!(settings);
    let scores: Vec<Vec<f32>> = serde_json::from_value(python("oracle.py", &request)).unwrap();
    assert_eq!(scores.len(), settings.len());
    scores.iter().map(|scores| Scores::from_row_slice(microbes, diseases, scores)).collect()
}

fn assert_matches_the_reference(dataset: &Dataset, settings: &[&str]) {
    for (settings, expected) in settings.iter().zip(reference(dataset, settings)) {
        let scores = predict(dataset, model("sabmda", settings)).unwrap();
        assert_within(1e-3, &scores, &expected, &format!("{:?} {settings}", scores.shape()));
    }
}

fn assert_close_to_every_step(dataset: &Dataset, settings: &str) {
    let scores = |exact| predict(dataset, model("sabmda", &format!("{settings} exact={exact}")));
    let (fast, exact) = (scores(false).unwrap(), scores(true).unwrap());
    assert_within(1e-3, &fast, &exact, &format!("{:?} {settings}", fast.shape()));
}

/// Nodes on a line, each like its neighbours.
pub fn banded(order: usize, width: f32) -> Matrix {
    Matrix::from_fn(order, order, |a, b| (-(a.abs_diff(b) as f32) / width).exp())
}

fn assert_matches_mdaid(settings: &str, tolerance: f32) {
    let table = std::fs::read_to_string(real_path("mdaid/sabmda-scores.tsv")).unwrap();
    // One name holds a tab, so cells are counted from the end.
    let rows = table.lines().skip(1).map(|line| line.split('\t').collect::<Vec<_>>());
    let cells = rows.flat_map(|mut row| row.split_off(row.len() - 134));
    let values: Vec<f32> = cells.map(|cell| cell.parse().unwrap()).collect();
    let scores = predict(&real(&["mdaid/MD_A.csv", "mdaid/DS.csv"]), model("sabmda", settings));
    let expected = Scores::from_row_slice(1177, 134, &values);
    assert_within(tolerance, &scores.unwrap(), &expected, &format!("MDAID {settings}"));
}

#[test]
#[ignore = "needs COMMENSAL_DATA"]
fn real_data_mdaid_matches_the_reference_scores() {
    assert_matches_mdaid("", 5e-4);
}

#[test]
#[ignore = "needs COMMENSAL_DATA"]
fn real_data_slow_mdaid_matches_closely_with_every_step() {
    assert_matches_mdaid("exact=true", 2e-5);
}

#[test]
#[ignore = "needs COMMENSAL_DATA and Python"]
fn real_data_hmdad_matches_the_oracle() {
    assert_matches_the_reference(&real(&["hmdad/links.tsv"]), &[""]);
}

#[test]
#[ignore = "needs COMMENSAL_DATA"]
fn real_data_hmdad_stays_close_to_taking_every_step_at_other_settings() {
    let dataset = real(&["hmdad/links.tsv"]);
    for settings in ["tau=19", "tau=150", "steps=260", "delta=0.04 tau=19", "stages=bnnr-svt"] {
        assert_close_to_every_step(&dataset, settings);
    }
}

#[test]
#[ignore = "needs Python"]
fn made_up_matrices_with_empty_rows_and_columns_match_the_oracle() {
    for (microbes, diseases, density) in
        [(6, 4, 0.6), (15, 60, 0.1), (60, 20, 0.6), (120, 30, 0.05)]
    {
        assert_matches_the_reference(&made_up(microbes, diseases, density), &[""]);
    }
}

#[test]
#[ignore = "needs Python"]
fn other_settings_match_the_oracle() {
    let disease_similarity = DiseaseSimilarity::Supplied(supplied(&banded(15, 2.0)));
    let dataset = Dataset { disease_similarity, ..made_up(55, 15, 0.15) };
    assert_matches_the_reference(&dataset, OTHER_SETTINGS);
}

#[test]
#[ignore = "needs Python"]
fn microbes_with_equal_links_but_unequal_similarities_match_the_oracle() {
    let microbe_similarity = Some(supplied(&banded(50, 4.0)));
    assert_matches_the_reference(&Dataset { microbe_similarity, ..made_up(50, 6, 0.2) }, &[""]);
}

#[test]
fn long_steps_stay_close_to_taking_every_step() {
    for (microbes, diseases, density) in [(100, 20, 0.1), (200, 40, 0.03), (80, 80, 0.3)] {
        assert_close_to_every_step(&made_up(microbes, diseases, density), "");
    }
}
