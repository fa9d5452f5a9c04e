//! The job: its entries, its partial results, and where its tasks run.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use commensal_engine::evaluation::{Entry, Evaluate, Evaluation, Plan, Protocol, Source, Sweep};
use commensal_engine::run::remote::{Parcel, Pool};
use commensal_engine::run::{Context, Event, Executor, Job};
use commensal_engine::{Result, Scores};
use futures::executor::block_on;
use futures::future::LocalBoxFuture;

use super::{entry, job};
use crate::support::{made_up, quick};

fn three_folds(entries: Vec<Entry>) -> Evaluate {
    job(&made_up(40, 12, 0.2), Plan { folds: 3, ..Plan::default() }, entries)
}

/// Runs tasks from their bytes, last first.
struct Backwards;

impl Pool for Backwards {
    fn size(&self) -> usize {
        2
    }

    fn run<'a>(
        &'a self,
        parcel: &'a Parcel,
        count: usize,
        _: usize,
        _: &'a dyn Fn(usize, Event),
        finish: &'a mut dyn FnMut(usize, Vec<u8>) -> Result<()>,
    ) -> LocalBoxFuture<'a, Result<()>> {
        Box::pin(async move {
            let opened = parcel.open()?;
            for task in (0..count).rev() {
                finish(task, opened.run(task, &Context::quiet()).await?)?;
            }
            Ok(())
        })
    }
}

#[test]
fn results_do_not_depend_on_threads_or_workers() {
    let job = three_folds(["sabmda", "ease"].map(|name| entry(name, Protocol::AsPublished)).into());
    let on = |executor| block_on(job.run(&Context::new(executor, |_| {}))).unwrap();
    let inline = on(Executor::Threads(1));
    assert_eq!(on(Executor::Threads(3)), inline);
    assert_eq!(on(Executor::Workers(Rc::new(Backwards))), inline);
}

/// Counts DAEGCNDF's first stages, each of which opens a device.
fn counting_stages(entries: Vec<Entry>) -> (Evaluation, usize) {
    let stages = Rc::new(Cell::new(0));
    let seen = stages.clone();
    let context = Context::new(Executor::Threads(1), move |event| {
        seen.update(|count| count + usize::from(matches!(event, Event::Device(_))));
    });
    (block_on(three_folds(entries).run(&context)).unwrap(), stages.get())
}

#[test]
fn entries_that_share_a_first_stage_train_it_once_and_keep_their_figures() {
    let with = |trees| {
        let model = quick("daegcndf").with("trees", trees).unwrap();
        Entry { label: trees.into(), source: Source::Model(model, Protocol::AsPublished) }
    };
    let (both, stages) = counting_stages(vec![with("2"), with("3")]);
    let (alone, _) = counting_stages(vec![with("3")]);
    assert_eq!([&both.rows[1], &both.rows[3]], [&alone.rows[0], &alone.rows[1]]);
    // One first stage from all links and one a fold, for all four rows.
    assert_eq!(stages, 1 + 3);
}

#[test]
fn a_grid_shares_first_stages_whichever_setting_changes_fastest() {
    let axes = ["trees=2,3", "clusters=3,4"].map(|axis| axis.parse().unwrap());
    let sweep = Sweep::new(quick("daegcndf"), axes.into()).unwrap();
    // Two first stages serve the four rows, on three folds.
    assert_eq!(counting_stages(sweep.entries(Protocol::LeakFree)).1, 2 * 3);
}

#[test]
fn the_first_folds_give_the_figures_that_they_have_in_the_whole_plan() {
    let whole = three_folds(vec![entry("ease", Protocol::AsPublished)]);
    let run = |first_folds| {
        let plan = Plan { first_folds, ..whole.plan.clone() };
        block_on(Evaluate { plan, ..whole.clone() }.run(&Context::quiet()))
    };
    let (all, first) = (run(None).unwrap(), run(Some(2)).unwrap());
    for (all, first) in all.rows.iter().zip(&first.rows) {
        assert_eq!(all.folds[..2], first.folds);
    }
    assert!(first.notes.contains(&"The run stops after 2 of the 3 folds.".into()));
    assert_eq!(run(Some(4)).unwrap(), all);
    assert!(run(Some(0)).is_err());
}

#[test]
fn degree_and_the_leak_free_twin_are_added_once() {
    let published = entry("walk", Protocol::AsPublished);
    let job = three_folds(vec![published.clone(), published]);
    let evaluation = block_on(job.run(&Context::quiet())).unwrap();
    let names: Vec<_> = evaluation.rows.iter().map(|row| row.name()).collect();
    assert_eq!(names, ["walk (as published)", "walk", "degree"]);
    assert_eq!((evaluation.twin(0), evaluation.twin(1), evaluation.degree), (Some(1), None, 2));
    assert_eq!(three_folds(job.entries.clone()).key(), job.key());
}

#[test]
fn each_finished_fold_sends_the_results_so_far() {
    let counts = Rc::new(RefCell::new(Vec::new()));
    let seen = counts.clone();
    let context = Context::new(Executor::Threads(1), move |event| {
        if let Event::Partial(bytes) = event {
            let partial: Evaluation = postcard::from_bytes(&bytes).unwrap();
            seen.borrow_mut().push(partial.rows[0].finished().count());
        }
    });
    block_on(three_folds(Vec::new()).run(&context)).unwrap();
    assert_eq!(*counts.borrow(), [1, 2, 3]);
}

#[test]
fn external_scores_that_do_not_fit_are_refused() {
    for (scores, message) in [
        (vec![Scores::zeros(40, 12); 2], "other data or folds"),
        (vec![Scores::zeros(12, 40); 3], "other data or folds"),
        (vec![Scores::repeat(40, 12, f32::NAN); 3], "lacks scores"),
    ] {
        let entry = Entry { label: "mine".into(), source: Source::External(Arc::new(scores)) };
        let refusal = block_on(three_folds(vec![entry]).run(&Context::quiet())).unwrap_err();
        assert!(refusal.to_string().contains(message), "{refusal}");
    }
}
