//! The heat map of scores, or of a similarity.

use commensal_engine::explore::{BuildGrid, Grid, Similarity, Values};
use commensal_engine::similarity::Kernel::{Cosine, Gaussian, Sigmoid};
use leptos::prelude::*;

use super::explorer::Explorer;
use crate::components::{RouteSelect, options};
use crate::state::{Outcome, Slot};

const MATRICES: [(&str, &str); 11] = [
    ("", "Scores"),
    ("microbes-fused", "Microbe similarity, fused"),
    ("microbes-prior", "Microbe similarity, functional or supplied"),
    ("microbes-gaussian", "Microbe similarity, Gaussian"),
    ("microbes-cosine", "Microbe similarity, cosine"),
    ("microbes-sigmoid", "Microbe similarity, sigmoid"),
    ("diseases-fused", "Disease similarity, fused"),
    ("diseases-prior", "Disease similarity, semantic or supplied"),
    ("diseases-gaussian", "Disease similarity, Gaussian"),
    ("diseases-cosine", "Disease similarity, cosine"),
    ("diseases-sigmoid", "Disease similarity, sigmoid"),
];
const ORDERINGS: [(&str, &str); 3] =
    [("", "Taxonomy"), ("degree", "Known links"), ("clustering", "Clustering")];

pub fn heat(explorer: Explorer) -> AnyView {
    let slot = Slot::<Grid>::new();
    let [matrix, ordering] = ["matrix", "sort"].map(|key| explorer.route.entry(key));
    let run = move || {
        let (key, words) =
            MATRICES.into_iter().find(|m| m.0 == matrix.get()).unwrap_or(MATRICES[0]);
        let (values, title) = match similarity(key) {
            Some(values) => (values, words.into()),
            None => {
                let Some(scored) = explorer.scored() else { return slot.set(Outcome::Idle) };
                let title = format!("Scores of {}", scored.model.description().title);
                (Values::Scores(scored.predicted.clone()), title)
            }
        };
        let dataset = explorer.loaded.read_value().dataset.clone();
        let job = BuildGrid {
            dataset,
            values,
            ordering: ordering.read().parse().unwrap_or_default(),
            title,
        };
        untrack(|| slot.run("Drawing the heat map", job));
    };
    Effect::new(run);
    let controls = view! {
        <RouteSelect label="Matrix" key="matrix" options=options(&MATRICES) />
        <RouteSelect label="Order" key="sort" options=options(&ORDERINGS) />
    };
    explorer.frame(slot, run.into(), controls.into_any(), ().into_any(), None)
}

fn similarity(key: &str) -> Option<Values> {
    let (side, which) = key.split_once('-')?;
    let which = match which {
        "prior" => Similarity::Prior,
        "gaussian" => Similarity::Kernel(Gaussian),
        "cosine" => Similarity::Kernel(Cosine),
        "sigmoid" => Similarity::Kernel(Sigmoid),
        _ => Similarity::Fused,
    };
    Some(if side == "microbes" { Values::Microbes(which) } else { Values::Diseases(which) })
}
