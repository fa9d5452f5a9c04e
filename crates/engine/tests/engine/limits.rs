//! Stated costs, and what follows from them: refusals, the tasks run at once, and progress.

use std::cell::RefCell;
use std::collections::HashSet;
use std::rc::Rc;
use std::sync::Arc;

use commensal_data::Dataset;
use commensal_engine::evaluation::{Entry, Evaluate, Plan, Protocol};
use commensal_engine::methods::{METHODS, Model, Size};
use commensal_engine::run::{Context, Cost, Event, Executor, Forecast, Job, Memory, Tasks};
use commensal_engine::similarity::{Fused, Similarity};
use commensal_engine::{Error, Matrix, Result, Training};
use futures::executor::block_on;
use serde::{Deserialize, Serialize};

use crate::support::{assert_within, job, made_up, model, quick};

fn bytes(model: &Model, dataset: &Dataset) -> f64 {
    model.cost(Size::new(dataset, &dataset.links())).into_iter().sum::<Cost>().bytes
}

fn evaluation(dataset: &Dataset, models: &[Model], protocol: Protocol) -> Evaluate {
    let entries = models.iter().map(|model| Entry::new(model.clone(), protocol)).collect();
    Evaluate::new(Arc::new(dataset.clone()), Plan { folds: 3, ..Plan::default() }, entries)
}

/// How the job ends, and the finished shares that it reports.
fn watch(job: &impl Job, threads: usize, alone: f64) -> (Result<()>, Vec<f32>) {
    let shares = Rc::new(RefCell::new(Vec::new()));
    let heard = shares.clone();
    let listener = move |event| {
        if let Event::Stage { done, .. } = event {
            heard.borrow_mut().push(done);
        }
    };
    let memory = Memory { alone, ..Memory::UNLIMITED };
    let context = Context::new(Executor::Threads(threads), listener).with_memory(memory);
    (block_on(job.run(&context)).map(drop), shares.take())
}

#[test]
fn every_method_states_no_less_memory_than_it_takes_and_not_far_more() {
    let mut wrong = Vec::new();
    for dataset in [made_up(500, 30, 0.08), made_up(60, 250, 0.08)] {
        for method in METHODS {
            let job = job(&dataset, quick(method.name));
            let taken = allocation_counter::measure(|| watch(&job, 1, f64::INFINITY).0.unwrap());
            let (stated, taken) = (bytes(&job.model, &dataset), taken.bytes_max as f64);
            // The megabyte is for the copies that send the scores, which are not made here.
            if !(taken..3.0 * taken + 1e6).contains(&stated) {
                wrong.push((method.name, stated, taken));
            }
        }
    }
    assert_eq!(wrong, []);
}

#[test]
fn a_method_that_cannot_fit_is_refused_before_any_work() {
    let dataset = made_up(40, 12, 0.2);
    for method in METHODS {
        let job = job(&dataset, quick(method.name));
        let (outcome, shares) = watch(&job, 1, 0.99 * bytes(&job.model, &dataset));
        let Err(Error::TooLarge { cause, .. }) = outcome else { panic!("{}", method.name) };
        assert!(cause.starts_with(&format!("{} on 40 microbes and 12 diseases", method.title)));
        assert!(shares.is_empty(), "{}", method.name);
    }
}

#[test]
fn an_evaluation_is_refused_before_its_smaller_entries_run() {
    let (dataset, large) = (made_up(40, 12, 0.2), model("sgjmda", ""));
    let limit = 0.99 * bytes(&large, &dataset);
    for protocol in [Protocol::LeakFree, Protocol::AsPublished] {
        let job = evaluation(&dataset, &[model("walk", ""), large.clone()], protocol);
        let (outcome, shares) = watch(&job, 2, limit);
        assert!(outcome.unwrap_err().to_string().starts_with("SGJMDA"));
        assert!(shares.is_empty());
    }
}

#[test]
fn the_papers_methods_fit_a_browser_on_all_public_sources_and_the_default_on_far_more() {
    let size = |microbes, diseases, links, groups| Size {
        microbes,
        diseases,
        links,
        groups,
        studies: 5000.0,
        bytes: 20e6,
    };
    let (merged, large) = (size(2600.0, 700.0, 15e3, 2600.0), size(12e3, 400.0, 45e3, 12e3));
    for (method, size) in [("sabmda", merged), ("daegcndf", merged), ("stack", large)] {
        let cost: Cost = model(method, "").cost(size).into_iter().sum();
        assert!(cost.bytes < 1.5e9, "{method}: {cost:?}");
    }
}

#[test]
fn a_similarity_among_some_nodes_is_that_part_of_the_whole() {
    let training = Training::new(made_up(40, 12, 0.2)).unwrap();
    let (Training { dataset, links }, whole) = (&training, Fused::new(&training));
    let some = [9, 0, 4, 11, 5];
    let part = |whole: &Matrix| whole.select_rows(&some).select_columns(&some);
    let microbes = Similarity::Fused.among_microbes(&some, dataset, links, &Context::quiet());
    assert_within(1e-6, &microbes.unwrap(), &part(&whole.microbes), "microbes");
    let diseases = Similarity::Fused.among_diseases(&some, dataset, links);
    assert_within(1e-6, &diseases, &part(&whole.diseases), "diseases");
}

/// Each task takes 100 bytes, and answers with its thread and the threads left to it.
#[derive(Serialize, Deserialize)]
struct Hungry;

impl Tasks for Hungry {
    type Output = (String, usize);

    fn count(&self) -> usize {
        12
    }

    fn costs(&self) -> Vec<Cost> {
        vec![Cost::new(100.0, 1.0); self.count()]
    }

    async fn run(&self, _: usize, context: &Context) -> Result<Self::Output> {
        Ok((format!("{:?}", std::thread::current().id()), context.cores()))
    }
}

#[test]
fn only_as_many_tasks_run_at_once_as_memory_holds_and_they_share_the_spare_threads() {
    for (together, width) in [(50.0, 1), (250.0, 2), (300.0, 3), (1e9, 6)] {
        let memory = Memory { together, ..Memory::UNLIMITED };
        let context = Context::new(Executor::Threads(6), |_| {}).with_memory(memory);
        let answers: HashSet<_> = block_on(context.map("", &Hungry)).unwrap().into_iter().collect();
        assert!(answers.len() <= width && answers.iter().all(|answer| answer.1 == 6 / width));
        assert_eq!(context.cost_of_map(&Hungry.costs()).seconds, 12.0 / width as f64);
    }
}

#[test]
fn progress_never_falls_back_from_one_stage_to_the_next() {
    let dataset = made_up(40, 12, 0.2);
    let climbs = |shares: &[f32]| shares.is_sorted() && shares.iter().all(|&done| done <= 1.0);
    for method in METHODS {
        let shares = watch(&job(&dataset, quick(method.name)), 2, f64::INFINITY).1;
        assert!(climbs(&shares), "{}: {shares:?}", method.name);
    }
    let job = evaluation(&dataset, &[model("sabmda", "stages=bnnr")], Protocol::AsPublished);
    for threads in [1, 2] {
        let shares = watch(&job, threads, f64::INFINITY).1;
        assert!(climbs(&shares) && shares.last() == Some(&1.0), "{shares:?}");
        // Nine tasks and a first stage, which also report from within.
        assert!(shares.len() > 15, "{shares:?}");
    }
}

/// The words after each (time, finished share).
fn forecasts(expected: Option<f64>, progress: &[(f64, f32)]) -> Vec<String> {
    let mut forecast = Forecast::default();
    expected.inspect(|&seconds| forecast.hear(&Event::Expected { seconds }, 0.0));
    let words = progress.iter().map(|&(now, done)| {
        forecast.hear(&Event::Stage { name: String::new(), done }, now);
        forecast.words().unwrap_or_default()
    });
    words.collect()
}

#[test]
fn a_long_job_says_how_long_at_once_and_a_short_one_never() {
    let on_time = forecasts(Some(600.0), &[(0.0, 0.0), (300.0, 0.5), (540.0, 0.9), (594.0, 0.99)]);
    let left = ["about 10 minutes", "about 5 minutes", "about a minute", "under a minute"];
    assert_eq!(on_time, left.map(|left| format!("{left} left")));
    assert_eq!(forecasts(Some(20.0), &[(0.0, 0.0), (10.0, 0.5)]), ["", ""]);
    assert_eq!(forecasts(Some(36_000.0), &[(0.0, 0.0)]), ["about 10 hours left"]);
}

#[test]
fn measured_progress_corrects_the_stated_cost() {
    // Each of these jobs has ten minutes left.
    let half_way = [(0.0, 0.0), (600.0, 0.5)];
    for stated in [None, Some(600.0), Some(100_000.0)] {
        assert_eq!(forecasts(stated, &half_way)[1], "about 10 minutes left", "{stated:?}");
    }
    let then_another = forecasts(Some(600.0), &[(590.0, 0.99), (600.0, 0.0)]);
    assert_eq!(then_another[1], "");
}
