//! The searchable list of diseases.

use std::cmp::Reverse;
use std::sync::Arc;

use commensal_data::{DiseaseId, names};
use leptos::prelude::*;

use crate::components::count;
use crate::state::{Loaded, Route};

/// More are reached by searching.
const MOST_SHOWN: usize = 200;

#[derive(Clone, PartialEq)]
struct Entry {
    id: DiseaseId,
    name: String,
    links: usize,
    /// Everything that it can be found by.
    words: String,
}

#[component]
pub fn Picker(loaded: Arc<Loaded>, chosen: Memo<DiseaseId>) -> impl IntoView {
    let route = expect_context::<Route>();
    let mut entries: Vec<_> = loaded.links.diseases().map(|id| entry(&loaded, id)).collect();
    entries.sort_by_key(|entry| Reverse(entry.links));
    let query = RwSignal::new(String::new());
    let found = Memo::new(move |_| {
        let query = names::key(&query.read());
        let matches = |entry: &&Entry| query.split(' ').all(|word| entry.words.contains(word));
        entries.iter().filter(matches).take(MOST_SHOWN).cloned().collect::<Vec<_>>()
    });
    let choose_first = move |event: leptos::ev::SubmitEvent| {
        event.prevent_default();
        if let Some(first) = found.get_untracked().first() {
            route.go(&[("disease", &first.name)]);
        }
    };
    let row = move |Entry { id, name, links, .. }| {
        let shown = name.clone();
        view! {
            <li>
                <a
                    href=move || route.href(&[("disease", &name)])
                    aria-current=move || (chosen.get() == id).then_some("true")
                >
                    <span>{shown}</span>
                    <span class="number quiet" title="Known microbes">{count(links)}</span>
                </a>
            </li>
        }
    };
    view! {
        <aside class="picker" aria-label="Diseases">
            <form role="search" on:submit=choose_first>
                <input
                    type="search"
                    aria-label="Search diseases"
                    placeholder=format!("Search {} diseases", count(loaded.dataset.diseases.len()))
                    bind:value=query
                />
            </form>
            <ul>
                <For each=move || found.get() key=|entry| entry.id children=row />
            </ul>
            <Show when=move || found.read().is_empty()>
                <p class="empty">"No disease in the loaded data has that name."</p>
            </Show>
        </aside>
    }
}

fn entry(loaded: &Loaded, id: DiseaseId) -> Entry {
    let disease = &loaded.dataset[id];
    let term = disease.term.iter().flat_map(|term| [&term.name, &term.id]);
    let aliases: Vec<_> =
        disease.spellings.iter().chain(term).map(|name| names::key(name)).collect();
    let links = loaded.links.microbes_of(id).len();
    Entry { id, name: disease.name.clone(), links, words: aliases.join(" ") }
}
