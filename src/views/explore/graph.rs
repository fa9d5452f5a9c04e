//! The graph of known and predicted links.

use std::sync::Arc;

use commensal_engine::explore::{BuildNetwork, GraphMl, Network, Node, Picture, Scope};
use leptos::prelude::*;

use super::explorer::Explorer;
use crate::components::{RouteSelect, options};
use crate::state::{Downloads, Loaded, Outcome, Slot};

const PREDICTIONS: usize = 10;
const MOST_PREDICTIONS: usize = 100;

pub fn graph(explorer: Explorer) -> AnyView {
    let Explorer { loaded, route, selected, .. } = explorer;
    let slot = Slot::<Network>::new();
    let [scope, layout, open, asked] =
        ["scope", "layout", "open", "predictions"].map(|key| route.entry(key));
    let predictions = move || asked.read().parse().unwrap_or(PREDICTIONS).min(MOST_PREDICTIONS);
    // Choosing a microbe that is already drawn must not move anything.
    let invited = RwSignal::new([None; 2]);
    Effect::new(move || {
        let pair = selected.get();
        let lacks = |network: Arc<Network>| network.locate([pair[0], None]).is_none();
        if pair[0].is_some() && invited.get_untracked() != pair && slot.done().is_some_and(lacks) {
            invited.set(pair);
        }
    });
    let drawn = Memo::new(move |_| {
        if scope.get() == "all" {
            return Scope::Everything;
        }
        let loaded = loaded.read_value();
        let node = |line: &str| match line.split_once(':')? {
            ("d", name) => loaded.dataset.find_disease(name).ok().map(Node::Disease),
            (_, name) => loaded.dataset.find_microbe(name).ok().map(Node::Microbe),
        };
        let expanded = open.read().lines().filter_map(node).collect();
        let guest = invited.get()[0].filter(|_| invited.get()[1] == selected.get()[1]);
        Scope::Around { disease: route.disease_or_first(&loaded), expanded, guest }
    });
    let run = move || {
        let Some(scored) = explorer.scored() else { return slot.set(Outcome::Idle) };
        let (scope, Loaded { dataset, links, .. }) = (drawn.get(), &*scored.loaded);
        let job = BuildNetwork {
            dataset: dataset.clone(),
            predicted: scope.predictions(&scored.predicted.scores, dataset, links, predictions()),
            scope,
            layout: layout.read().parse().unwrap_or_default(),
        };
        untrack(|| slot.run("Drawing the graph", job));
    };
    Effect::new(run);

    let downloads = expect_context::<Downloads>();
    let graphml = move || {
        let Some(network) = slot.done() else { return };
        downloads.run(format!("{}.graphml", network.about().title), GraphMl(network));
    };
    let sliding = RwSignal::new(String::new());
    Effect::new(move || sliding.set(predictions().to_string()));
    let controls = view! {
        <RouteSelect label="Show" key="scope" options=options(&[("", "Neighbourhood"), ("all", "Everything")]) />
        <RouteSelect label="Layout" key="layout" options=options(&[("", "Force"), ("columns", "Two columns")]) />
        <label class="field">
            <span>"Predictions"</span>
            <input
                type="range"
                max=MOST_PREDICTIONS
                bind:value=sliding
                on:change=move |_| route.go(&[("predictions", &sliding.get())])
            />
            <span class="number slid" aria-hidden="true">{sliding}</span>
        </label>
    };
    let expand = move |side: usize| {
        let shown = move || selected.get()[side];
        let add = move |_| {
            let Some(node) = shown() else { return };
            let line = format!("{}:{}\n", ["m", "d"][side], explorer.name(node));
            route.go(&[("open", &(open.get() + &line))]);
        };
        view! {
            <button hidden=move || shown().is_none() on:click=add>
                "Expand " {move || shown().map(|node| explorer.name(node))}
            </button>
        }
    };
    let actions = view! {
        <div class="toolbar expand" hidden=move || scope.get() == "all">
            {[0, 1].map(expand)}
            <button hidden=move || open.read().is_empty() on:click=move |_| route.go(&[("open", "")])>
                "Collapse all"
            </button>
        </div>
    };
    explorer.frame(slot, run.into(), controls.into_any(), actions.into_any(), Some(graphml.into()))
}
