//! How the ranking was learnt: its stages, its device and its networks' losses.

use commensal_engine::figure;
use leptos::prelude::*;

use crate::components::FigureCard;
use crate::state::Prediction;

/// Only a method that trains networks has anything to show.
#[component]
pub fn Training() -> impl IntoView {
    let job = expect_context::<Prediction>().slot;
    let stages = move || {
        let stages = job.trace.read().stages.clone();
        let current = stages.len().checked_sub(1).filter(|_| job.is_running());
        let item = move |(at, name)| view! { <li aria-current=(Some(at) == current).then_some("step")>{name}</li> };
        stages.into_iter().enumerate().map(item).collect_view()
    };
    let curve = move |at: usize| {
        let figure = Memo::new(move |_| {
            job.trace.read().losses.get(at).map(|(name, points)| figure::loss(name, points))
        });
        move || figure.get().map(|figure| view! { <FigureCard name="loss" figure /> })
    };
    view! {
        <Show when=move || job.trace.read().device.is_some()>
            <section class="card" aria-label="Training">
                <h2>"Training"</h2>
                <p>"The networks run on " <strong>{move || job.trace.read().device.clone()}</strong> "."</p>
                <ol class="stages">{stages}</ol>
            </section>
            <div class="columns even">
                <For each=move || 0..job.trace.read().losses.len() key=|&at| at children=curve />
            </div>
        </Show>
    }
}
