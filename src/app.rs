//! The frame around the views.

use leptos::prelude::*;
use strum::VariantArray;

use crate::components::{AlertList, DropZone, JobBar, OpenFiles, Prompts, ThemeSwitch};
use crate::state::{self, Route, Session};
use crate::views::Tab;

#[component]
pub fn App() -> impl IntoView {
    state::provide();
    let (route, session) = (expect_context::<Route>(), expect_context::<Session>());
    let tab = Memo::new(move |_| route.parse::<Tab>("view"));
    let link = move |&shown: &Tab| {
        view! {
            <a
                href=move || route.href(&[("view", shown.into())])
                aria-current=move || (tab.get() == shown).then_some("page")
            >
                {format!("{shown:?}")}
            </a>
        }
    };
    let title = move || session.loaded.get().map(|loaded| loaded.sources.title());
    view! {
        <header class="top-bar">
            <span class="brand"><img src="icon.svg" alt="" />"Commensal"</span>
            <nav aria-label="Views">{Tab::VARIANTS.iter().map(link).collect_view()}</nav>
            <a class="dataset" href=move || route.href(&[("view", Tab::Data.into())]) title=title>
                <span class="quiet">"Data: "</span>
                {title}
            </a>
            <OpenFiles />
            <ThemeSwitch />
        </header>
        <AlertList />
        <main>{move || session.loaded.get().map(|loaded| tab.get().view(loaded))}</main>
        <JobBar />
        <DropZone />
        <Prompts />
    }
}
