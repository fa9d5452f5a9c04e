//! One method over a grid of one or two of its settings.

use commensal_engine::Result;
use commensal_engine::evaluation::{Axis, Metric, Sweep};
use commensal_engine::methods::{Kind, Model, Parameter, Study};
use leptos::prelude::*;
use strum::VariantArray;

use super::leaderboard::{Leaderboard, Waiting};
use super::plan::PlanForm;
use crate::components::{FigureCard, ModelForm, RouteSelect, Select, TextField};
use crate::state::{Evaluations, Prediction, Route};

/// The fragment's keys. Each holds `KEY=VALUE,VALUE`.
const AXES: [&str; 2] = ["x", "y"];

#[component]
pub fn SweepPanel() -> impl IntoView {
    let (route, evaluations) = (expect_context::<Route>(), expect_context::<Evaluations>());
    let prediction = expect_context::<Prediction>();
    let method = Memo::new(move |_| prediction.chosen().description());
    let error = RwSignal::new(None);
    let run = move || {
        let axes: Result<Vec<Axis>> =
            AXES.iter().filter_map(|key| route.get(key)).map(|axis| axis.parse()).collect();
        let sweep = axes.and_then(|axes| Sweep::new(prediction.chosen(), axes));
        error.set(
            sweep.map(|sweep| evaluations.run_sweep(sweep)).err().map(|error| error.to_string()),
        );
    };
    let study = move |study: &'static Study| {
        let choose = move |_| {
            let axis = |at: usize| {
                study.axes.get(at).map(|(key, values)| format!("{key}={}", values.join(",")))
            };
            route.go(&[
                (AXES[0], &axis(0).unwrap_or_default()),
                (AXES[1], &axis(1).unwrap_or_default()),
            ]);
        };
        view! { <button on:click=choose>{study.title}</button> }
    };
    let metric = Memo::new(move |_| route.parse::<Metric>("metric"));
    let trial = evaluations.sweep;
    let result = move || {
        let (sweep, evaluation) = evaluations.swept.get().zip(trial.shown.get())?;
        let figure = sweep.figure(&evaluation, metric.get());
        Some(view! {
            <div class="columns even">{figure.map(|figure| view! { <FigureCard name="sweep" figure /> })}</div>
            <Leaderboard evaluation verdicts=false />
        })
    };
    view! {
        <ModelForm
            model=Signal::derive(move || prediction.chosen())
            change=move |model: Model| {
                if model.description() != method.get_untracked() {
                    route.go(&AXES.map(|key| (key, "")));
                }
                prediction.choose(&model);
            }
        />
        <section class="card" aria-label="What to sweep">
            <div class="toolbar" hidden=move || method.get().studies.is_empty()>
                <strong>"Ready-made"</strong>
                {move || method.get().studies.iter().map(study).collect_view()}
            </div>
            {move || match method.get().parameters {
                [] => view! { <p>"This method has no setting to sweep."</p> }.into_any(),
                parameters => view! {
                    <AxisForm label="Vary" key=AXES[0] parameters />
                    <AxisForm label="Against" key=AXES[1] parameters />
                }
                .into_any(),
            }}
            <PlanForm />
            <div class="toolbar">
                <button class="primary" on:click=move |_| run()>"Run"</button>
                <RouteSelect
                    label="Plot"
                    key="metric"
                    options=Metric::VARIANTS.iter().map(|m| (m.to_string(), m.title().into())).collect()
                />
                {move || error.get().map(|error| view! { <span class="error" role="alert">{error}</span> })}
            </div>
        </section>
        <Waiting trial retry=run />
        {result}
    }
}

#[component]
fn AxisForm(
    label: &'static str,
    key: &'static str,
    parameters: &'static [Parameter],
) -> impl IntoView {
    let route = expect_context::<Route>();
    let axis = Memo::new(move |_| {
        let text = route.get(key).unwrap_or_default();
        text.split_once('=')
            .map(|(name, values)| (name.to_owned(), values.to_owned()))
            .unwrap_or_default()
    });
    let choose = move |name: String| {
        let chosen = parameters.iter().find(|parameter| parameter.key == name);
        route.go(&[(
            key,
            &chosen.map(|p| format!("{name}={}", first_values(p))).unwrap_or_default(),
        )]);
    };
    let names = parameters.iter().map(|parameter| (parameter.key.into(), parameter.key.into()));
    view! {
        <div class="toolbar axis">
            <Select
                label
                options=[(String::new(), "nothing".into())].into_iter().chain(names).collect()
                value=Signal::derive(move || axis.get().0)
                change=choose
            />
            <Show when=move || !axis.read().0.is_empty()>
                <TextField
                    label="over"
                    value=Signal::derive(move || axis.get().1)
                    change=move |values: String| route.go(&[(key, &format!("{}={values}", axis.get().0))])
                />
                <span class="quiet">"Values, separated by commas."</span>
            </Show>
        </div>
    }
}

/// Every choice; or the default, with its half and its double where they are allowed.
fn first_values(parameter: &Parameter) -> String {
    match parameter.kind {
        Kind::Choice(choices) => choices.join(","),
        Kind::Switch => "false,true".into(),
        Kind::Real(..) | Kind::Whole(..) => {
            let default: f64 = parameter.default.parse().unwrap_or_default();
            let near =
                [0.5, 1.0, 2.0].map(|factor| parameter.check(&(default * factor).to_string()));
            let mut values: Vec<_> = near.into_iter().flatten().collect();
            values.dedup();
            values.join(",")
        }
    }
}
