//! SGJMDA, AMHMDA and MHCLMDA. Their shortcuts are checked beside the code, against the plain formulas.

use std::cell::RefCell;
use std::rc::Rc;

use commensal_data::{Dataset, Pair};
use commensal_engine::Scores;
use commensal_engine::methods::Model;
use commensal_engine::run::{Context, DeviceChoice, Event, Executor, Job};
use futures::executor::block_on;

use crate::support::{dataset, job, quick};

const METHODS: [&str; 3] = ["mhclmda", "sgjmda", "amhmda"];
const SHAPE: (usize, usize) = (48, 20);

fn together((microbe, disease): (usize, usize)) -> bool {
    microbe % 4 == disease % 4
}

fn linked(cell @ (microbe, disease): (usize, usize)) -> bool {
    together(cell) && (microbe / 4 + disease / 4) % 5 != 0
}

/// Four communities, each with a fifth of its links missing. All nodes of a side have about one degree.
pub fn communities() -> Dataset {
    dataset(SHAPE.0, SHAPE.1, |pair: &Pair| linked(pair.cell()))
}

/// The scores, and the loss curve.
fn train(model: Model, choice: DeviceChoice) -> (Scores, Vec<f32>) {
    let losses = Rc::new(RefCell::new(Vec::new()));
    let log = losses.clone();
    let listener = move |event| match event {
        Event::Loss { value, .. } => log.borrow_mut().push(value),
        Event::Device(name) => assert_eq!(name.contains("GPU"), choice == DeviceChoice::Gpu),
        _ => {}
    };
    let context = Context::new(Executor::Threads(1), listener).with_device(choice);
    (block_on(job(&communities(), model).run(&context)).unwrap().scores, losses.take())
}

fn assert_recovers_the_communities(method: &str) {
    let (scores, losses) = train(quick(method).with("epochs", "30").unwrap(), DeviceChoice::Cpu);
    assert!(losses.len() >= 30 && losses[losses.len() - 1] < 0.7 * losses[0], "{losses:?}");

    let cells = (0..SHAPE.0).flat_map(|m| (0..SHAPE.1).map(move |d| (m, d)));
    let (gaps, others): (Vec<_>, Vec<_>) =
        cells.filter(|&cell| !linked(cell)).partition(|&cell| together(cell));
    let beaten =
        |&gap: &(usize, usize)| others.iter().filter(|&&other| scores[other] < scores[gap]).count();
    let auc = gaps.iter().map(beaten).sum::<usize>() as f32 / (gaps.len() * others.len()) as f32;
    println!("{method}: AUC {auc}");
    assert!(auc > 0.9);
}

#[test]
fn mhclmda_recovers_planted_communities() {
    assert_recovers_the_communities("mhclmda");
}

#[test]
fn sgjmda_recovers_planted_communities() {
    assert_recovers_the_communities("sgjmda");
}

#[test]
fn amhmda_recovers_planted_communities() {
    assert_recovers_the_communities("amhmda");
}

#[test]
#[ignore = "needs a GPU adapter"]
fn each_network_follows_the_same_loss_curve_on_gpu_and_cpu() {
    for method in METHODS {
        let model = quick(method).with_all([("epochs", "3"), ("rate", "0.001")]).unwrap();
        let [gpu, cpu] =
            [DeviceChoice::Gpu, DeviceChoice::Cpu].map(|choice| train(model.clone(), choice).1);
        assert!(gpu.len() == cpu.len() && cpu.len() >= 3);
        for (found, expected) in gpu.into_iter().zip(cpu) {
            assert!((found / expected - 1.0).abs() < 1e-4, "{method}: {found}, not {expected}");
        }
    }
}
