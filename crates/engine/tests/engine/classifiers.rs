//! DAEGCNDF's other classifiers, and DSAE_RF.

use std::collections::BTreeMap;

use commensal_data::{Dataset, Pair};
use commensal_engine::Scores;
use commensal_engine::methods::Model;
use commensal_engine::run::Seed;
use commensal_learn::classifier::{Classifier, Kind};
use futures::executor::block_on;
use rand::RngExt;
use serde_json::json;
use strum::VariantNames;

use crate::support::{dataset, predict, python, quick};

/// Twenty microbes share eight diseases, but for some gaps. Each of the others has one disease.
fn block() -> Dataset {
    dataset(40, 16, |pair| match pair.cell() {
        (microbe @ ..20, disease) => disease < 8 && (microbe + disease) % 9 != 0,
        (microbe, disease) => disease == 8 + microbe % 8,
    })
}

/// The block's gaps outrank its diseases' pairs with other microbes, on average.
fn finding_gaps(model: Model) -> Scores {
    let dataset = block();
    let (scores, links) = (predict(&dataset, model.clone()).unwrap(), dataset.links());
    let mean = |microbes: std::ops::Range<usize>| {
        let cells = microbes.flat_map(|microbe| (0..8).map(move |disease| (microbe, disease)));
        let unknown = cells.filter(|&(m, d)| !links.contains(Pair::new(m, d)));
        unknown.clone().map(|cell| scores[cell]).sum::<f32>() / unknown.count() as f32
    };
    assert!(mean(0..20) > mean(20..40), "{model:?}: {} {}", mean(0..20), mean(20..40));
    scores
}

#[test]
fn each_classifier_of_the_study_finds_the_gaps_in_a_block_in_its_own_way() {
    // Clusters would make every gap a negative, which a full tree then recalls.
    let base = quick("daegcndf").with("sampler", "random").unwrap();
    let study = base.description().studies.iter().find(|study| study.name == "classifiers");
    let ((key, values), mut seen) = (study.unwrap().axes[0], Vec::new());
    for value in values {
        let scores = finding_gaps(base.clone().with(key, value).unwrap());
        assert!(!seen.contains(&scores), "{value}");
        seen.push(scores);
    }
    assert_eq!(seen.len(), 10);
}

#[test]
fn dsae_rf_finds_the_gaps_in_a_block_with_either_preset() {
    for preset in ["mini-batch", "paper"] {
        finding_gaps(quick("dsae-rf").with("preset", preset).unwrap());
    }
}

#[test]
fn dsae_rf_gives_the_share_of_links_when_no_node_is_large_enough_to_split() {
    for key in ["least-leaf", "least-split"] {
        let scores = predict(&block(), quick("dsae-rf").with(key, "1000").unwrap()).unwrap();
        assert!(scores.iter().all(|&score| score == 0.5), "{key}");
    }
}

/// Correlated features on several scales, and noisy labels with a curved border.
fn table(count: usize, name: &str) -> (Vec<f32>, Vec<bool>) {
    let (mut generator, mut rows) = (Seed(0).generator(name), Vec::new());
    let example = |_| {
        let mut draw = || generator.random_range(-1.0..1.0);
        let hidden: [f32; 4] = std::array::from_fn(|_| draw());
        for at in 0..20 {
            let mixed = hidden[at % 4] + 0.3 * hidden[at / 5] + 0.2 * draw();
            rows.push(mixed * (1 + at % 3) as f32 + (at % 2) as f32);
        }
        hidden[0] + 2.0 * hidden[1] * hidden[2] + hidden[3].powi(2) + 0.7 * draw() > 0.4
    };
    let labels = (0..count).map(example).collect();
    (rows, labels)
}

#[test]
#[ignore = "needs Python"]
fn oracle_each_classifiers_auc_is_within_a_hundredth_of_scikit_learns() {
    let ((rows, labels), (queries, truth)) = (table(3000, "training"), table(10_000, "queries"));
    let score = |&name: &&'static str| {
        let fitted =
            block_on(Classifier::fit(name.parse().unwrap(), &rows, &labels, 0, &mut |_, _| {}));
        (name, fitted.unwrap().score(&queries))
    };
    let scores: BTreeMap<_, _> = Kind::VARIANTS.iter().map(score).collect();
    let request = json!({"rows": rows, "labels": labels, "queries": queries, "truth": truth, "scores": scores});
    let aucs: BTreeMap<String, [f64; 2]> =
        serde_json::from_value(python("oracle_classifiers.py", &request)).unwrap();
    println!("{aucs:.4?}");
    assert_eq!(aucs.len(), 9);
    assert!(aucs.values().all(|[ours, theirs]| *theirs > 0.7 && (ours - theirs).abs() < 0.01));
}
