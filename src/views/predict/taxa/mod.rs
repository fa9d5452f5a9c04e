//! The user's own taxa, compared with the loaded data.

mod entry;
mod results;

use std::sync::Arc;

use commensal_data::DiseaseId;
use commensal_engine::matching::{Match, Matches};
use leptos::ev::DragEvent;
use leptos::prelude::*;

use crate::components::{Pending, dragged_files};
use crate::state::{Loaded, Outcome, OwnTaxa, Slot};

#[component]
pub fn MyTaxa(loaded: Arc<Loaded>, disease: Memo<DiseaseId>) -> impl IntoView {
    let own = expect_context::<OwnTaxa>();
    let matches = Slot::<Matches>::new();
    let dataset = loaded.dataset.clone();
    let compare = Callback::new(move |()| {
        let Some(list) = own.reading.done().and_then(|reading| reading.list.clone()) else {
            return matches.set(Outcome::Idle);
        };
        let job = Match { dataset: dataset.clone(), list, disease: Some(disease.get()) };
        matches.run("Comparing your taxa", job);
    });
    Effect::new(move || compare.run(()));

    // The window would take the file as data.
    let claim = |event: &DragEvent| {
        let files = dragged_files(event)?;
        event.stop_propagation();
        files.get(0)
    };
    view! {
        <div
            class="taxa"
            on:dragover=move |event| _ = claim(&event)
            on:drop=move |event| if let Some(file) = claim(&event) { own.open(file.into()) }
        >
            {entry::entry(own)}
            <Pending job=own.reading retry=move || own.read_again() />
            <Pending job=matches retry=compare />
            {move || matches.done().map(|matches| results::results(loaded.dataset.clone(), matches))}
        </div>
    }
    .into_any()
}
