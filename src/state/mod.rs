//! What the views share. Each part is a small `Copy` handle, which `expect_context` returns.

mod alerts;
mod cache;
mod downloads;
mod evaluations;
mod fetch;
mod jobs;
mod link;
mod loaded;
mod prediction;
mod projects;
mod public;
mod route;
mod selection;
mod session;
mod store;
mod taxa;
mod worth;

pub use commensal_engine::project::Sources;
use leptos::prelude::provide_context;

pub use self::alerts::{Alerts, Tone};
use self::cache::Cache;
pub use self::downloads::{Downloads, written};
pub use self::evaluations::{Evaluations, Trial};
pub use self::fetch::find_terms;
pub use self::jobs::{Jobs, Outcome, Running, Slot, Trace};
pub use self::link::public_name;
pub use self::loaded::Loaded;
pub use self::prediction::{Prediction, Scored};
pub use self::projects::{Keeping, Projects};
pub use self::public::{PUBLIC_SOURCES, PublicSource};
pub use self::route::Route;
pub use self::selection::{Ask, Tab};
pub use self::session::{Purpose, Session, Step};
pub use self::store::Record;
pub use self::taxa::OwnTaxa;
pub use self::worth::Worths;

pub fn provide() {
    provide_context(Route::new());
    provide_context(Alerts::default());
    provide_context(Jobs::default());
    provide_context(Downloads::new());
    provide_context(Cache::<commensal_engine::methods::Predicted>::new());
    provide_context(Cache::<commensal_engine::worth::HitRates>::new());
    provide_context(Session::new());
    provide_context(Prediction::new());
    provide_context(Worths::new());
    provide_context(Evaluations::new());
    provide_context(OwnTaxa::new());
    provide_context(Projects::new());
}
