//! What the graph and the heat map share: the stage, search, selection and legend.

use std::sync::Arc;

use commensal_engine::explore::{Choice, Key, Node, Picture};
use commensal_engine::figure::{Figure, Snapshot};
use commensal_engine::run::Job;
use futures::FutureExt;
use leptos::prelude::*;

use super::search::search;
use super::stage::Stage;
use crate::components::{FigureDownload, PairCard, Pending};
use crate::state::{Loaded, Outcome, Prediction, Route, Scored, Slot};
use crate::workers;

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
        let scored = self.prediction.scored(&self.loaded.read_value());
        scored.filter(|scored| !scored.is_preview && scored.new.is_none())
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
        Snapshot<P>: Job<Output = Figure>,
    {
        let last = StoredValue::new(None::<Arc<P>>);
        Effect::new(move || {
            if !slot.is_running() {
                last.set_value(slot.done());
                self.stage.show(slot.done().map(|picture| picture as _));
            }
        });
        let download = move || {
            let (name, picture) = (self.stage.picture()?.about().title.clone(), last.get_value()?);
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
        let about = move || self.stage.picture().map(|picture| picture.about().clone());
        let legend = move || about().map(|about| about.legend.iter().map(key).collect_view());
        view! {
            <div class="explorer">
                <section class="card" aria-label="Picture">
                    <div class="toolbar controls">{controls} {download}</div>
                    <div class="waits">
                        {self.stage.render(Callback::new(move |choice| self.choose(choice)))}
                        {pending}
                    </div>
                    <p class="quiet caption" role="status">{move || about().map(|about| about.caption)}</p>
                </section>
                <div class="stacked">
                    <section class="card" aria-label="Find">{search(self)} {actions}</section>
                    <PairCard loaded=self.loaded.get_value() />
                    <section class="card" aria-label="Legend">
                        <h2>{move || about().map(|about| about.title)}</h2>
                        <ul class="legend">{legend}</ul>
                    </section>
                </div>
            </div>
        }
        .into_any()
    }

    /// Chooses a node, and brings it to the middle.
    pub fn visit(self, node: Node) {
        self.choose([Some(node), None]);
        self.stage.visit([Some(node), None]);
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
}

fn key(Key { shape, colour, words }: &Key) -> AnyView {
    let (shape, words): (&str, _) = (shape.into(), words.clone());
    let colour = format!("light-dark({}, {})", colour.css(false), colour.css(true));
    view! { <li><span class=shape style:color=colour></span>{words}</li> }.into_any()
}
