//! The two ways in for files: picking and dropping.

use leptos::ev::{self, DragEvent};
use leptos::prelude::*;

use crate::state::Session;

fn open(session: Session, files: Option<web_sys::FileList>) {
    if let Some(files) = files.filter(|files| files.length() > 0) {
        session.open(gloo_file::FileList::from(files).to_vec());
    }
}

#[component]
pub fn OpenFiles() -> impl IntoView {
    let session = expect_context::<Session>();
    view! {
        <label class="button primary">
            "Open files"
            <input
                type="file"
                multiple
                class="unseen"
                on:change:target=move |event| {
                    open(session, event.target().files());
                    // So that picking the same file again counts as a change.
                    event.target().set_value("");
                }
            />
        </label>
    }
}

/// Makes the whole window a target.
#[component]
pub fn DropZone() -> impl IntoView {
    let session = expect_context::<Session>();
    let over = RwSignal::new(false);
    let has_files = |event: &DragEvent| {
        event.data_transfer().is_some_and(|data| data.types().includes(&"Files".into(), 0))
    };
    window_event_listener(ev::dragover, move |event| {
        if has_files(&event) {
            event.prevent_default();
            over.set(true);
        }
    });
    window_event_listener(ev::drop, move |event| {
        if has_files(&event) {
            event.prevent_default();
            over.set(false);
            open(session, event.data_transfer().and_then(|data| data.files()));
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
