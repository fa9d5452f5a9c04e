//! Methods side by side, on the same folds.

use std::sync::Arc;

use commensal_engine::evaluation::Evaluate;
use commensal_engine::figure;
use commensal_engine::methods::{Description, METHODS};
use leptos::prelude::*;

use super::leaderboard::{Leaderboard, Waiting};
use super::own_method::OwnMethod;
use super::plan::PlanForm;
use crate::components::{Checkbox, FigureCard};
use crate::state::{Evaluations, Loaded, Route};

#[component]
pub fn Compare(loaded: Arc<Loaded>) -> impl IntoView {
    let (route, evaluations) = (expect_context::<Route>(), expect_context::<Evaluations>());
    let choice = move |method: &'static Description| {
        let toggle = move |on| {
            let mut names = evaluations.methods();
            names.retain(|&name| name != method.name);
            names.extend(if on { Some(method.name) } else { None });
            // With an empty list, the default would come back.
            route.go(&[(
                "methods",
                &if names.is_empty() { "none".into() } else { names.join(",") },
            )]);
        };
        let checked = Signal::derive(move || evaluations.methods().contains(&method.name));
        view! { <div title=method.summary><Checkbox label=method.title checked change=toggle /></div> }
    };
    let trial = evaluations.comparison;
    let figures = move || {
        let all =
            trial.shown.get().map(|shown| figure::evaluation::all(&shown)).unwrap_or_default();
        all.into_iter().map(|(name, figure)| view! { <FigureCard name figure /> }).collect_view()
    };
    view! {
        <section class="card" aria-label="What to compare">
            <div class="methods" role="group" aria-label="Methods">
                {METHODS.iter().filter(|m| m.name != Evaluate::BASELINE).map(choice).collect_view()}
            </div>
            <PlanForm />
            <div class="toolbar">
                <button class="primary" on:click=move |_| evaluations.compare()>"Run"</button>
                <span class="quiet grow">"Counting links (degree) is always included, as the baseline to beat."</span>
            </div>
        </section>
        <Waiting trial retry=move || evaluations.compare() />
        {move || trial.shown.get().map(|evaluation| view! { <Leaderboard evaluation verdicts=true /> })}
        <div class="columns even">{figures}</div>
        <OwnMethod loaded />
    }
}
