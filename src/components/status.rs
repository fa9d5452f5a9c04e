//! Progress, and messages.

use leptos::prelude::*;

use crate::state::{Alerts, Jobs, Outcome, Running, Slot, Tone};

#[component]
pub fn JobBar() -> impl IntoView {
    let jobs = expect_context::<Jobs>();
    let row = |Running { title, stage, cancel, .. }| {
        let stage = RwSignal::from(stage);
        view! {
            <div class="job">
                <div>
                    <strong>{title.clone()}</strong>
                    <span class="quiet">{move || stage.get().0}</span>
                    <progress aria-label=title value=move || stage.read().1></progress>
                </div>
                <button on:click=move |_| cancel.abort()>"Cancel"</button>
            </div>
        }
    };
    view! {
        <section class="jobs" aria-label="Jobs">
            <For each=move || jobs.running.get() key=|running| running.id children=row />
        </section>
    }
}

#[component]
pub fn AlertList() -> impl IntoView {
    let alerts = expect_context::<Alerts>();
    let row = move |(tone, text): (Tone, String)| {
        let is_error = tone == Tone::Error;
        view! {
            <div class="alert" class:error=is_error role=if is_error { "alert" } else { "status" }>
                <p>{text.clone()}</p>
                <button class="plain" on:click=move |_| alerts.dismiss(&text)>"Dismiss"</button>
            </div>
        }
    };
    view! {
        <section class="alerts" aria-label="Messages">
            <For each=move || alerts.all() key=Clone::clone children=row />
        </section>
    }
}

/// Stands where a job's result will be, until there is one.
#[component]
pub fn Pending<T: Send + Sync + 'static>(
    job: Slot<T>,
    #[prop(into)] retry: Callback<()>,
) -> impl IntoView {
    move || match &*job.outcome.read() {
        Outcome::Idle | Outcome::Done(_) => ().into_any(),
        Outcome::Running => view! { <p class="empty working">"Working…"</p> }.into_any(),
        Outcome::Failed(cause) => stopped(format!("There is no result: {cause}."), retry),
        Outcome::Cancelled => stopped("Cancelled.".into(), retry),
    }
}

fn stopped(why: String, retry: Callback<()>) -> AnyView {
    view! {
        <div class="empty">
            <p role="status">{why}</p>
            <button on:click=move |_| retry.run(())>"Run again"</button>
        </div>
    }
    .into_any()
}
