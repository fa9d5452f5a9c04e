//! The frame around the views.

use leptos::prelude::*;
use strum::VariantArray;

use crate::components::{AlertList, DropZone, JobBar, OpenFiles, Prompts, ThemeSwitch};
use crate::state::{self, Route, Session, Tab};
use crate::views;

#[component]
pub fn App() -> impl IntoView {
    state::provide();
    let (route, session) = (expect_context::<Route>(), expect_context::<Session>());
    let tab = Memo::new(move |_| route.tab());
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
    let body = move || match session.loaded.get() {
        Some(loaded) => views::show(tab.get(), loaded),
        None => view! {
            <div class="empty working" hidden=move || session.loading.is_running()>
                <p>"No data is loaded. Drop your files here."</p>
                <button on:click=move |_| session.open_example()>"Load the example"</button>
            </div>
        }
        .into_any(),
    };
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
        <main>{body}</main>
        <JobBar />
        <DropZone />
        <Prompts />
    }
}
