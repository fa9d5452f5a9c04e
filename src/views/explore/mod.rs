//! The graph, the heat map, and two methods side by side.

mod canvas;
mod compare;
mod explorer;
mod graph;
mod heat;
mod painter;
mod search;
mod stage;

use std::sync::Arc;

use leptos::prelude::*;

use self::explorer::Explorer;
use crate::components::Tabs;
use crate::state::{Loaded, Prediction, Route};

const PARTS: &[(&str, &str)] = &[("", "Graph"), ("heat", "Heat map"), ("compare", "Two methods")];

#[component]
pub fn ExploreView(loaded: Arc<Loaded>) -> impl IntoView {
    let (route, prediction) = (expect_context::<Route>(), expect_context::<Prediction>());
    let part = route.entry("show");
    let body = move || {
        let (part, loaded) = (part.get(), loaded.clone());
        untrack(|| match &*part {
            "compare" => view! { <compare::Compare loaded /> }.into_any(),
            "heat" => heat::heat(Explorer::new(loaded)),
            _ => graph::graph(Explorer::new(loaded)),
        })
    };
    let method = move || prediction.chosen().description().title;
    view! {
        <div class="page explore">
            <div class="heading">
                <div>
                    <h1>"Explore"</h1>
                    <p class="quiet">
                        "Predictions by " <a href=move || route.href(&[("view", "")])>{method}</a>
                    </p>
                </div>
                <Tabs key="show" choices=PARTS />
            </div>
            {body}
        </div>
    }
}
