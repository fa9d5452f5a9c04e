//! The two ways in for files: picking and dropping.

use commensal_engine::evaluation::external::is_score_set;
use gloo_file::File;
use leptos::ev::{self, DragEvent};
use leptos::prelude::*;

use crate::state::{Evaluations, Session};

type Open = Callback<(Vec<File>,)>;

/// Sends files to where they belong.
fn dispatcher() -> Open {
    let (session, evaluations) = (expect_context::<Session>(), expect_context::<Evaluations>());
    Callback::new(move |(files,): (Vec<File>,)| {
        let names: Vec<_> = files.iter().map(File::name).collect();
        match is_score_set(names.iter().map(String::as_str)) {
            true => evaluations.open_scores(files),
            false => session.open(files),
        }
    })
}

fn hand_over(files: Option<web_sys::FileList>, open: Open) {
    if let Some(files) = files.filter(|files| files.length() > 0) {
        open.run((gloo_file::FileList::from(files).to_vec(),));
    }
}

/// `open` is given at least one file.
#[component]
pub fn FileButton(
    label: &'static str,
    #[prop(optional)] multiple: bool,
    #[prop(optional)] primary: bool,
    #[prop(into)] open: Open,
) -> impl IntoView {
    view! {
        <label class="button" class:primary=primary>
            {label}
            <input
                type="file"
                multiple=multiple
                class="unseen"
                on:change:target=move |event| {
                    hand_over(event.target().files(), open);
                    // So that picking the same file again counts as a change.
                    event.target().set_value("");
                }
            />
        </label>
    }
}

#[component]
pub fn OpenFiles() -> impl IntoView {
    view! { <FileButton label="Open files" multiple=true primary=true open=dispatcher() /> }
}

/// Accepts a drag if it is of files. The list is empty until they are dropped.
pub fn dragged_files(event: &DragEvent) -> Option<web_sys::FileList> {
    let data = event.data_transfer().filter(|data| data.types().includes(&"Files".into(), 0))?;
    event.prevent_default();
    data.files()
}

/// Makes the whole window a target.
#[component]
pub fn DropZone() -> impl IntoView {
    let open = dispatcher();
    let over = RwSignal::new(false);
    window_event_listener(ev::dragover, move |event| {
        if dragged_files(&event).is_some() {
            over.set(true);
        }
    });
    window_event_listener(ev::drop, move |event| {
        if let Some(files) = dragged_files(&event) {
            over.set(false);
            hand_over(Some(files), open);
        }
    });
    view! {
        <div class="drop-zone" hidden=move || !over.get() on:dragleave=move |_| over.set(false)>
            <div>
                <strong>"Drop your tables"</strong>
                <p>"Links, with or without similarity matrices. Nothing leaves your browser."</p>
            </div>
        </div>
    }
}
