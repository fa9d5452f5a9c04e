//! Saving bytes as a file.

use commensal_data::export::Format;
use gloo_file::{Blob, ObjectUrl};
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::HtmlAnchorElement;

pub fn save(name: &str, bytes: &[u8]) {
    let url = ObjectUrl::from(Blob::new_with_options(bytes, Some("application/octet-stream")));
    let link: HtmlAnchorElement =
        document().create_element("a").expect("`a` is a tag name").unchecked_into();
    link.set_href(&url);
    link.set_download(name);
    link.click();
    // The address must outlive the start of the download.
    set_timeout(move || drop(url), std::time::Duration::from_secs(30));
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

#[component]
pub fn DownloadTable(
    label: &'static str,
    /// Without an extension.
    #[prop(into)]
    name: String,
    table: impl Fn(Format) -> Vec<u8> + Send + Sync + 'static,
    /// Further choices.
    #[prop(optional)]
    children: Option<Children>,
) -> impl IntoView {
    let download = Callback::new(move |format| save(&format!("{name}.{format}"), &table(format)));
    let choice = move |format: Format| {
        view! { <button on:click=move |_| download.run(format)>{format.to_string().to_uppercase()}</button> }
    };
    view! { <Menu label>{[Format::Tsv, Format::Csv].map(choice)} {children.map(|more| more())}</Menu> }
}
