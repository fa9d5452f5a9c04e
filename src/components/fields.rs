//! Labelled inputs.

use leptos::prelude::*;

use crate::state::Route;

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

/// For a [`Select`].
pub fn options(pairs: &[(&str, &str)]) -> Vec<(String, String)> {
    pairs.iter().map(|&(value, words)| (value.into(), words.into())).collect()
}

/// Options whose words are their values.
pub fn plain_options(values: &[&str]) -> Vec<(String, String)> {
    values.iter().map(|&value| (value.into(), value.into())).collect()
}

/// Sets one entry of the fragment. The first option is the default.
#[component]
pub fn RouteSelect(
    label: &'static str,
    key: &'static str,
    options: Vec<(String, String)>,
) -> impl IntoView {
    let route = expect_context::<Route>();
    let first = options.first().map(|(value, _)| value.clone()).unwrap_or_default();
    let value = Signal::derive(move || route.get(key).unwrap_or_else(|| first.clone()));
    view! { <Select label options value change=move |value: String| route.go(&[(key, &value)]) /> }
}

/// A line of text; with a range, a whole number within it.
#[component]
pub fn TextField(
    label: &'static str,
    #[prop(into)] value: Signal<String>,
    #[prop(optional)] range: Option<(u32, u32)>,
    #[prop(into)] change: Callback<(String,)>,
) -> impl IntoView {
    view! {
        <label class="field">
            <span>{label}</span>
            <input
                type=if range.is_some() { "number" } else { "text" }
                min=range.map(|range| range.0)
                max=range.map(|range| range.1)
                prop:value=value
                on:change:target=move |event| {
                    if event.target().report_validity() {
                        change.run((event.target().value(),));
                    }
                }
            />
        </label>
    }
}

/// Links that set one entry of the fragment. Each choice is a value and its words.
#[component]
pub fn Tabs(key: &'static str, choices: &'static [(&'static str, &'static str)]) -> impl IntoView {
    let route = expect_context::<Route>();
    let link = move |&(value, words): &(&'static str, &'static str)| {
        let current = move || (route.get(key).unwrap_or_default() == value).then_some("true");
        view! { <a href=move || route.href(&[(key, value)]) aria-current=current>{words}</a> }
    };
    view! { <div class="tabs">{choices.iter().map(link).collect_view()}</div> }
}
