//! How the files are read, and which of their reports are kept.

use std::sync::Arc;

use commensal_data::import::{Facet, Names, Options};
use leptos::prelude::*;

use super::files::reasons;
use crate::components::{Checkbox, TextField, count};
use crate::state::{Loaded, Session};

/// A checkbox for one option. It springs back if the data cannot be read that way.
fn switch(
    label: String,
    help: &'static str,
    is_on: bool,
    set: impl Fn(&mut Options, bool) + Send + Sync + 'static,
) -> AnyView {
    let session = expect_context::<Session>();
    let asked = RwSignal::new(is_on);
    let checked =
        Signal::derive(move || if session.loading.is_running() { asked.get() } else { is_on });
    let change = move |on| {
        asked.set(on);
        session.adjust(|options| set(options, on));
    };
    view! { <Checkbox label help checked change /> }.into_any()
}

#[component]
pub fn Reading(loaded: Arc<Loaded>) -> impl IntoView {
    let now = &loaded.sources.options;
    view! {
        <section class="card" aria-label="How it is read">
            <h2>"How it is read"</h2>
            {switch(
                "Keep names exactly as typed".into(),
                "Each spelling is its own microbe or disease, as in the papers.",
                now.names == Names::Literal,
                |options, on| options.names = if on { Names::Literal } else { Names::Resolve },
            )}
            {switch(
                "Keep every kind of study".into(),
                "Also other hosts, absences, and comparisons without healthy controls.",
                now.keep_all,
                |options, on| options.keep_all = on,
            )}
            {switch(
                "Roll up to genus".into(),
                "Species and strains count as their genus.",
                now.filter.roll_up_to_genus,
                |options, on| options.filter.roll_up_to_genus = on,
            )}
            {switch(
                "Ignore how diseases are related".into(),
                "Each disease resembles only itself.",
                now.no_disease_similarity,
                |options, on| options.no_disease_similarity = on,
            )}
        </section>
    }
}

#[component]
pub fn Filters(loaded: Arc<Loaded>) -> impl IntoView {
    let session = expect_context::<Session>();
    let filter = &loaded.sources.options.filter;
    let group = |facet: &Facet| {
        let property = facet.property;
        let value = |(value, reports): &(String, usize)| {
            let (label, value) = (format!("{value} ({})", count(*reports)), value.clone());
            switch(label, "", filter.chosen(property).contains(&value), move |options, on| {
                let chosen = options.filter.chosen_mut(property);
                chosen.retain(|other| *other != value);
                chosen.extend(on.then(|| value.clone()));
            })
        };
        view! {
            <fieldset>
                <legend>{property.to_string()}</legend>
                <div>{facet.values.iter().map(value).collect_view()}</div>
            </fieldset>
        }
    };
    let offers_a_choice =
        |facet: &&Facet| facet.values.len() > 1 || !filter.chosen(facet.property).is_empty();
    let set_least = move |text: String| {
        session.adjust(|options| options.filter.least_studies = text.parse().unwrap_or(0));
    };
    view! {
        <section class="card" aria-label="Filters">
            <div>
                <h2>"Filters"</h2>
                <small>"Tick what to keep. Where nothing is ticked, all is kept. The numbers count reports."</small>
            </div>
            <div class="facets">{loaded.report.facets.iter().filter(offers_a_choice).map(group).collect_view()}</div>
            <TextField
                label="Least studies of a link"
                range=(1, 1000)
                value=filter.least_studies.max(1).to_string()
                change=set_least
            />
            <div hidden=loaded.report.filtered.is_empty()>
                <h3>"Reports left out"</h3>
                {reasons(&loaded.report.filtered)}
            </div>
        </section>
    }
}
