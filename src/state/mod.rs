//! What the views share. Each part is a small `Copy` handle, which `expect_context` returns.

mod alerts;
mod jobs;
mod prediction;
mod route;
mod session;

use leptos::prelude::provide_context;

pub use self::alerts::{Alerts, Tone};
pub use self::jobs::{Jobs, Outcome, Running, Slot};
pub use self::prediction::{Prediction, Scored};
pub use self::route::Route;
pub use self::session::{Loaded, Session};

pub fn provide() {
    provide_context(Route::new());
    provide_context(Alerts::default());
    provide_context(Jobs::default());
    provide_context(Session::new());
    provide_context(Prediction::new());
}
