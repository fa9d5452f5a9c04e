//! MDAID against the reference's figures and the paper's.

use commensal_data::Dataset;
use commensal_engine::evaluation::Metric::{
    Auc, AveragePrecision, DiseaseAuc, RecallAt20, SampledAuc, SampledAupr,
};
use commensal_engine::evaluation::{Plan, Protocol};

use super::{assert_near, entry, evaluate, folds_in};
use crate::support::{real, real_path};

fn mdaid() -> Dataset {
    real(&["mdaid/MD_A.csv", "mdaid/DS.csv"])
}

#[test]
#[ignore = "needs COMMENSAL_DATA"]
fn real_data_slow_mdaid_agrees_with_the_reference_on_the_authors_folds() {
    let plan = folds_in(std::fs::read(real_path("mdaid/folds.csv")).unwrap());
    let mut entries = vec![entry("sabmda", Protocol::AsPublished)];
    entries
        .extend(["sabmda", "degree", "ease", "walk"].map(|name| entry(name, Protocol::LeakFree)));
    let evaluation = evaluate(&mdaid(), plan, entries);
    let reference = [
        [0.993, 0.567, 0.989, 0.819, 0.994],
        [0.879, 0.076, 0.844, 0.319, 0.791],
        [0.902, 0.084, 0.855, 0.322, 0.784],
        [0.897, 0.110, 0.858, 0.354, 0.817],
        [0.916, 0.110, 0.879, 0.356, 0.803],
    ];
    for (row, figures) in reference.into_iter().enumerate() {
        let metrics = [Auc, AveragePrecision, DiseaseAuc, RecallAt20, SampledAuc];
        for (metric, expected) in metrics.into_iter().zip(figures) {
            let case = format!("{}, {metric}", evaluation.rows[row].name());
            assert_near(0.003, evaluation.mean(row, metric).unwrap(), expected, &case);
        }
    }
    assert_near(0.005, evaluation.mean(0, SampledAuc).unwrap(), 0.9934, "the paper's AUC");
    assert_near(0.005, evaluation.mean(0, SampledAupr).unwrap(), 0.9930, "the paper's AUPR");
}

#[test]
#[ignore = "needs COMMENSAL_DATA"]
fn real_data_slow_mdaid_as_published_agrees_with_the_paper_on_five_folds() {
    let plan = Plan { folds: 5, ..Plan::default() };
    let evaluation = evaluate(&mdaid(), plan, vec![entry("sabmda", Protocol::AsPublished)]);
    assert_near(0.005, evaluation.mean(0, SampledAuc).unwrap(), 0.9919, "AUC");
    assert_near(0.005, evaluation.mean(0, SampledAupr).unwrap(), 0.9920, "AUPR");
}
