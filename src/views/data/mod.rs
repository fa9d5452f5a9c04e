//! What was loaded, and how it was read.

mod files;
mod names;
mod options;

use std::sync::Arc;

use commensal_data::import::Summary;
use commensal_data::{assets, export};
use leptos::prelude::*;

use self::files::{Files, OtherSources};
use self::names::Names;
use self::options::{Filters, Reading};
use crate::components::DownloadTable;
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
                <DownloadTable label="Download links" name="links" table=move |format| export::links(&dataset, format) />
            </div>
            <div class="columns even">
                <section class="card" aria-label="Contents">
                    <h2>"Contents"</h2>
                    <dl class="facts">{facts.collect_view()}</dl>
                    {loaded.sources.example.then(|| view! { <small>"The example: " {assets::EXAMPLE_CREDIT}</small> })}
                </section>
                <OtherSources />
            </div>
            <Files loaded=loaded.clone() />
            <div class="columns">
                <Filters loaded=loaded.clone() />
                <Reading loaded=loaded.clone() />
            </div>
            <Names loaded=loaded.clone() />
        </div>
    }
}
