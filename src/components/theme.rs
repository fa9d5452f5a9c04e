//! Light or dark. The system decides until the user does.

use leptos::prelude::*;

const KEY: &str = "commensal-theme";

pub fn is_dark() -> bool {
    let system = || window().match_media("(prefers-color-scheme: dark)").ok().flatten();
    let chosen = document().document_element().and_then(|root| root.get_attribute("data-theme"));
    chosen.map_or_else(|| system().is_some_and(|system| system.matches()), |theme| theme == "dark")
}

#[component]
pub fn ThemeSwitch() -> impl IntoView {
    let storage = || window().local_storage().ok().flatten();
    let theme = RwSignal::new(storage().and_then(|storage| storage.get_item(KEY).ok().flatten()));
    Effect::new(move || {
        if let Some((root, theme)) = document().document_element().zip(theme.get()) {
            _ = root.set_attribute("data-theme", &theme);
        }
    });
    let switch = move |_| {
        let other = if is_dark() { "light" } else { "dark" };
        storage().map(|storage| storage.set_item(KEY, other));
        theme.set(Some(other.into()));
    };
    view! { <button class="plain theme" aria-label="Switch between light and dark" on:click=switch></button> }
}
