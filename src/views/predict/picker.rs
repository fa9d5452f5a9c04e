//! The searchable list of diseases or of microbes.

use std::cmp::Reverse;
use std::sync::Arc;

use commensal_data::import::Side;
use commensal_data::{DiseaseId, MicrobeId, names};
use commensal_engine::ranking::Focus;
use leptos::prelude::*;
use wasm_bindgen::JsCast;

use crate::components::count;
use crate::state::{Ask, Loaded, Route};

/// More are reached by searching.
const MOST_SHOWN: usize = 200;

#[derive(Clone, PartialEq)]
struct Entry {
    focus: Focus,
    name: String,
    links: usize,
    /// Everything that it can be found by.
    words: String,
}

#[component]
pub fn Picker(loaded: Arc<Loaded>, side: Side, focus: Memo<Focus>) -> impl IntoView {
    let route = expect_context::<Route>();
    let entries = entries(&loaded, side);
    let placeholder = format!("Search {} {side}s", count(entries.len()));
    let query = RwSignal::new(String::new());
    let found = Memo::new(move |_| {
        let query = names::key(&query.read());
        let matches = |entry: &&Entry| query.split(' ').all(|word| entry.words.contains(word));
        entries.iter().filter(matches).take(MOST_SHOWN).cloned().collect::<Vec<_>>()
    });
    // One link serves every entry, so that a choice does not rebuild hundreds of addresses.
    let start = Memo::new(move |_| {
        let ask = route.get("ask").filter(|_| route.ask() != Ask::Overall).unwrap_or_default();
        route.href(&[("disease", ""), ("microbe", ""), ("term", ""), ("ask", &ask)])
    });
    let href = move |name: &str| {
        let mut href = form_urlencoded::Serializer::for_suffix(start.get(), 1);
        href.append_pair(&side.to_string(), name).finish()
    };
    let choose_first = move |event: leptos::ev::SubmitEvent| {
        event.prevent_default();
        if let Some(first) = found.get_untracked().first() {
            window().location().set_hash(&href(&first.name)).ok();
        }
    };
    let chosen = Memo::new(move |_| route.term().is_none().then(|| focus.get()));
    let list = NodeRef::<leptos::html::Ul>::new();
    // A link may name an entry far down the list.
    Effect::new(move || {
        let Some(list) = list.get() else { return };
        if let Ok(Some(entry)) = list.query_selector("[aria-current]") {
            let top = entry.unchecked_into::<web_sys::HtmlElement>().offset_top();
            list.set_scroll_top(top - list.offset_top() - list.client_height() / 2);
        }
    });
    let row = move |Entry { focus, name, links, .. }| {
        let shown = name.clone();
        view! {
            <li>
                <a href=move || href(&name) aria-current=move || (chosen.get() == Some(focus)).then_some("true")>
                    <span>{shown}</span>
                    <span class="number quiet" title="Known links">{count(links)}</span>
                </a>
            </li>
        }
    };
    view! {
        <aside class="picker" aria-label=format!("{side:?}s")>
            <form role="search" on:submit=choose_first>
                <input type="search" aria-label=format!("Search {side}s") placeholder=placeholder bind:value=query />
            </form>
            <ul node_ref=list>
                <For each=move || found.get() key=|entry| entry.name.clone() children=row />
            </ul>
            <Show when=move || found.read().is_empty()>
                <p class="empty">{format!("No {side} in the loaded data has that name.")}</p>
            </Show>
        </aside>
    }
}

/// The most linked first.
fn entries(Loaded { dataset, links, .. }: &Loaded, side: Side) -> Vec<Entry> {
    let entry = |focus, name: &String, links, aliases: &mut dyn Iterator<Item = &String>| {
        let words = aliases.fold(names::key(name), |words, alias| words + " " + &names::key(alias));
        Entry { focus, name: name.clone(), links, words }
    };
    let disease = |id: DiseaseId| {
        let known = links.microbes_of(id).len();
        entry(Focus::Disease(id), &dataset[id].name, known, &mut dataset[id].aliases())
    };
    let microbe = |id: MicrobeId| {
        let known = links.diseases_of(id).len();
        entry(Focus::Microbe(id), &dataset[id].name, known, &mut dataset[id].aliases())
    };
    let mut entries: Vec<_> = match side {
        Side::Disease => links.diseases().map(disease).collect(),
        Side::Microbe => links.microbes().map(microbe).collect(),
    };
    entries.sort_by_key(|entry| Reverse(entry.links));
    entries
}
