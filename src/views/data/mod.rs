//! What was loaded, and how it was read.

use std::sync::Arc;

use commensal_data::import::{Names, Summary};
use commensal_data::{assets, export};
use leptos::prelude::*;

use crate::components::{Checkbox, DownloadTable, count};
use crate::state::{Loaded, Session};

#[component]
pub fn DataView(loaded: Arc<Loaded>) -> impl IntoView {
    let session = expect_context::<Session>();
    let facts = Summary::of(&loaded.dataset).facts().map(|(heading, value)| {
        view! {
            <dt>{heading}</dt>
            <dd>{value}</dd>
        }
    });
    let files = loaded.report.files.iter().map(|file| {
        view! {
            <tr>
                <td>{file.name.clone()}</td>
                <td>{file.read_as.clone()}</td>
                <td class="number">{count(file.rows)}</td>
            </tr>
        }
    });
    let (dataset, options) = (loaded.dataset.clone(), loaded.sources.options.clone());
    view! {
        <div class="page">
            <div class="heading">
                <div>
                    <h1>"Data"</h1>
                    <p class="quiet">
                        "Drop a table anywhere on this page. It is read here, and never leaves your browser."
                    </p>
                </div>
                <button on:click=move |_| session.open_example()>"Load the example"</button>
                <DownloadTable
                    label="Download links"
                    name="links"
                    table=move |format| export::links(&dataset, format)
                />
            </div>
            <section class="card">
                <h2>"Contents"</h2>
                <dl class="facts">{facts.collect_view()}</dl>
                {loaded.sources.example.then(|| view! { <p class="quiet">{assets::EXAMPLE_CREDIT}</p> })}
            </section>
            <section class="card">
                <h2>"Files"</h2>
                <table>
                    <thead>
                        <tr>
                            <th>"Name"</th>
                            <th>"Read as"</th>
                            <th class="number">"Rows"</th>
                        </tr>
                    </thead>
                    <tbody>{files.collect_view()}</tbody>
                </table>
                {loaded.report.notes.iter().map(|note| view! { <p>{note.clone()}</p> }).collect_view()}
            </section>
            <section class="card">
                <h2>"How it is read"</h2>
                <Checkbox
                    label="Keep names exactly as typed"
                    help="Each spelling is its own microbe or disease, as in the papers."
                    checked=options.names == Names::Literal
                    change=move |on| {
                        session.revise(|s| s.options.names = if on { Names::Literal } else { Names::Resolve })
                    }
                />
                <Checkbox
                    label="Ignore how diseases are related"
                    help="Each disease resembles only itself."
                    checked=options.no_disease_similarity
                    change=move |on| session.revise(|s| s.options.no_disease_similarity = on)
                />
            </section>
        </div>
    }
}
