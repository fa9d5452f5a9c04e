//! Two methods' rankings for one disease.

use std::sync::Arc;

use commensal_data::Pair;
use commensal_engine::evaluation::Evaluate;
use commensal_engine::figure;
use commensal_engine::jobs::Predict;
use commensal_engine::methods::{Model, Predicted};
use commensal_engine::ranking::{Focus, Query, Versus};
use commensal_engine::tables::Content;
use leptos::prelude::*;

use crate::components::{
    FigureCard, MethodSelect, Paged, PairCard, PairLink, Pending, Select, count, table_menu,
};
use crate::state::{Loaded, Prediction, Route, Slot};

const TOP: usize = 25;

#[component]
pub fn Compare(loaded: Arc<Loaded>) -> impl IntoView {
    let (route, prediction) = (expect_context::<Route>(), expect_context::<Prediction>());
    let loaded = StoredValue::new(loaded);
    let disease = Memo::new(move |_| route.disease_or_first(&loaded.read_value()));
    let first = Memo::new(move |_| prediction.chosen());
    let second = Memo::new(move |_| {
        let named = route.get("versus").and_then(|name| Model::new(&name).ok());
        let baseline = || Model::new(Evaluate::BASELINE).unwrap_or_default();
        named.unwrap_or_else(baseline)
    });
    let rival = Slot::<Arc<Predicted>>::new();
    let run = move || {
        let dataset = loaded.read_value().dataset.clone();
        let job = Predict { dataset, model: second.get(), seed: prediction.seed.get() };
        let title = format!("Ranking with {}", job.model.description().title);
        untrack(|| {
            rival.start(title, async move |listener| prediction.predict(&job, listener).await)
        });
    };
    Effect::new(run);
    let mut diseases: Vec<_> = loaded
        .read_value()
        .dataset
        .diseases
        .iter()
        .map(|d| (d.name.clone(), d.name.clone()))
        .collect();
    diseases.sort_by_key(|(name, _)| name.to_lowercase());
    let result = move || {
        let loaded = loaded.get_value();
        let (scored, rival) = (prediction.scored(&loaded)?, rival.done()?);
        let names =
            [first, second].map(|model| model.get_untracked().description().name.to_owned());
        let sides =
            [(names[0].clone(), &scored.predicted.scores), (names[1].clone(), &rival.scores)];
        let focus = Focus::Disease(disease.get());
        let versus = Versus::new(sides, &loaded.dataset, &loaded.links, &Query::new(focus, TOP));
        Some(show(versus, loaded, focus))
    };
    view! {
        <section class="card" aria-label="Methods">
            <div class="toolbar">
                <Select
                    label="Disease"
                    options=diseases
                    value=Signal::derive(move || loaded.read_value().dataset[disease.get()].name.clone())
                    change=move |name: String| route.go(&[("disease", &name), ("microbe", "")])
                />
                <MethodSelect label="Method" model=first change=move |model: Model| prediction.choose(&model) />
                <MethodSelect
                    label="Against"
                    model=second
                    change=move |model: Model| route.go(&[("versus", model.description().name)])
                />
            </div>
            <Pending job=prediction.slot retry=move || prediction.run() />
            <Pending job=rival retry=run />
        </section>
        {result}
    }
}

fn show(versus: Versus, loaded: Arc<Loaded>, focus: Focus) -> AnyView {
    let (figure, rows) = (figure::versus(&versus, &loaded.dataset), versus.rows());
    let ([first, second], names, dataset) =
        (versus.methods.clone(), loaded.clone(), loaded.dataset.clone());
    let row = move |&(pair, ranks): &(Pair, [usize; 2])| {
        let ranks = ranks.map(|rank| view! { <td class="number">{count(rank)}</td> });
        view! { <tr><th scope="row"><PairLink loaded=names.clone() pair focus /></th>{ranks}</tr> }
            .into_any()
    };
    view! {
        <div class="columns">
            <FigureCard name="two rankings" figure />
            <div class="stacked">
                <PairCard loaded />
                <section class="card" aria-label="Ranks">
                    <div class="heading">
                        <h2>"Ranks"</h2>
                        {table_menu("Download", "two rankings", Content::Versus(dataset, versus))}
                    </div>
                    <Paged rows row empty="Every microbe is already linked to this disease.">
                        <th>"Microbe"</th>
                        <th class="number">{first}</th>
                        <th class="number">{second}</th>
                    </Paged>
                </section>
            </div>
        </div>
    }
    .into_any()
}
