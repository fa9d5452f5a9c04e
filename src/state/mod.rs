//! What the views share. Each part is a small `Copy` handle, which `expect_context` returns.

mod alerts;
mod cache;
mod evaluations;
mod fetch;
mod jobs;
mod prediction;
mod route;
mod session;
mod sources;

use leptos::prelude::provide_context;

pub use self::alerts::{Alerts, Tone};
use self::cache::Cache;
pub use self::evaluations::{Evaluations, Trial};
pub use self::fetch::{PUBLIC_SOURCES, PublicSource};
pub use self::jobs::{Jobs, Outcome, Running, Slot};
pub use self::prediction::{Prediction, Scored};
pub use self::route::Route;
pub use self::session::{Loaded, Session, Step};
pub use self::sources::Sources;

pub fn provide() {
    provide_context(Route::new());
    provide_context(Alerts::default());
    provide_context(Jobs::default());
    provide_context(Cache::<commensal_engine::Scores>::new());
    provide_context(Session::new());
    provide_context(Prediction::new());
    provide_context(Evaluations::new());
}
