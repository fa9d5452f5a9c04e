//! For one disease: its ranked candidates and its known links.

mod candidates;
mod known;
mod picker;
mod training;

use std::cmp::Reverse;
use std::sync::Arc;

use leptos::prelude::*;

use self::candidates::Candidates;
use self::known::Known;
use self::picker::Picker;
use self::training::Training;
use crate::components::{ModelForm, count};
use crate::state::{Loaded, Prediction, Route};

#[component]
pub fn PredictView(loaded: Arc<Loaded>) -> impl IntoView {
    let (route, prediction) = (expect_context::<Route>(), expect_context::<Prediction>());
    let loaded = StoredValue::new(loaded);
    let disease = Memo::new(move |_| {
        let Loaded { dataset, links, .. } = &*loaded.get_value();
        let named = route.get("disease").and_then(|name| dataset.find_disease(&name).ok());
        let best_known = || links.diseases().min_by_key(|&d| Reverse(links.microbes_of(d).len()));
        named.or_else(best_known).expect("a dataset has a link, and so a disease")
    });
    let heading = move || {
        let Loaded { dataset, links, .. } = &*loaded.get_value();
        let known = links.microbes_of(disease.get()).len();
        let term = dataset[disease.get()].term.as_ref().map(|term| format!(" · {}", term.id));
        view! {
            <h1>{dataset[disease.get()].name.clone()}</h1>
            <p class="quiet">
                {count(known)} " known and " {count(dataset.microbes.len() - known)} " candidate microbes" {term}
            </p>
        }
    };
    view! {
        <div class="with-sidebar">
            <Picker loaded=loaded.get_value() chosen=disease />
            <div class="page">
                <div class="heading">
                    <div>{heading}</div>
                </div>
                <ModelForm
                    model=Signal::derive(move || prediction.model.get().unwrap_or_default())
                    change=move |model| prediction.choose(&model)
                />
                <Show when=move || prediction.slot.is_running()><Training /></Show>
                <div class="columns">
                    <Candidates disease />
                    {move || view! { <Known loaded=loaded.get_value() disease=disease.get() /> }}
                </div>
                <Show when=move || !prediction.slot.is_running()><Training /></Show>
            </div>
        </div>
    }
}
