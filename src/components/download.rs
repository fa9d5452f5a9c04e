//! Download menus.

use commensal_data::export::Format;
use commensal_engine::tables::{Content, Tabulate};
use leptos::prelude::*;

use crate::state::Downloads;

/// A menu's choices for one table, which a worker writes. `what` tells it from the menu's others.
pub fn table_choices(what: &'static str, name: &str, content: Content) -> AnyView {
    let downloads = expect_context::<Downloads>();
    let save = move |(file, format)| {
        downloads.run(file, Tabulate { content: content.clone(), format });
    };
    formats(what, name, Callback::new(save))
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
    let choices = table_choices("", name, content);
    view! { <Menu label>{choices}</Menu> }.into_any()
}

/// A button that opens a list of actions.
#[component]
pub fn Menu(label: &'static str, children: Children) -> impl IntoView {
    let (open, button) = (RwSignal::new(false), NodeRef::<leptos::html::Button>::new());
    let clicks = window_event_listener(leptos::ev::click, move |event| {
        let is_own = event.target() == button.get().map(Into::into);
        open.update(|open| *open = is_own && !*open);
    });
    on_cleanup(move || clicks.remove());
    view! {
        <div class="menu" on:keydown=move |event| if event.key() == "Escape" { open.set(false) }>
            <button node_ref=button aria-expanded=move || open.get().to_string()>{label}</button>
            <div class="choices" hidden=move || !open.get()>{children()}</div>
        </div>
    }
}
