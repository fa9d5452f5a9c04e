//! One module a view.

mod data;
mod evaluate;
mod explore;
mod predict;

use std::sync::Arc;

use leptos::prelude::*;

use crate::state::{Loaded, Tab};

/// A view is built anew for each dataset, so it never holds an index into another.
pub fn show(tab: Tab, loaded: Arc<Loaded>) -> AnyView {
    match tab {
        Tab::Predict => view! { <predict::PredictView loaded /> }.into_any(),
        Tab::Explore => view! { <explore::ExploreView loaded /> }.into_any(),
        Tab::Evaluate => view! { <evaluate::EvaluateView loaded /> }.into_any(),
        Tab::Data => view! { <data::DataView loaded /> }.into_any(),
    }
}
