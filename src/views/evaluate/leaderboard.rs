//! The figures of an evaluation, as a table.

use std::sync::Arc;

use commensal_engine::evaluation::{Evaluation, Metric, Protocol};
use commensal_engine::tables::Content;
use leptos::prelude::*;
use strum::VariantArray;

use crate::components::{Checkbox, Heading, Menu, Pending, table_choices};
use crate::state::{Route, Trial};

const MAIN_METRICS: usize = 6;

/// Shown until the first fold has finished, and when the job ends early.
#[component]
pub fn Waiting(trial: Trial, #[prop(into)] retry: Callback<()>) -> impl IntoView {
    let hidden = move || trial.slot.is_running() && trial.shown.read().is_some();
    view! { <div class="waiting" hidden=hidden><Pending job=trial.slot retry /></div> }
}

#[component]
pub fn Leaderboard(evaluation: Arc<Evaluation>, verdicts: bool) -> impl IntoView {
    let route = expect_context::<Route>();
    let every = Memo::new(move |_| route.get("metrics").is_some());
    let metrics =
        move || if every.get() { Metric::VARIANTS } else { &Metric::VARIANTS[..MAIN_METRICS] };
    let order = evaluation.leaderboard(Metric::default());
    let competes = |&&row: &&usize| {
        verdicts && row != evaluation.degree && evaluation.rows[row].protocol == Protocol::LeakFree
    };
    let sentences =
        order.iter().filter(competes).map(|&row| view! { <li>{evaluation.verdict(row)}</li> });
    let sentences = sentences.collect_view();
    let notes =
        evaluation.notes.iter().map(|note| view! { <small>{note.clone()}</small> }).collect_view();
    let evaluation = StoredValue::new(evaluation);
    let heading =
        |metric: &Metric| view! { <th class="number" title=metric.help()>{metric.title()}</th> };
    let rows = move || {
        order.iter().map(|&row| line(&evaluation.get_value(), row, metrics())).collect_view()
    };
    let tables = [
        table_choices("", "leaderboard", Content::Leaderboard(evaluation.get_value())),
        table_choices("Each fold", "folds", Content::Folds(evaluation.get_value())),
        table_choices("Hit rates", "hit-rates", Content::HitRates(evaluation.get_value())),
    ];
    let about = format!("Means over the folds, by average precision. {}", Metric::default().help());
    view! {
        <section class="card" aria-label="Leaderboard">
            <Heading title="Leaderboard" about><Menu label="Download">{tables}</Menu></Heading>
            <ul class="verdicts">{sentences}</ul>
            <div class="scrolls" tabindex="0">
                <table class="leaderboard">
                    <thead>
                        <tr>
                            <th>"Method"</th>
                            {move || metrics().iter().map(heading).collect_view()}
                            <th class="number">"Folds"</th>
                        </tr>
                    </thead>
                    <tbody>{rows}</tbody>
                </table>
            </div>
            <Checkbox
                label="Show every metric"
                checked=every
                change=move |on| route.go(&[("metrics", if on { "all" } else { "" })])
            />
            <div>{notes}</div>
        </section>
    }
}

fn line(evaluation: &Evaluation, index: usize, metrics: &[Metric]) -> AnyView {
    let row = &evaluation.rows[index];
    let cell = |&metric: &Metric| {
        let mean = evaluation.mean(index, metric).map_or("–".into(), |mean| format!("{mean:.3}"));
        let spread =
            evaluation.deviation(index, metric).map(|sd| format!("± {sd:.3} between folds"));
        let omitted =
            evaluation.omission(index, metric).map(|cause| format!("Omitted where {cause}"));
        view! { <td class="number" title=omitted.or(spread)>{mean}</td> }
    };
    view! {
        <tr class:leaky=row.protocol == Protocol::AsPublished>
            <th scope="row">{row.label.clone()} <small>{evaluation.standing(index)}</small></th>
            {metrics.iter().map(cell).collect_view()}
            <td class="number quiet">{format!("{} of {}", row.finished().count(), row.folds.len())}</td>
        </tr>
    }
    .into_any()
}
