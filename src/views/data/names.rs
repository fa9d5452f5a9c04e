//! What each name was taken to be, and the user's corrections.

use std::sync::Arc;

use commensal_data::import::{self, Decision, Decisions, Options, Side};
use commensal_data::names;
use commensal_engine::tables::Content;
use leptos::prelude::*;

use crate::components::{Heading, Paged, Tabs, TextField, table_menu};
use crate::state::{Loaded, Route, Session};

/// A microbe or a disease.
struct Node {
    side: Side,
    name: String,
    spellings: Vec<String>,
    /// Its id and its name in the vocabulary.
    found: Option<String>,
    suggestions: Vec<String>,
}

#[component]
pub fn Names(loaded: Arc<Loaded>) -> impl IntoView {
    let (route, session) = (expect_context::<Route>(), expect_context::<Session>());
    let [tab, query] = ["names", "find"].map(|key| route.entry(key));
    let decisions = corrections(&loaded.sources.options.decisions, session);
    let download = table_menu("Download", "names", Content::Names(loaded.dataset.clone()));
    let table = move || {
        let rows = nodes(&loaded, &tab.get(), &names::key(&query.get()));
        view! {
            <Paged rows row=move |node: &Node| line(node, session) empty="There are none.">
                <th>"Name"</th>
                <th>"In your files"</th>
                <th>"Matched to"</th>
                <th>"Correct it"</th>
            </Paged>
        }
    };
    view! {
        <section class="card names" aria-label="Names">
            <Heading title="Names" about="Matched to the NCBI taxonomy and the Disease Ontology. An unknown name is kept as it is.">
                <TextField label="Find" value=query change=move |text: String| route.go(&[("find", &text)]) />
                <Tabs key="names" choices=&[("", "Merged"), ("unmatched", "Unmatched"), ("all", "All")] />
                {download}
            </Heading>
            <ul class="decisions" aria-label="Your corrections">{decisions}</ul>
            <div class="scrolls" tabindex="0">{table}</div>
        </section>
    }
}

/// The command line makes a correction for both sides, which is listed and undone as one.
fn corrections(decisions: &Decisions, session: Session) -> AnyView {
    let once = decisions.iter().filter(|&((side, spelling), decision)| {
        *side == Side::Microbe
            || decisions.get(&(Side::Microbe, spelling.clone())) != Some(decision)
    });
    let items = once.map(|((_, spelling), decision)| {
        let words = match decision {
            Decision::Apart => format!("“{spelling}” is kept apart"),
            Decision::Match(name) => format!("“{spelling}” is read as “{name}”"),
        };
        let (spelling, decision) = (spelling.clone(), decision.clone());
        let undo = move |_| {
            session.adjust(|Options { decisions, .. }| {
                decisions.retain(|(_, name), other| *name != spelling || *other != decision);
            });
        };
        view! { <li>{words} <button class="plain link" on:click=undo>"Undo"</button></li> }
    });
    items.collect_view().into_any()
}

fn nodes(loaded: &Loaded, tab: &str, query: &str) -> Vec<Node> {
    let mut nodes: Vec<_> = match tab {
        "unmatched" => (loaded.report.unmatched.iter().cloned())
            .map(|u| Node {
                side: u.side,
                name: u.name,
                spellings: u.spellings,
                found: None,
                suggestions: u.suggestions,
            })
            .collect(),
        _ => import::matches(&loaded.dataset)
            .filter(|node| tab == "all" || node.spellings.len() > 1)
            .map(|node| Node {
                side: node.side,
                name: node.name.into(),
                spellings: node.spellings.into(),
                found: node.found.map(|(id, name)| format!("{name} ({id})")),
                suggestions: Vec::new(),
            })
            .collect(),
    };
    if !query.is_empty() {
        nodes.retain(|node| {
            node.spellings.iter().chain([&node.name]).any(|name| names::key(name).contains(query))
        });
    }
    nodes
}

fn line(node: &Node, session: Session) -> AnyView {
    let side = node.side;
    let decide = move |spellings: &[String], decision: Decision| {
        let decisions =
            spellings.iter().map(|spelling| ((side, spelling.clone()), decision.clone()));
        session.adjust(|options| options.decisions.extend(decisions));
    };
    let action = match (node.spellings.len(), &node.found) {
        (1, None) => None,
        (1, Some(_)) => Some("Unmatch"),
        _ => Some("Keep apart"),
    };
    let spelling = |spelling: &String| {
        let own = [spelling.clone()];
        let button = action.map(|action| {
            let label = format!("{action}: {spelling}");
            view! { <button class="plain link" aria-label=label on:click=move |_| decide(&own, Decision::Apart)>{action}</button> }
        });
        view! { <div>{spelling.clone()} {button}</div> }
    };
    let spellings = StoredValue::new(node.spellings.clone());
    let correct = move |name: &str| decide(&spellings.get_value(), Decision::Match(name.into()));
    let suggestion = |name: &String| {
        let (name, words) = (name.clone(), format!("{name}?"));
        view! { <button class="plain link" on:click=move |_| correct(&name)>{words}</button> }
    };
    view! {
        <tr>
            <th scope="row">{node.name.clone()} " " <span class="taxon-rank">{side.to_string()}</span></th>
            <td>{node.spellings.iter().map(spelling).collect_view()}</td>
            <td>
                {node.found.clone()}
                {node.found.is_none().then(|| view! { <span class="quiet">"Nothing"</span> })}
                {node.suggestions.iter().map(suggestion).collect_view()}
            </td>
            <td>
                <input
                    aria-label=format!("Correct {}", node.name)
                    placeholder="Name or id"
                    prop:value=""
                    on:change:target=move |event| {
                        if !event.target().value().trim().is_empty() {
                            correct(event.target().value().trim());
                        }
                    }
                />
            </td>
        </tr>
    }
    .into_any()
}
