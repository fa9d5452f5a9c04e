//! What a ranking is ordered by, limited to and checked against.

use commensal_data::names::Rank;
use leptos::prelude::*;
use strum::VariantArray;

use crate::components::{FileButton, RouteSelect, options};
use crate::state::{Outcome, Prediction, Session, Worths};

const ORDERS: [(&str, &str); 2] =
    [("", "By score"), ("specific", "Specific: less weight on common microbes")];

#[component]
pub fn Controls(
    /// Whether more than one microbe is ranked.
    #[prop(into)]
    has_ranks: Signal<bool>,
) -> impl IntoView {
    let (session, worths) = (expect_context::<Session>(), expect_context::<Worths>());
    let prediction = expect_context::<Prediction>();
    let ranks = move || {
        let mut options = options(&[("", "All ranks")]);
        let named = Rank::VARIANTS.iter().filter(|&&rank| rank != Rank::Other);
        options.extend(named.map(|rank| (rank.to_string(), rank.to_string())));
        view! { <RouteSelect label="Taxa" key="rank" options /> }
    };
    let check = move || {
        let Some(other) = session.other.get() else {
            let open = move |files| session.open_to_check(files);
            return view! { <FileButton label="Check against a file" open /> }.into_any();
        };
        let words = format!("Stop checking against {}", other.sources.title());
        view! { <button on:click=move |_| session.other.set(None)>{words}</button> }.into_any()
    };
    let measure = move || {
        prediction.slot.done()?;
        let failure = match &*worths.slot.outcome.read() {
            Outcome::Running | Outcome::Done(_) => return None,
            Outcome::Idle | Outcome::Cancelled => None,
            Outcome::Failed(cause) => Some(format!("No hit rates: {cause}.")),
        };
        Some(view! {
            <button on:click=move |_| worths.measure()>"Measure hit rates"</button>
            <small>{failure}</small>
        })
    };
    view! {
        <div class="toolbar controls">
            <RouteSelect label="Order" key="order" options=options(&ORDERS) />
            {move || has_ranks.get().then(ranks)}
            {check}
            {measure}
        </div>
    }
}
