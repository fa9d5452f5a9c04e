//! DAEGCNDF's networks, and the cross-validation of its own negatives.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use commensal_data::{Dataset, Pair};
use commensal_engine::Training;
use commensal_engine::evaluation::{Entry, Evaluate, Metric, Plan, Protocol, Split};
use commensal_engine::methods::Model;
use commensal_engine::run::{Context, Event, Executor, Job, Seed};
use commensal_engine::similarity::Fused;
use commensal_learn::cluster::{Points, kmeans};
use futures::executor::block_on;

use crate::comparison_networks::communities;
use crate::support::{drawn, job, made_up, predict, quick, real};

fn small(settings: &[(&str, &str)]) -> Model {
    quick("daegcndf").with_all(settings.iter().copied()).unwrap()
}

fn events(dataset: &Dataset, model: Model) -> Vec<Event> {
    let heard = Rc::new(RefCell::new(Vec::new()));
    let log = heard.clone();
    let context = Context::new(Executor::Threads(2), move |event| log.borrow_mut().push(event));
    block_on(job(dataset, model).run(&context)).unwrap();
    heard.take()
}

fn curve(events: &[Event], network: &str) -> Vec<(u32, f32)> {
    let point = |event: &Event| match event {
        Event::Loss { curve, step, value } if curve.starts_with(network) => Some((*step, *value)),
        _ => None,
    };
    events.iter().filter_map(point).collect()
}

fn final_loss(curve: &[(u32, f32)]) -> f32 {
    curve.iter().rev().take(10).map(|point| point.1).sum::<f32>() / 10.0
}

#[test]
fn the_graph_network_starts_at_chance_and_learns() {
    let model = small(&[("features", "lrf"), ("gcn-epochs", "400")]);
    let events = events(&communities(), model);
    let losses = curve(&events, "Graph network");
    assert_eq!((losses.len(), losses[0].0, losses[100].0), (101, 1, 400));
    assert!((losses[0].1 - 2f32.ln()).abs() < 0.05, "{losses:?}");
    assert!(final_loss(&losses) < 0.4, "{losses:?}");
    assert!(curve(&events, "Auto-encoder").is_empty());
}

#[test]
fn the_auto_encoder_ends_below_a_quarter_of_the_variance() {
    let model = small(&[("features", "hrf"), ("code", "16"), ("encoder-epochs", "150")]);
    let events = events(&communities(), model);
    let errors = curve(&events, "Auto-encoder");
    assert!(final_loss(&errors) < 0.25, "{errors:?}");
    assert!(curve(&events, "Graph network").is_empty());
}

#[test]
fn the_papers_recipe_takes_one_step_an_epoch_however_many_pairs_there_are() {
    let model = small(&[("features", "hrf"), ("preset", "paper"), ("encoder-epochs", "60")]);
    let errors = curve(&events(&made_up(70, 30, 0.35), model), "Auto-encoder");
    assert_eq!(errors.len(), 60);
    assert!(errors[59].1 < errors[0].1 / 2.0, "{errors:?}");
}

#[test]
fn every_sampler_and_ablation_finds_the_missing_links_of_a_community() {
    let (dataset, base) = (communities(), small(&[("gcn-epochs", "200"), ("trees", "50")]));
    let links = dataset.links();
    for study in base.description().studies.iter().filter(|study| study.name != "classifiers") {
        let (key, values) = study.axes[0];
        for value in values {
            let scores = predict(&dataset, base.clone().with(key, value).unwrap()).unwrap();
            let mean = |inside: bool| {
                let cells = (0..48).flat_map(|m| (0..20).map(move |d| (m, d)));
                let chosen = cells.filter(|&(m, d)| {
                    (m % 4 == d % 4) == inside && !links.contains(Pair::new(m, d))
                });
                chosen.clone().map(|cell| scores[cell]).sum::<f32>() / chosen.count() as f32
            };
            assert!(mean(true) > mean(false), "{key}={value}: {} {}", mean(true), mean(false));
        }
    }
}

#[test]
fn microbes_with_the_same_links_get_the_same_scores() {
    let scores = predict(&drawn(&["1100", "0110", "1100", "0001", "0011"]), small(&[])).unwrap();
    assert_eq!(scores.row(0), scores.row(2));
    assert_ne!(scores.row(0), scores.row(1));
}

#[test]
fn a_full_table_gets_equal_scores_and_a_note() {
    let events = events(&drawn(&["11", "11"]), small(&[]));
    assert!(events.iter().any(|e| matches!(e, Event::Note(note) if note.contains("no unknown"))));
}

/// Forests recall what they were trained on, so a negative on both sides of a fold would show here.
#[test]
fn as_published_the_samplers_held_out_negatives_are_not_trained_on() {
    let model = small(&[("sampler", "random"), ("features", "hrf"), ("encoder-epochs", "1")]);
    for split in [Split::Links, Split::Diseases, Split::Microbes] {
        let entries = vec![Entry::new(model.clone(), Protocol::AsPublished)];
        let plan = Plan { split, folds: 4, ..Plan::default() };
        let job = Evaluate::new(Arc::new(made_up(120, 40, 0.15)), plan, entries);
        let auc =
            block_on(job.run(&Context::quiet())).unwrap().mean(0, Metric::SampledAuc).unwrap();
        assert!((0.45..0.68).contains(&auc), "{split}: {auc}");
    }
}

#[test]
#[ignore = "needs COMMENSAL_DATA"]
fn real_data_slow_the_default_auto_encoder_ends_below_a_quarter_of_the_variance() {
    let settings = [("features", "hrf"), ("forests", "1"), ("trees", "1"), ("layers", "1")];
    let model = Model::new("daegcndf").unwrap().with_all(settings).unwrap();
    let events = events(&real(&["mdaid/MD_A.csv", "mdaid/DS.csv"]), model);
    let share = final_loss(&curve(&events, "Auto-encoder"));
    println!("error as a share of the variance: {share}");
    assert!(share < 0.25);
}

#[test]
#[ignore = "needs COMMENSAL_DATA"]
fn real_data_k_means_is_as_tight_as_scikit_learns() {
    /// As `bench/kmeans.py` prints it.
    const THEIRS: f64 = 531502.0;
    let training = Training::new(real(&["mdaid/MD_A.csv", "mdaid/DS.csv"])).unwrap();
    let Fused { microbes, diseases, .. } = Fused::new(&training);
    let mut unknown: Vec<_> = (0..1177).flat_map(|m| (0..134).map(move |d| [d, m])).collect();
    unknown.retain(|&[d, m]| !training.links.contains(Pair::new(m as usize, d as usize)));
    let points = Points::new(diseases.clone(), microbes.clone(), &unknown);
    let labels = kmeans(&points, 23, &mut Seed(0).generator("k-means"));

    let (mut sums, mut sizes, mut squares) = (vec![[0.0; 1311]; 23], [0.0; 23], 0.0);
    for (&[d, m], label) in unknown.iter().zip(labels) {
        let halves = [diseases.column(d as usize), microbes.column(m as usize)];
        for (sum, &x) in sums[label].iter_mut().zip(halves.iter().flatten()) {
            *sum += f64::from(x);
            squares += f64::from(x).powi(2);
        }
        sizes[label] += 1.0;
    }
    let explained =
        |(sums, size): (&[f64; 1311], f64)| sums.iter().map(|s| s * s / size).sum::<f64>();
    let inertia = squares - sums.iter().zip(sizes).map(explained).sum::<f64>();
    println!("inertia: {inertia:.0}");
    // Each side has one random start, and starts differ by a few percent.
    assert!(inertia < THEIRS * 1.03, "{inertia}");
}
