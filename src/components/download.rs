//! Saving bytes as a file.

use commensal_data::export::Format;
use commensal_engine::Result;
use commensal_engine::run::Event;
use commensal_engine::tables::{Content, Tabulate};
use gloo_file::{Blob, ObjectUrl};
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::HtmlAnchorElement;

use crate::state::{Alerts, Slot, Tone};
use crate::workers;

pub fn save(name: &str, bytes: &[u8]) {
    save_blob(name, Blob::new_with_options(bytes, Some("application/octet-stream")));
}

fn save_blob(name: &str, blob: Blob) {
    let url = ObjectUrl::from(blob);
    let link: HtmlAnchorElement =
        document().create_element("a").expect("`a` is a tag name").unchecked_into();
    link.set_href(&url);
    link.set_download(name);
    link.click();
    // The address must outlive the start of the download.
    set_timeout(move || drop(url), std::time::Duration::from_secs(30));
}

/// Makes a file as a job, with progress and Cancel, and then saves it.
#[derive(Clone, Copy)]
pub struct Saving {
    slot: Slot<()>,
    alerts: Alerts,
}

impl Saving {
    pub(crate) fn new() -> Self {
        Self { slot: Slot::new(), alerts: expect_context() }
    }

    pub fn start(
        self,
        file: String,
        make: impl AsyncFnOnce(&dyn Fn(Event)) -> Result<Blob> + 'static,
    ) {
        self.slot.start(format!("Writing {file}"), async move |listener| {
            match make(listener).await {
                Ok(blob) => save_blob(&file, blob),
                Err(cause) => {
                    self.alerts.show(Tone::Error, format!("{file} was not saved: {cause}."));
                }
            }
            Ok(())
        });
    }

    /// A menu's choices for one table, which a worker writes. `what` tells it from the menu's others.
    pub fn table(
        self,
        what: &'static str,
        name: &str,
        content: impl Fn() -> Content + Send + Sync + 'static,
    ) -> AnyView {
        formats(
            what,
            name,
            Callback::new(move |(file, format)| {
                let content = content();
                self.start(file, async move |listener| written(content, format, listener).await);
            }),
        )
    }
}

pub async fn written(content: Content, format: Format, listener: &dyn Fn(Event)) -> Result<Blob> {
    let bytes = workers::run(&Tabulate { content, format }, listener).await?;
    Ok(Blob::new_with_options(&bytes[..], Some("application/octet-stream")))
}

/// A button for each format. `chosen` is given the file's name.
pub fn formats(what: &'static str, name: &str, chosen: Callback<(String, Format)>) -> AnyView {
    let choice = |format: Format| {
        let (file, kind) = (format!("{name}.{format}"), format.to_string().to_uppercase());
        let words = if what.is_empty() { kind } else { format!("{what} ({kind})") };
        view! { <button on:click=move |_| chosen.run((file.clone(), format))>{words}</button> }
    };
    view! { <div class="group">{Format::ALL.map(choice)}</div> }.into_any()
}

/// The download menu of a card with one table.
pub fn table_menu(label: &'static str, name: &str, content: Content) -> AnyView {
    let choices = Saving::new().table("", name, move || content.clone());
    view! { <Menu label>{choices}</Menu> }.into_any()
}

/// A button that opens a list of actions.
#[component]
pub fn Menu(label: &'static str, children: Children) -> impl IntoView {
    let open = RwSignal::new(false);
    let outside = window_event_listener(leptos::ev::click, move |_| open.set(false));
    on_cleanup(move || outside.remove());
    let toggle = move |event: leptos::ev::MouseEvent| {
        event.stop_propagation();
        open.update(|open| *open = !*open);
    };
    view! {
        <div class="menu" on:keydown=move |event| if event.key() == "Escape" { open.set(false) }>
            <button aria-expanded=move || open.get().to_string() on:click=toggle>{label}</button>
            <div class="choices" hidden=move || !open.get()>{children()}</div>
        </div>
    }
}
