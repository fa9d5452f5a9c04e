//! One module a view.

mod data;
mod evaluate;
mod explore;
mod predict;

use std::sync::Arc;

use leptos::prelude::*;

use crate::state::Loaded;

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    strum::EnumString,
    strum::IntoStaticStr,
    strum::VariantArray,
)]
#[strum(serialize_all = "lowercase")]
pub enum Tab {
    #[default]
    Predict,
    Explore,
    Evaluate,
    Data,
}

impl Tab {
    /// A view is built anew for each dataset, so it never holds an index into another.
    pub fn view(self, loaded: Arc<Loaded>) -> AnyView {
        match self {
            Self::Predict => view! { <predict::PredictView loaded /> }.into_any(),
            Self::Explore => view! { <explore::ExploreView loaded /> }.into_any(),
            Self::Evaluate => view! { <evaluate::EvaluateView loaded /> }.into_any(),
            Self::Data => view! { <data::DataView loaded /> }.into_any(),
        }
    }
}
