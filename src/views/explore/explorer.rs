//! What the graph and the heat map share: the stage, search, selection and legend.

use std::cmp::Reverse;
use std::sync::Arc;

use commensal_data::names;
use commensal_engine::explore::{Choice, Key, Node, Picture};
use commensal_engine::figure::Snapshot;
use commensal_engine::run::Job;
use futures::FutureExt;
use leptos::prelude::*;

use super::stage::Stage;
use crate::components::{FigureDownload, PairCard, Pending, Select};
use crate::state::{Loaded, Outcome, Prediction, Route, Scored, Slot};
use crate::workers;

const MOST_FOUND: usize = 8;

#[derive(Clone, Copy)]
pub struct Explorer {
    pub loaded: StoredValue<Arc<Loaded>>,
    pub route: Route,
    pub prediction: Prediction,
    /// The microbe, if one is named, and the disease.
    pub selected: Memo<Choice>,
    stage: Stage,
}

impl Explorer {
    pub fn new(loaded: Arc<Loaded>) -> Self {
        let (loaded, route) = (StoredValue::new(loaded), expect_context::<Route>());
        let selected = Memo::new(move |_| {
            let loaded = &loaded.read_value();
            [
                route.microbe(loaded).map(Node::Microbe),
                Some(Node::Disease(route.disease_or_first(loaded))),
            ]
        });
        let stage = Stage::new();
        Effect::new(move || stage.view.update(|view| view.selected = selected.get()));
        Self { loaded, route, prediction: expect_context(), selected, stage }
    }

    pub fn name(self, node: Node) -> String {
        node.name(&self.loaded.read_value().dataset).into()
    }

    /// The exact scores of the loaded data, once there are any.
    pub fn scored(self) -> Option<Arc<Scored>> {
        let is_current =
            |scored: &Arc<Scored>| Arc::ptr_eq(&scored.loaded, &self.loaded.read_value());
        self.prediction.slot.done().filter(|scored| !scored.is_preview).filter(is_current)
    }

    /// One entry of the fragment, so that a choice's memo ignores the others.
    pub fn entry(self, key: &'static str) -> Memo<String> {
        Memo::new(move |_| self.route.get(key).unwrap_or_default())
    }

    /// Each choice is a value and its words.
    pub fn select(self, label: &str, key: &'static str, choices: &[(&str, &str)]) -> AnyView {
        let options = choices.iter().map(|&(value, words)| (value.into(), words.into())).collect();
        let change = move |value: String| self.route.go(&[(key, &value)]);
        view! { <Select label options value=self.entry(key) change /> }.into_any()
    }

    /// Shows the slot's picture. The last one stays while the next is made.
    pub fn frame<P: Picture + Send + Sync + 'static>(
        self,
        slot: Slot<P>,
        retry: Callback<()>,
        controls: AnyView,
        actions: AnyView,
        graphml: Option<Callback<()>>,
    ) -> AnyView
    where
        Snapshot<P>: Job<Output = commensal_engine::figure::Figure>,
    {
        let last = StoredValue::new(None::<Arc<P>>);
        Effect::new(move || {
            if !slot.is_running() {
                last.set_value(slot.done());
                self.stage.show(slot.done().map(|picture| picture as _));
            }
        });
        let download = move || {
            let (name, picture) = (self.stage.picture()?.title().to_owned(), last.get_value()?);
            let figure = Callback::new(move |()| {
                let job =
                    Snapshot { picture: picture.clone(), view: self.stage.view.get_untracked() };
                async move { workers::run(&job, &|_| {}).await }.boxed_local()
            });
            let more = graphml
                .map(|save| view! { <button on:click=move |_| save.run(())>"GraphML"</button> });
            Some(view! { <FigureDownload name figure>{more}</FigureDownload> })
        };
        let pending = move || match *slot.outcome.read() {
            Outcome::Idle => {
                let retry = move || self.prediction.run();
                view! { <Pending job=self.prediction.slot retry /> }.into_any()
            }
            _ => view! { <Pending job=slot retry /> }.into_any(),
        };
        self.layout([controls, actions, download.into_any(), pending.into_any()])
    }

    fn layout(self, [controls, actions, download, pending]: [AnyView; 4]) -> AnyView {
        let text = move |part: fn(&dyn Picture) -> &str| {
            move || self.stage.picture().map(|picture| part(&*picture).to_owned())
        };
        let legend =
            move || self.stage.picture().map(|p| p.legend().iter().map(key).collect_view());
        view! {
            <div class="explorer">
                <section class="card" aria-label="Picture">
                    <div class="toolbar controls">{controls} <span class="grow"></span> {download}</div>
                    <div class="waits">
                        {self.stage.render(Callback::new(move |choice| self.choose(choice)))}
                        {pending}
                    </div>
                    <p class="quiet caption" role="status">{text(|picture| picture.caption())}</p>
                </section>
                <div class="stacked">
                    <section class="card" aria-label="Find">{self.search()} {actions}</section>
                    <PairCard loaded=self.loaded.get_value() />
                    <section class="card" aria-label="Legend">
                        <h2>{text(|picture| picture.title())}</h2>
                        <ul class="legend">{legend}</ul>
                    </section>
                </div>
            </div>
        }
        .into_any()
    }

    /// A microbe is paired with the chosen disease; a disease alone, or nothing, closes the pair.
    fn choose(self, choice: Choice) {
        let nodes = || choice.into_iter().chain([self.selected.get_untracked()[1]]).flatten();
        let name = |of_disease| {
            let node = nodes().find(|node| node.is_disease() == of_disease);
            node.map(|node| self.name(node)).unwrap_or_default()
        };
        self.route.go(&[("microbe", &name(false)), ("disease", &name(true)), ("term", "")]);
    }

    fn search(self) -> AnyView {
        let query = RwSignal::new(String::new());
        let found = move || matches(&self.loaded.read_value(), &query.read());
        let go = move |node| {
            self.choose([Some(node), None]);
            self.stage.visit([Some(node), None]);
        };
        let submit = move |event: leptos::ev::SubmitEvent| {
            event.prevent_default();
            if let Some(&first) = untrack(found).first() {
                go(first);
                query.set(String::new());
            }
        };
        let row = move |node: Node| {
            let side = if node.is_disease() { "disease" } else { "microbe" };
            view! {
                <li>
                    <button class="plain" on:click=move |_| go(node)>
                        {self.name(node)} " " <span class="taxon-rank">{side}</span>
                    </button>
                </li>
            }
        };
        let list = move || match found() {
            none if none.is_empty() && !query.read().trim().is_empty() => {
                view! { <p class="quiet">"Nothing in the loaded data has that name."</p> }
                    .into_any()
            }
            found => view! { <ul class="found">{found.into_iter().map(row).collect_view()}</ul> }
                .into_any(),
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

fn key(Key { shape, colour, words }: &Key) -> AnyView {
    let (shape, words): (&str, _) = (shape.into(), words.clone());
    let colour = format!("light-dark({}, {})", colour.css(false), colour.css(true));
    view! { <li><span class=shape style:color=colour></span>{words}</li> }.into_any()
}
