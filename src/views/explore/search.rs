//! Finding a node of a picture by its name.

use std::cmp::Reverse;

use commensal_data::names;
use commensal_engine::explore::Node;
use leptos::prelude::*;

use super::explorer::Explorer;
use crate::state::Loaded;

const MOST_FOUND: usize = 8;

pub fn search(explorer: Explorer) -> AnyView {
    let query = RwSignal::new(String::new());
    let found = move || matches(&explorer.loaded.read_value(), &query.read());
    let submit = move |event: leptos::ev::SubmitEvent| {
        event.prevent_default();
        if let Some(&first) = untrack(found).first() {
            explorer.visit(first);
            query.set(String::new());
        }
    };
    let row = move |node: Node| {
        let side = if node.is_disease() { "disease" } else { "microbe" };
        view! {
            <li>
                <button class="plain" on:click=move |_| explorer.visit(node)>
                    {explorer.name(node)} " " <span class="taxon-rank">{side}</span>
                </button>
            </li>
        }
    };
    let list = move || match found() {
        none if none.is_empty() && !query.read().trim().is_empty() => {
            view! { <p class="quiet">"Nothing in the loaded data has that name."</p> }.into_any()
        }
        found => {
            view! { <ul class="found">{found.into_iter().map(row).collect_view()}</ul> }.into_any()
        }
    };
    let label = "Find a microbe or a disease";
    view! {
        <form role="search" on:submit=submit>
            <input type="search" aria-label=label placeholder=label bind:value=query />
        </form>
        {list}
    }
    .into_any()
}

/// The exact name first, and then the most linked.
fn matches(Loaded { dataset, links, .. }: &Loaded, query: &str) -> Vec<Node> {
    let query = names::key(query);
    if query.is_empty() {
        return Vec::new();
    }
    let found = Node::all(links).filter_map(|node| {
        let name = names::key(node.name(dataset));
        let holds = query.split(' ').all(|word| name.contains(word));
        holds.then(|| ((name != query, Reverse(node.degree(links))), node))
    });
    let mut best: Vec<(_, Node)> = Vec::new();
    for (order, node) in found {
        best.insert(best.partition_point(|other| other.0 <= order), (order, node));
        best.truncate(MOST_FOUND);
    }
    best.into_iter().map(|(_, node)| node).collect()
}
