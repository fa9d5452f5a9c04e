//! Jobs as bytes, their names, and tasks over threads.

use commensal_engine::methods::Predicted;
use commensal_engine::run::remote::Parcel;
use commensal_engine::run::{Context, Executor, Seed, Tasks};
use commensal_engine::{Error, Result};
use futures::executor::block_on;
use serde::{Deserialize, Serialize};

use crate::support::{job, made_up, model, predict};

#[test]
fn a_job_gives_the_same_scores_after_travelling_as_bytes() {
    let (dataset, model) = (made_up(20, 8, 0.3), model("sabmda", "tau=3"));
    let opened = Parcel::new(&job(&dataset, model.clone())).unwrap().open().unwrap();
    let bytes = block_on(opened.run(0, &Context::quiet())).unwrap();
    assert_eq!(
        postcard::from_bytes::<Predicted>(&bytes).unwrap().scores,
        predict(&dataset, model).unwrap()
    );
}

#[test]
fn a_key_follows_the_inputs_and_not_their_spelling() {
    let key = |microbes, settings| job(&made_up(microbes, 8, 0.3), model("sabmda", settings)).key();
    assert_eq!(key(20, ""), key(20, "tau=10.0 exact=FALSE"));
    assert_ne!(key(20, ""), key(20, "tau=11"));
    assert_ne!(key(20, ""), key(21, ""));
    assert_ne!(Seed(0).derive("prepare"), Seed(0).derive("score"));
}

#[derive(Serialize, Deserialize)]
struct Squares {
    failing: Option<usize>,
}

impl Tasks for Squares {
    type Output = usize;

    fn count(&self) -> usize {
        6
    }

    async fn run(&self, task: usize, _: &Context) -> Result<usize> {
        if self.failing == Some(task) { Err(Error::Failed("no".into())) } else { Ok(task * task) }
    }
}

#[test]
fn tasks_come_back_in_order_or_fail_together() {
    for threads in [1, 2, 16] {
        let context = Context::new(Executor::Threads(threads), |_| {});
        let map = |failing| block_on(context.map("Squaring", &Squares { failing }));
        assert_eq!(map(None), Ok(vec![0, 1, 4, 9, 16, 25]));
        assert_eq!(map(Some(3)), Err(Error::Failed("no".into())));
    }
}
