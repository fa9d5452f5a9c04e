//! What was loaded, and how it was read.

mod files;
mod names;
mod options;
mod projects;

use std::sync::Arc;

use commensal_data::assets;
use commensal_data::import::Summary;
use commensal_engine::tables::Content;
use leptos::prelude::*;

use self::files::{Files, OtherSources};
use self::names::Names;
use self::options::{Filters, Reading};
use self::projects::ProjectCards;
use crate::components::table_menu;
use crate::state::Loaded;

#[component]
pub fn DataView(loaded: Arc<Loaded>) -> impl IntoView {
    let facts = Summary::of(&loaded.dataset).facts().map(|(heading, value)| {
        view! {
            <dt>{heading}</dt>
            <dd>{value}</dd>
        }
    });
    let dataset = loaded.dataset.clone();
    view! {
        <div class="page">
            <div class="heading">
                <div>
                    <h1>"Data"</h1>
                    <p class="quiet">
                        "Drop CSV, TSV, Excel, JSON or MAT files anywhere on this page. They never leave your browser."
                    </p>
                </div>
                {table_menu("Download links", "links", Content::Links(dataset))}
            </div>
            <div class="columns even">
                <section class="card" aria-label="Contents">
                    <h2>"Contents"</h2>
                    <dl class="facts">{facts.collect_view()}</dl>
                    {loaded.sources.example.then(|| view! { <small>"The example: " {assets::EXAMPLE_CREDIT}</small> })}
                </section>
                <OtherSources />
            </div>
            <ProjectCards loaded=loaded.clone() />
            <Files loaded=loaded.clone() />
            <div class="columns">
                <Filters loaded=loaded.clone() />
                <Reading loaded=loaded.clone() />
            </div>
            <Names loaded=loaded.clone() />
        </div>
    }
}
