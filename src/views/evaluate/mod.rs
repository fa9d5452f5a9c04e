//! How good each method is on this data.

mod compare;
mod leaderboard;
mod own_method;
mod plan;
mod sweep;

use std::sync::Arc;

use leptos::prelude::*;

use self::compare::Compare;
use self::sweep::SweepPanel;
use crate::components::Tabs;
use crate::state::{Loaded, Route};

#[component]
pub fn EvaluateView(loaded: Arc<Loaded>) -> impl IntoView {
    let route = expect_context::<Route>();
    let sweeping = Memo::new(move |_| route.get("task").is_some_and(|task| task == "sweep"));
    view! {
        <div class="page">
            <div class="heading">
                <div>
                    <h1>"Evaluate"</h1>
                    <p class="quiet">"Hide some of the known links, and see whether a method finds them again."</p>
                </div>
                <Tabs key="task" choices=&[("", "Compare methods"), ("sweep", "Sweep settings")] />
            </div>
            {move || match sweeping.get() {
                true => view! { <SweepPanel /> }.into_any(),
                false => view! { <Compare loaded=loaded.clone() /> }.into_any(),
            }}
        </div>
    }
}
