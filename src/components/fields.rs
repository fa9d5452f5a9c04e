//! Labelled inputs.

use leptos::prelude::*;

#[component]
pub fn Checkbox(
    #[prop(into)] label: String,
    #[prop(optional, into)] help: String,
    #[prop(into)] checked: Signal<bool>,
    #[prop(into)] change: Callback<(bool,)>,
) -> impl IntoView {
    view! {
        <label class="checkbox">
            <input
                type="checkbox"
                prop:checked=checked
                on:change:target=move |event| change.run((event.target().checked(),))
            />
            <span>{label} <small>{help}</small></span>
        </label>
    }
}

#[component]
pub fn Select(
    #[prop(into)] label: String,
    /// Each one's value, and its words.
    options: Vec<(String, String)>,
    #[prop(into)] value: Signal<String>,
    #[prop(into)] change: Callback<(String,)>,
) -> impl IntoView {
    let option = move |(key, words): (String, String)| {
        view! { <option value=key.clone() prop:selected=move || value.get() == key>{words}</option> }
    };
    view! {
        <label class="field">
            <span>{label.clone()}</span>
            <select aria-label=label on:change:target=move |event| change.run((event.target().value(),))>
                {options.into_iter().map(option).collect_view()}
            </select>
        </label>
    }
}
