//! Progress, and messages.

use leptos::prelude::*;

use crate::state::{Alerts, Jobs, Outcome, Running, Slot, Tone, Trace};

#[component]
pub fn JobBar() -> impl IntoView {
    let jobs = expect_context::<Jobs>();
    let row = |Running { title, progress, cancel, .. }| {
        let progress = RwSignal::from(progress);
        let left = move || progress.read().forecast.words().map(|left| format!(", {left}"));
        view! {
            <div class="job">
                <div>
                    <strong>{title.clone()}</strong>
                    <span class="quiet">{move || progress.read().stage.clone()} {left}</span>
                    <progress aria-label=title value=move || progress.read().done></progress>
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
        Outcome::Failed(cause) => {
            stopped(format!("There is no result: {cause}."), job.trace, retry)
        }
        Outcome::Cancelled => stopped("Cancelled.".into(), job.trace, retry),
    }
}

fn stopped(why: String, trace: RwSignal<Trace>, retry: Callback<()>) -> AnyView {
    let next = match trace.read().command.clone() {
        Some(command) => view! {
            <p>"On a machine with that much memory, this command runs it. Drop the file that it saves here."</p>
            <code>{command}</code>
        }
        .into_any(),
        None => view! { <button on:click=move |_| retry.run(())>"Run again"</button> }.into_any(),
    };
    view! { <div class="empty"><p role="status">{why}</p>{next}</div> }.into_any()
}
