//! Choosing a disease to rank for without any of its links.

use commensal_data::names::Term;
use leptos::prelude::*;

use crate::components::Pending;
use crate::state::{Route, Slot, find_terms};

#[component]
pub fn NewDisease() -> impl IntoView {
    let route = expect_context::<Route>();
    let (query, found) = (RwSignal::new(String::new()), Slot::<Vec<Term>>::new());
    let search = move || {
        let query = query.get();
        found.start("Searching the ontology", async move |_| find_terms(query).await);
    };
    let submit = move |event: leptos::ev::SubmitEvent| {
        event.prevent_default();
        search();
    };
    let item = move |term: &Term| {
        let (id, name, shown) = (term.id.clone(), term.name.clone(), term.id.clone());
        view! {
            <li>
                <a href=move || route.href(&[("term", &id), ("microbe", "")])>{name}</a>
                " " <span class="taxon-rank">{shown}</span>
            </li>
        }
    };
    let results = move || {
        found.done().map(|terms| match terms.is_empty() {
            true => view! { <p class="quiet">"No term has that name."</p> }.into_any(),
            false => view! { <ul class="reasons">{terms.iter().map(item).collect_view()}</ul> }
                .into_any(),
        })
    };
    view! {
        <section class="card" aria-label="New disease">
            <h2>"A disease without links"</h2>
            <p>"Choose a loaded disease to hide its links and see which come back. Or rank for any term of the Disease Ontology."</p>
            <form class="toolbar" on:submit=submit>
                <input class="grow" aria-label="Ontology term" placeholder="Such as sarcoidosis" required bind:value=query />
                <button>"Find"</button>
            </form>
            {results}
            <Pending job=found retry=search />
        </section>
    }
}
