//! Folds, metrics, leaks and comparisons.

mod comparisons;
mod folds;
mod leaks;
mod metrics;
mod real_data;
mod running;

use std::sync::Arc;

use commensal_data::{Dataset, SourceFile};
use commensal_engine::evaluation::{Entry, Evaluate, Evaluation, Plan, Protocol};
use commensal_engine::run::{Context, Executor, Job};
use futures::executor::block_on;

use crate::support::quick;

fn entry(name: &str, protocol: Protocol) -> Entry {
    Entry::new(quick(name), protocol)
}

fn job(dataset: &Dataset, plan: Plan, entries: Vec<Entry>) -> Evaluate {
    Evaluate::new(Arc::new(dataset.clone()), plan, entries)
}

fn evaluate(dataset: &Dataset, plan: Plan, entries: Vec<Entry>) -> Evaluation {
    let context = Context::new(Executor::Threads(2), |_| {});
    block_on(job(dataset, plan, entries).run(&context)).unwrap()
}

fn folds_in(table: impl Into<Vec<u8>>) -> Plan {
    Plan { supplied: Some(SourceFile::new("folds.csv", table)), ..Plan::default() }
}

/// `rows` are separated by spaces.
fn folds_of(rows: &str) -> Plan {
    folds_in(format!("fold,microbe,disease,label\n{}", rows.replace(' ', "\n")))
}

#[track_caller]
fn assert_near(tolerance: f64, actual: f64, expected: f64, case: &str) {
    assert!((actual - expected).abs() <= tolerance, "{case}: {actual}, not {expected}");
}
