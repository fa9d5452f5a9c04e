//! Nothing about the held-out links may change a leak-free score.

use commensal_data::{Dataset, Direction, DiseaseSimilarity, Evidence, Pair, Study};
use commensal_engine::Scores;
use commensal_engine::evaluation::{Folds, Metric, Plan, Protocol, Split};
use commensal_engine::methods::METHODS;
use commensal_engine::run::{Context, Seed};
use commensal_engine::similarity::{Kernel, Profiles};
use futures::executor::block_on;
use rand::RngExt;

use super::{assert_near, entry, evaluate, folds_of, job};
use crate::support::{dataset, made_up, supplied};

/// The same training links in each variant, but other held-out links with other evidence.
fn variant(number: usize, with_kernels: bool) -> (Dataset, Plan) {
    let mut dataset = made_up(40, 12, 0.2);
    let links = dataset.links();
    let pairs = (0..40 * 12).map(|cell| Pair::new(cell / 12, cell % 12));
    let held_out = pairs.filter(|&pair| !links.contains(pair)).skip(number).step_by(17 + number);
    let held_out: Vec<_> = held_out.collect();

    let (year, body_site) = (Some(2000 + number as u16), Some(format!("site {number}")));
    dataset.studies.push(Study { year, body_site, ..Study::default() });
    let direction = Some([Direction::Raised, Direction::Lowered][number]);
    for &pair in held_out.iter().cycle().take(held_out.len() * (number + 1)) {
        dataset.evidence.insert(0, Evidence { pair, direction, study: 1, spellings: (0, 0) });
    }
    if with_kernels {
        let all = dataset.links();
        let diseases = supplied(&Profiles::of_diseases(&all).kernel(Kernel::Gaussian));
        dataset.disease_similarity = DiseaseSimilarity::Supplied(diseases);
        dataset.microbe_similarity =
            Some(supplied(&Profiles::of_microbes(&all).kernel(Kernel::Cosine)));
    }
    let row = |pair: &Pair| format!("0,m{},d{},1", pair.microbe.index(), pair.disease.index());
    (dataset, folds_of(&held_out.iter().map(row).collect::<Vec<_>>().join(" ")))
}

fn scores_of_both_variants(method: &str, protocol: Protocol, with_kernels: bool) -> [Scores; 2] {
    [0, 1].map(|number| {
        let (dataset, plan) = variant(number, with_kernels);
        let job = job(&dataset, plan, vec![entry(method, protocol)]);
        block_on(job.scores(0, 0, &Context::quiet())).unwrap()
    })
}

#[test]
fn held_out_links_and_their_evidence_change_no_score() {
    for method in METHODS {
        for with_kernels in [false, true] {
            let [first, second] =
                scores_of_both_variants(method.name, Protocol::LeakFree, with_kernels);
            assert!(first == second, "{} leaks (supplied kernels: {with_kernels})", method.name);
        }
    }
}

#[test]
fn held_out_links_change_the_scores_of_sabmda_as_published() {
    let [first, second] = scores_of_both_variants("sabmda", Protocol::AsPublished, false);
    assert!((first - second).abs().max() > 1e-3);
}

#[test]
fn a_fold_trains_on_the_same_dataset_whatever_it_holds_out() {
    let [first, second] = [0, 1].map(|number| {
        let (dataset, plan) = variant(number, true);
        Folds::new(&dataset, &plan).unwrap().training(&dataset, 0).unwrap().dataset
    });
    assert_eq!(first, second);
}

#[test]
fn a_supplied_kernel_is_recomputed_and_any_other_matrix_is_doubted() {
    let (mut dataset, plan) = variant(0, true);
    let run = |dataset: &Dataset| {
        evaluate(dataset, plan.clone(), vec![entry("walk", Protocol::LeakFree)])
    };
    let evaluation = run(&dataset);
    assert_eq!(evaluation.standing(0), "leak-free");
    assert!(
        evaluation.notes.iter().any(|note| note.contains("Gaussian kernel of the loaded links"))
    );

    dataset.microbe_similarity.as_mut().unwrap().values.iter_mut().for_each(|value| *value *= 0.5);
    assert_eq!(run(&dataset).standing(0), "leak-free, if test was not made from these links");
}

#[test]
fn on_random_links_every_leak_free_auc_is_near_a_half() {
    let dataset = made_up(120, 40, 0.15);
    for split in [Split::Links, Split::Diseases, Split::Microbes] {
        let entries = METHODS.iter().map(|method| entry(method.name, Protocol::LeakFree));
        let evaluation =
            evaluate(&dataset, Plan { split, folds: 5, ..Plan::default() }, entries.collect());
        for (index, row) in evaluation.rows.iter().enumerate() {
            for metric in [Metric::Auc, Metric::DiseaseAuc, Metric::DegreeMatchedAuc] {
                // About 650 links give a standard error of 0.012.
                let case = format!("{}, {split}, {metric}", row.label);
                assert_near(0.05, evaluation.mean(index, metric).unwrap(), 0.5, &case);
            }
        }
    }
}

#[test]
fn popularity_alone_scores_a_half_against_degree_matched_negatives() {
    let mut generator = Seed(0).generator("popular");
    let popular = dataset(400, 40, |pair| {
        let (microbe, disease) = pair.cell();
        generator.random_bool(0.7 / ((1 + microbe / 20) as f64 * (1.0 + disease as f64 / 10.0)))
    });
    let evaluation = evaluate(&popular, Plan::default(), Vec::new());
    assert!(evaluation.mean(0, Metric::Auc).unwrap() > 0.7);
    assert_near(0.01, evaluation.mean(0, Metric::DegreeMatchedAuc).unwrap(), 0.5, "degree");
}
