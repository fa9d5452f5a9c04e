//! The loaded files, and where to get more.

use std::sync::Arc;

use commensal_data::import::FileReport;
use leptos::prelude::*;

use crate::components::count;
use crate::state::{Loaded, PUBLIC_SOURCES, PublicSource, Session};

pub fn reasons(left_out: &[(String, usize)]) -> impl IntoView + use<> {
    let reason = |(reason, rows): &(String, usize)| view! { <div>{format!("{}: {reason}", count(*rows))}</div> };
    left_out.iter().map(reason).collect_view()
}

#[component]
pub fn Files(loaded: Arc<Loaded>) -> impl IntoView {
    let session = expect_context::<Session>();
    let row = |file: &FileReport| {
        view! {
            <tr>
                <th scope="row">{file.name.clone()}</th>
                <td>{file.read_as.clone()}</td>
                <td class="number">{count(file.rows)}</td>
                <td class="number">{count(file.kept)}</td>
                <td>{reasons(&file.left_out)}</td>
            </tr>
        }
    };
    let sources = &loaded.sources;
    let several = sources.inputs.len() + usize::from(sources.example) > 1;
    let actions = sources.inputs.iter().enumerate().map(|(at, input)| {
        let name = &input.file.name;
        view! {
            <button hidden=!several on:click=move |_| session.revise(|s| drop(s.inputs.remove(at)))>
                {format!("Remove {name}")}
            </button>
            <button hidden=input.answers.is_empty() on:click=move |_| session.revise(|s| s.inputs[at].answers.clear())>
                {format!("Ask again about {name}")}
            </button>
        }
    });
    view! {
        <section class="card" aria-label="Files">
            <h2>"Files"</h2>
            <div class="scrolls" tabindex="0">
                <table class="files">
                    <thead>
                        <tr>
                            <th>"Name"</th>
                            <th>"Read as"</th>
                            <th class="number">"Rows"</th>
                            <th class="number">"Kept"</th>
                            <th>"Left out"</th>
                        </tr>
                    </thead>
                    <tbody>{loaded.report.files.iter().map(row).collect_view()}</tbody>
                </table>
            </div>
            {loaded.report.notes.iter().map(|note| view! { <small>{note.clone()}</small> }).collect_view()}
            <div class="toolbar" hidden=sources.inputs.is_empty()>
                <button hidden=!sources.example on:click=move |_| session.revise(|s| s.example = false)>
                    "Remove the example"
                </button>
                {actions.collect_view()}
            </div>
        </section>
    }
}

#[component]
pub fn OtherSources() -> impl IntoView {
    let session = expect_context::<Session>();
    let row = move |source: &'static PublicSource| {
        view! {
            <button on:click=move |_| session.open_public(source)>{source.title}</button>
            <small>{source.about}</small>
        }
    };
    view! {
        <section class="card" aria-label="Other sources">
            <h2>"Other sources"</h2>
            <div class="explained">
                {PUBLIC_SOURCES.iter().map(row).collect_view()}
                <button on:click=move |_| session.open_example()>"The example"</button>
                <small>"Part of this site. The others are fetched from GitHub when you ask."</small>
            </div>
        </section>
    }
}
