//! All that is known of one pair: a candidate's reasons, or a link's studies.

use std::sync::Arc;

use commensal_data::reports::{Tally, url};
use commensal_data::{Evidence, Pair};
use commensal_engine::ranking::{self, Focus};
use commensal_engine::reasons::{Part, Sentence};
use commensal_engine::worth::HitRates;
use leptos::prelude::*;

use super::{MicrobeName, Outside, Paged, count, percent};
use crate::state::{Loaded, Prediction, Route, Scored, Worths};

/// Shows the pair that the fragment names, if there is one.
#[component]
pub fn PairCard(loaded: Arc<Loaded>) -> impl IntoView {
    let (route, prediction) = (expect_context::<Route>(), expect_context::<Prediction>());
    move || {
        let scored = prediction.scored(&loaded);
        let loaded = scored.as_ref().map_or(&loaded, |scored| &scored.loaded);
        let pair = route.pair(loaded)?;
        let (microbe, disease) = (&loaded.dataset[pair.microbe], &loaded.dataset[pair.disease]);
        let outside = [
            Some(("Search PubMed", url::pubmed_search(&loaded.dataset, pair))),
            microbe.taxon.as_ref().map(|taxon| ("NCBI Taxonomy", url::taxon(taxon))),
            disease.term.as_ref().map(|term| ("Disease Ontology", url::term(term))),
        ];
        let outside =
            outside.map(|link| link.map(|(words, href)| view! { <Outside href>{words}</Outside> }));
        let body = match &scored {
            _ if loaded.links.contains(pair) => studies(loaded.clone(), pair),
            Some(scored) => candidate(scored, pair, route),
            None => ().into_any(),
        };
        let (microbe, disease) = (microbe.clone(), disease.name.clone());
        Some(view! {
            <section class="card pair" aria-label="Selected pair">
                <div class="heading">
                    <h2><MicrobeName microbe /> " and " {disease}</h2>
                    <button class="plain" on:click=move |_| route.close_pair()>"Close"</button>
                </div>
                {body}
                <p class="toolbar">{outside}</p>
            </section>
        })
    }
}

fn candidate(scored: &Scored, pair: Pair, route: Route) -> AnyView {
    let Scored { loaded, predicted, .. } = scored;
    let Loaded { dataset, links, .. } = &**loaded;
    let place = ranking::place(&predicted.scores, links, pair);
    let reasons = loaded.reasons().of(dataset, links, pair, &predicted.drivers);
    let item = |sentence: &Sentence| view! { <li>{linked(sentence, loaded, pair, route)}</li> };
    let items = reasons.iter().map(|reason| item(&reason.sentence)).collect_view();
    let kin = loaded.reasons().known_kin(dataset, links, pair);
    let kin =
        kin.map(|kin| view! { <p class="notice">{linked(&kin.sentence, loaded, pair, route)}</p> });
    let (why, caveat) = match (predicted.drivers.is_empty(), reasons.is_empty()) {
        (true, _) => ("Context", "This method gives no reasons. These are facts of the data."),
        (false, true) => ("Why", "Nothing clearly raises its score."),
        (false, false) => ("Why", ""),
    };
    let rate = expect_context::<Worths>().slot.done();
    let rate = rate.and_then(|rates| rates.at(place, links.microbes_of(pair.disease).len()));
    let worth = rate.map(|rate| {
        let (band, found, chance) = (HitRates::band(place), percent(rate.rate), percent(rate.chance));
        format!(" In cross-validation, {found} of the candidates at ranks {band} were hidden links; by chance, {chance}.")
    });
    let elsewhere = loaded.reports().tallies_elsewhere(dataset, pair);
    let elsewhere = elsewhere.iter().any(Tally::has_direction).then(|| {
        view! { <h3>"In its other diseases"</h3> {tallies(&elsewhere)} }
    });
    view! {
        <p>"Not in the loaded data. Rank " {count(place)} " for this disease." {worth}</p>
        {kin}
        <h3>{why} <small>{caveat}</small></h3>
        <ul class="reasons">{items}</ul>
        {elsewhere}
    }
    .into_any()
}

/// Each name leads to the evidence that the sentence rests on.
fn linked(sentence: &Sentence, loaded: &Loaded, pair: Pair, route: Route) -> AnyView {
    let dataset = &loaded.dataset;
    let link = |pair, name: &str, is_italic: bool| {
        let name = name.to_owned();
        view! { <a class:latin=is_italic href=route.pair_href(loaded, pair)>{name}</a> }.into_any()
    };
    let part = |part: &Part| match *part {
        Part::Text(ref text) => text.clone().into_any(),
        Part::Microbe(microbe) => {
            link(Pair { microbe, ..pair }, &dataset[microbe].name, dataset[microbe].is_italic())
        }
        Part::Disease(disease) => link(Pair { disease, ..pair }, &dataset[disease].name, false),
    };
    sentence.parts().iter().map(part).collect_view().into_any()
}

fn studies(loaded: Arc<Loaded>, pair: Pair) -> AnyView {
    let rows: Vec<_> = loaded.reports().of(&loaded.dataset, pair).into_iter().copied().collect();
    let counts = tallies(&loaded.reports().tallies(&loaded.dataset, pair));
    let row = move |report: &Evidence| {
        let study = loaded.dataset.study(report);
        let name = study.publication.clone().unwrap_or_else(|| study.source.clone());
        let name = match url::publication(study) {
            Some(href) => view! { <Outside href>{name}</Outside> }.into_any(),
            None => name.into_any(),
        };
        let groups = study.cases.as_ref().zip(study.controls.as_ref());
        let facts = [
            study.year.map(|year| year.to_string()),
            study.body_site.clone(),
            groups.map(|(cases, controls)| format!("{cases} against {controls}")),
        ];
        let facts = facts.into_iter().flatten().collect::<Vec<_>>().join(" · ");
        let direction = report.direction.map(|direction| direction.to_string());
        view! {
            <tr>
                <th scope="row">{name} <small>{facts}</small></th>
                <td class=direction.clone()>{direction.clone().unwrap_or("not stated".into())}</td>
            </tr>
        }
        .into_any()
    };
    view! {
        <p>"A known link."</p>
        {counts}
        <Paged rows row empty="The data names no study.">
            <th>"Study"</th>
            <th>"Direction"</th>
        </Paged>
    }
    .into_any()
}

/// Studies by body site.
pub fn tallies(tallies: &[Tally]) -> AnyView {
    let line = |tally: &Tally| {
        let part = |(times, word): (usize, &'static str)| {
            (times > 0).then(|| view! { " " <span class=word>{format!("{times} {word}")}</span> })
        };
        let counts =
            [(tally.lowered, "lowered"), (tally.raised, "raised"), (tally.unstated, "reported")];
        view! { <li><span class="quiet">{tally.site.clone()}</span> {counts.map(part)}</li> }
    };
    view! { <ul class="tallies">{tallies.iter().map(line).collect_view()}</ul> }.into_any()
}

/// Names the sides of a pair that the focus leaves open, and opens it.
#[component]
pub fn PairLink(loaded: Arc<Loaded>, pair: Pair, focus: Focus) -> impl IntoView {
    let route = expect_context::<Route>();
    let (microbe, disease) =
        (loaded.dataset[pair.microbe].clone(), loaded.dataset[pair.disease].name.clone());
    let words = match focus {
        Focus::Disease(_) => view! { <MicrobeName microbe /> }.into_any(),
        Focus::Microbe(_) => disease.into_any(),
        Focus::Overall => view! { <MicrobeName microbe /> " · " {disease} }.into_any(),
    };
    let names = loaded.clone();
    let current = move || (route.pair(&names) == Some(pair)).then_some("true");
    view! { <a class="pair-link" href=move || route.pair_href(&loaded, pair) aria-current=current>{words}</a> }
}
