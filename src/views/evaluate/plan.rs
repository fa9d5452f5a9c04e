//! How the links are hidden.

use commensal_engine::evaluation::{Plan, Protocol, Split};
use leptos::prelude::*;
use strum::VariantArray;

use crate::components::{Checkbox, FileButton, RouteSelect, TextField};
use crate::state::{Evaluations, Route};

fn words(split: Split) -> &'static str {
    match split {
        Split::Links => "some links",
        Split::Diseases => "whole diseases",
        Split::Microbes => "whole microbes",
        Split::Year => "later years",
    }
}

#[component]
pub fn PlanForm() -> impl IntoView {
    let (route, evaluations) = (expect_context::<Route>(), expect_context::<Evaluations>());
    let Evaluations { plan, supplied_folds, .. } = evaluations;
    let has_years = evaluations.has_years();
    let splits = Split::VARIANTS.iter().filter(|&&split| has_years || split != Split::Year);
    let number = move |label, key: &'static str, range: (u32, u32), value: Signal<String>| {
        view! { <TextField label value range change=move |text: String| route.go(&[(key, &text)]) /> }
    };
    let supply = move |mut files: Vec<_>| evaluations.supply_folds(files.remove(0));
    let size = move || match (&*supplied_folds.read(), plan.read().split) {
        (Some(file), _) => view! {
            <span>"Folds from " {file.name.clone()}</span>
            <button on:click=move |_| supplied_folds.set(None)>"Remove"</button>
        }
        .into_any(),
        (None, Split::Year) => {
            let year = Signal::derive(move || route.get("year").unwrap_or_default());
            number("Learn up to", "year", (1900, 2200), year).into_any()
        }
        (None, _) => {
            let folds = Signal::derive(move || plan.read().folds.to_string());
            view! {
                {number("Folds", "folds", (2, Plan::MOST_FOLDS as u32), folds)}
                <FileButton label="Use my folds" open=supply />
            }
            .into_any()
        }
    };
    let first_folds = move || {
        let first = Signal::derive(move || route.get("first-folds").unwrap_or_default());
        let range = (1, Plan::MOST_FOLDS as u32);
        (plan.read().split != Split::Year)
            .then(|| number("Stop after fold", "first-folds", range, first))
    };
    view! {
        <div class="toolbar">
            <RouteSelect
                label="Hide"
                key="split"
                options=splits.map(|&split| (split.to_string(), words(split).into())).collect()
            />
            <span class="quiet">{move || plan.read().split.question()}</span>
        </div>
        <div class="toolbar">{size} {first_folds}</div>
        <Checkbox
            label="Also evaluate as the papers did"
            help="Their features have already seen the hidden links, so these figures are inflated."
            checked=Signal::derive(move || evaluations.protocol() == Protocol::AsPublished)
            change=move |on| route.go(&[("protocol", if on { "as-published" } else { "" })])
        />
    }
}
