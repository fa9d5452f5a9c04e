//! What a ranking is ordered by, limited to and checked against.

use commensal_data::names::Rank;
use leptos::prelude::*;
use strum::VariantArray;

use crate::components::{FileButton, Select};
use crate::state::{Outcome, Route, Session, Worths};

#[component]
pub fn Controls(
    /// Whether more than one microbe is ranked.
    #[prop(into)]
    has_ranks: Signal<bool>,
) -> impl IntoView {
    let (route, session) = (expect_context::<Route>(), expect_context::<Session>());
    let worths = expect_context::<Worths>();
    let select = move |label: &'static str, key: &'static str, options| {
        let value = Signal::derive(move || route.get(key).unwrap_or_default());
        view! { <Select label options value change=move |value: String| route.go(&[(key, &value)]) /> }
    };
    let orders = [("", "By score"), ("specific", "Specific: less weight on common microbes")];
    let ranks = move || {
        let named = Rank::VARIANTS.iter().filter(|&&rank| rank != Rank::Other);
        let named = named.map(|rank| (rank.to_string(), rank.to_string()));
        select(
            "Taxa",
            "rank",
            std::iter::once((String::new(), "All ranks".into())).chain(named).collect(),
        )
    };
    let check = move || {
        match session.other.get() {
        None => view! { <FileButton label="Check against a file" open=move |files| session.open_to_check(files) /> }.into_any(),
        Some(other) => view! {
            <button on:click=move |_| session.other.set(None)>"Stop checking against " {other.sources.title()}</button>
        }
        .into_any(),
    }
    };
    let measure = move || match &*worths.slot.outcome.read() {
        Outcome::Idle | Outcome::Cancelled => {
            view! { <button on:click=move |_| worths.measure()>"Measure hit rates"</button> }
                .into_any()
        }
        Outcome::Failed(cause) => {
            view! { <small>{format!("No hit rates: {cause}.")}</small> }.into_any()
        }
        Outcome::Running | Outcome::Done(_) => ().into_any(),
    };
    view! {
        <div class="toolbar controls">
            {select("Order", "order", orders.map(|(key, words)| (key.into(), words.into())).into())}
            {move || has_ranks.get().then(ranks)}
            {check}
            {measure}
        </div>
    }
}
