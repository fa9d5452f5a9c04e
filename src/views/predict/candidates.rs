//! The ranking.

use std::sync::Arc;

use commensal_data::Links;
use commensal_engine::methods::Predicted;
use commensal_engine::prebuilt::Prebuilt;
use commensal_engine::ranking::{self, Candidate, Focus, Order, Query};
use commensal_engine::tables;
use leptos::prelude::*;

use super::controls::Controls;
use super::downloads;
use crate::components::{Heading, Paged, PairLink, Pending, percent};
use crate::state::{Loaded, Outcome, Prediction, Route, Scored, Session, Slot, Worths};
use crate::workers;

/// How many of all pairs are listed.
const TOP_OVERALL: usize = 1000;

/// The candidates that something outside the training data lists.
pub(super) struct Marked {
    pub heading: &'static str,
    badge: String,
    pub links: Links,
}

pub(super) struct Ranked {
    pub scored: Arc<Scored>,
    /// For every candidate, although a preview has rows only for the best.
    pub query: Query,
    rows: Vec<Candidate>,
    pub marks: Vec<Marked>,
}

impl Ranked {
    /// What a worker needs to list it, by these scores.
    pub fn job(&self, predicted: Arc<Predicted>) -> tables::Ranking {
        let marks = self.marks.iter().map(|mark| (mark.heading.into(), mark.links.clone()));
        let dataset = self.scored.loaded.dataset.clone();
        tables::Ranking { dataset, predicted, query: self.query, marks: marks.collect() }
    }
}

#[component]
pub fn Candidates(loaded: Arc<Loaded>, focus: Memo<Focus>) -> impl IntoView {
    let (route, session) = (expect_context::<Route>(), expect_context::<Session>());
    let prediction = expect_context::<Prediction>();
    let has_ranks = Memo::new(move |_| !matches!(focus.get(), Focus::Microbe(_)));
    let choices =
        Memo::new(move |_| (route.parse("order"), route.value("rank").filter(|_| has_ranks.get())));
    let ranked = Slot::<Ranked>::new();
    let refresh = Callback::new(move |()| {
        let Some(scored) = prediction.scored(&loaded) else { return ranked.set(Outcome::Idle) };
        let focus = scored.new.as_ref().map_or_else(|| focus.get(), |new| Focus::Disease(new.0));
        let (order, rank) = choices.get();
        let top = if focus == Focus::Overall { TOP_OVERALL } else { usize::MAX };
        let marks = marks(&scored, session.other.get().as_deref());
        let query = Query { focus, order, rank, top };
        untrack(|| list(Ranked { scored, query, rows: Vec::new(), marks }, ranked));
    });
    Effect::new(move || refresh.run(()));
    let about = "Links that are not in the loaded data. A score only ranks them: it is not a \
        probability, nor a sign of cause.";
    view! {
        <section class="card" aria-label="Candidates">
            <Heading title="Candidates" about>{move || ranked.done().map(downloads::menu)}</Heading>
            <Controls has_ranks />
            {move || ranked.done().map(|ranked| view! { <Ranking ranked /> })}
            <Show when=move || prediction.slot.done().is_some_and(|scored| scored.is_preview)>
                <button on:click=move |_| prediction.needs_all.set(true)>"List every candidate"</button>
            </Show>
            <Pending job=prediction.slot retry=move || prediction.run() />
            <Pending job=ranked retry=refresh />
        </section>
    }
}

/// Fills in the rows. Only the specific order of all pairs sorts every score, and so needs a worker.
fn list(ranked: Ranked, slot: Slot<Ranked>) {
    let (Scored { loaded, predicted, is_preview, .. }, query) = (&*ranked.scored, ranked.query);
    if (query.focus, query.order) == (Focus::Overall, Order::Specific) && !is_preview {
        let job = ranked.job(predicted.clone());
        return slot.start("Ordering all pairs", async move |listener| {
            Ok(Ranked { rows: workers::run(&job, listener).await?, ..ranked })
        });
    }
    let query =
        Query { top: if *is_preview { Prebuilt::EXACT_CANDIDATES } else { query.top }, ..query };
    let rows = ranking::candidates(&predicted.scores, &loaded.dataset, &loaded.links, &query);
    slot.set(Outcome::Done(Arc::new(Ranked { rows, ..ranked })));
}

fn marks(scored: &Scored, other: Option<&Loaded>) -> Vec<Marked> {
    let hidden = scored.new.as_ref().and_then(|(_, hidden)| hidden.clone());
    let hidden =
        hidden.map(|links| Marked { heading: "hidden_link", badge: "hidden link".into(), links });
    let elsewhere = other.map(|other| Marked {
        heading: "reported_elsewhere",
        badge: format!("in {}", other.sources.title()),
        links: scored.loaded.dataset.links_listed_in(&other.dataset),
    });
    hidden.into_iter().chain(elsewhere).collect()
}

#[component]
fn Ranking(ranked: Arc<Ranked>) -> impl IntoView {
    let worths = expect_context::<Worths>();
    let scores = || ranked.rows.iter().map(|candidate| candidate.score);
    let (best, worst) = (scores().fold(f32::MIN, f32::max), scores().fold(f32::MAX, f32::min));
    let summaries = ranked.marks.iter().map(|mark| {
        let top = &ranked.rows[..ranked.rows.len().min(20)];
        let found = top.iter().filter(|candidate| mark.links.contains(candidate.pair)).count();
        let (start, badge) =
            (format!("{found} of the top {} are marked ", top.len()), mark.badge.clone());
        view! { <p role="status">{start} <span class="badge found">{badge}</span></p> }
    });
    let summaries = summaries.collect_view();
    let (rows, focus) = (ranked.rows.clone(), ranked.query.focus);
    let row = move |&Candidate { pair, rank, score }: &Candidate| {
        let Scored { loaded, predicted, .. } = &*ranked.scored;
        let Loaded { dataset, links, .. } = &**loaded;
        let share = if best > worst { (score - worst) / (best - worst) } else { 1.0 };
        let reason =
            loaded.reasons().of(dataset, links, pair, &predicted.drivers).into_iter().next();
        let reason = reason
            .filter(|_| !predicted.drivers.is_empty())
            .map(|first| first.sentence.text(dataset));
        let kin = loaded.reasons().known_kin(dataset, links, pair).map(|kin| {
            view! { <span class="badge" title=kin.sentence.text(dataset)>{format!("{} known", kin.relation)}</span> }
        });
        let marks = ranked.marks.iter().filter(|mark| mark.links.contains(pair));
        let marks = marks
            .map(|mark| view! { <span class="badge found">{mark.badge.clone()}</span> })
            .collect_view();
        let (place, degree) =
            (ranking::place(&predicted.scores, links, pair), links.microbes_of(pair.disease).len());
        let rate = move || Some(percent(worths.slot.done()?.at(place, degree)?.rate));
        let loaded = loaded.clone();
        view! {
            <tr>
                <td class="number quiet">{rank}</td>
                <th scope="row"><PairLink loaded pair focus /> " " {kin} {marks} <small>{reason}</small></th>
                <td class="number">{move || rate().unwrap_or("–".into())}</td>
                <td class="score">
                    <span class="bar" style:--share=share.to_string()></span>
                    <span class="value">{format!("{score:.3}")}</span>
                </td>
            </tr>
        }
        .into_any()
    };
    view! {
        {summaries}
        <Paged rows row empty="There is no candidate of this kind.">
            <th class="number rank">"Rank"</th>
            <th>"Candidate"</th>
            <th class="number">"Hit rate"</th>
            <th class="score">"Score"</th>
        </Paged>
        <small>
            "Hit rate: in cross-validation on this data, the share of candidates at such ranks that were hidden known links. "
            "It is not the chance that a study will confirm one."
        </small>
    }
}
