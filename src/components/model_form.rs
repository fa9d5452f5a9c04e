//! Choosing a method and its settings. It is made from the registry, and knows no method by name.

use commensal_engine::methods::{Kind, METHODS, Model, Parameter};
use commensal_engine::run::DeviceChoice;
use leptos::prelude::*;
use strum::VariantNames;

use super::fields::plain_options;
use super::{RouteSelect, Select, TextField};
use crate::state::Route;

/// `change` is given the chosen method with its default settings.
#[component]
pub fn MethodSelect(
    label: &'static str,
    #[prop(into)] model: Signal<Model>,
    #[prop(into)] change: Callback<(Model,)>,
) -> impl IntoView {
    view! {
        <Select
            label
            options=METHODS.iter().map(|method| (method.name.into(), method.title.into())).collect()
            value=Signal::derive(move || model.read().description().name.to_owned())
            change=move |name: String| change.run((Model::new(&name).unwrap_or_default(),))
        />
    }
}

#[component]
pub fn ModelForm(model: Signal<Model>, #[prop(into)] change: Callback<(Model,)>) -> impl IntoView {
    let method = Memo::new(move |_| model.read().description());
    let reset = move |_| change.run((Model::new(method.get().name).unwrap_or_default(),));
    let changed = move || model.read().changed().len();
    let open = RwSignal::new(false);
    let field = move |parameter| view! { <Setting parameter model change /> };
    view! {
        <section class="card model" aria-label="Model">
            <div class="toolbar">
                <MethodSelect label="Method" model change />
                <p class="quiet grow">{move || method.get().summary}</p>
                <Show when=move || !method.get().parameters.is_empty()>
                    <button aria-expanded=move || open.get().to_string() on:click=move |_| open.set(!open.get())>
                        "Settings" {move || (changed() > 0).then(|| format!(" ({} changed)", changed()))}
                    </button>
                </Show>
            </div>
            <Show when=move || open.get() && !method.get().parameters.is_empty()>
                <div class="settings">
                    {move || method.get().parameters.iter().map(field).collect_view()}
                    <RunSettings />
                </div>
                <button disabled=move || changed() == 0 on:click=reset>
                    "Restore defaults"
                </button>
            </Show>
        </section>
    }
}

/// The settings that all methods share.
#[component]
fn RunSettings() -> impl IntoView {
    let route = expect_context::<Route>();
    view! {
        <div>
            <TextField
                label="seed"
                range=(0, u32::MAX)
                value=Signal::derive(move || route.parse::<u64>("seed").to_string())
                change=move |seed: String| route.go(&[("seed", &seed)])
            />
            <small>"The source of all random choices. The same seed gives the same result."</small>
        </div>
        <div>
            <RouteSelect
                label="device"
                key="device"
                options=plain_options(DeviceChoice::VARIANTS)
            />
            <small>"Where the next run trains its networks, if it has any. Auto takes a real GPU, or else the CPU."</small>
        </div>
    }
}

#[component]
fn Setting(
    parameter: &'static Parameter,
    model: Signal<Model>,
    change: Callback<(Model,)>,
) -> impl IntoView {
    let value = Memo::new(move |_| model.read().text(parameter).to_owned());
    let error = RwSignal::new(None);
    let set = move |text: String| {
        let changed = model.get_untracked().with(parameter.key, &text);
        error.set(changed.map(|model| change.run((model,))).err().map(|error| error.to_string()));
    };
    let select = |choices: &[&str]| {
        let options = plain_options(choices);
        view! { <Select label=parameter.key options value change=set /> }.into_any()
    };
    let input = match parameter.kind {
        Kind::Choice(choices) => select(choices),
        Kind::Switch => select(&["false", "true"]),
        Kind::Real(..) | Kind::Whole(..) => view! {
            <label class="field">
                <span>{parameter.key}</span>
                <input
                    inputmode="decimal"
                    title=parameter.allowed()
                    aria-invalid=move || error.read().is_some().to_string()
                    prop:value=value
                    on:change:target=move |event| set(event.target().value())
                />
            </label>
        }
        .into_any(),
    };
    view! {
        <div>
            {input}
            {move || error.get().map(|error| view! { <small class="error" role="alert">{error}</small> })}
            <small>{parameter.help}</small>
        </div>
    }
}
