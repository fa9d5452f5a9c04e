//! Ranked candidates and known links, for each kind of question.

mod candidates;
mod controls;
mod downloads;
mod known;
mod new_disease;
mod picker;
mod taxa;
mod training;

use std::sync::Arc;

use commensal_data::import::Side;
use commensal_engine::ranking::Focus;
use leptos::prelude::*;

use self::candidates::Candidates;
use self::known::Known;
use self::new_disease::NewDisease;
use self::picker::Picker;
use self::training::Training;
use crate::components::{ModelForm, PairCard, Tabs, count};
use crate::state::{Ask, Loaded, Prediction, Route};

const QUESTIONS: &[(&str, &str)] = &[
    ("", "A disease"),
    ("microbe", "A microbe"),
    ("overall", "Top overall"),
    ("new", "A new disease"),
    ("taxa", "My own taxa"),
];

#[component]
pub fn PredictView(loaded: Arc<Loaded>) -> impl IntoView {
    let (route, prediction) = (expect_context::<Route>(), expect_context::<Prediction>());
    let loaded = StoredValue::new(loaded);
    let ask = Memo::new(move |_| route.ask());
    let disease = Memo::new(move |_| route.disease_or_first(&loaded.read_value()));
    let focus = Memo::new(move |_| match ask.get() {
        Ask::Microbe => Focus::Microbe(route.microbe_or_first(&loaded.read_value())),
        Ask::Overall => Focus::Overall,
        _ => Focus::Disease(disease.get()),
    });
    let side =
        Memo::new(move |_| if ask.get() == Ask::Microbe { Side::Microbe } else { Side::Disease });
    let heading = move || {
        let scored = prediction.scored(&loaded.read_value()).filter(|_| ask.get() == Ask::New);
        let (title, facts) =
            match scored.as_ref().and_then(|scored| Some((scored, scored.new.as_ref()?))) {
                Some((scored, &(disease, _))) => titles(&scored.loaded, Focus::Disease(disease)),
                None if route.term().is_some() => ("A new disease".into(), String::new()),
                None => titles(&loaded.read_value(), focus.get()),
            };
        view! {
            <h1>{title}</h1>
            <p class="quiet">{facts}</p>
        }
    };
    let beside = move || match ask.get() {
        Ask::New => view! { <NewDisease /> }.into_any(),
        _ => view! { <Known loaded=loaded.get_value() focus=focus.get() /> }.into_any(),
    };
    let ranking = move || {
        view! {
            <ModelForm
                model=Signal::derive(move || prediction.chosen())
                change=move |model| prediction.choose(&model)
            />
            <Show when=move || prediction.slot.is_running()><Training /></Show>
            <div class="columns">
                <Candidates loaded=loaded.get_value() focus />
                <div class="stacked"><PairCard loaded=loaded.get_value() /> {beside}</div>
            </div>
            <Show when=move || !prediction.slot.is_running()><Training /></Show>
        }
    };
    view! {
        <div class="with-sidebar">
            {move || view! { <Picker loaded=loaded.get_value() side=side.get() focus /> }}
            <div class="page">
                <div class="heading">
                    <div>{heading}</div>
                    <Tabs key="ask" choices=QUESTIONS />
                </div>
                <Show when=move || ask.get() == Ask::Taxa fallback=ranking>
                    <taxa::MyTaxa loaded=loaded.get_value() disease />
                </Show>
            </div>
        </div>
    }
}

fn titles(Loaded { dataset, links, .. }: &Loaded, focus: Focus) -> (String, String) {
    let (microbes, diseases) = links.shape();
    let (title, known, all, kind, id) = match focus {
        Focus::Disease(d) => {
            let id = dataset[d].term.as_ref().map(|term| term.id.clone());
            (dataset[d].name.as_str(), links.microbes_of(d).len(), microbes, "microbes", id)
        }
        Focus::Microbe(m) => {
            let id = dataset[m].taxon.as_ref().map(|taxon| format!("NCBI taxon {}", taxon.id));
            (dataset[m].name.as_str(), links.diseases_of(m).len(), diseases, "diseases", id)
        }
        Focus::Overall => ("All diseases", links.len(), microbes * diseases, "pairs", None),
    };
    let id = id.map(|id| format!(" · {id}")).unwrap_or_default();
    (
        title.into(),
        format!("{} known and {} candidate {kind}{id}", count(known), count(all - known)),
    )
}
