//! The links that the data already holds.

use std::cmp::Reverse;
use std::sync::Arc;

use commensal_data::Pair;
use commensal_data::reports::Tally;
use commensal_engine::ranking::Focus;
use leptos::prelude::*;

use crate::components::{MicrobeName, Paged, tallies};
use crate::state::{Loaded, Route};

#[component]
pub fn Known(loaded: Arc<Loaded>, focus: Focus) -> impl IntoView {
    let within = |pair: &Pair| match focus {
        Focus::Disease(disease) => pair.disease == disease,
        Focus::Microbe(microbe) => pair.microbe == microbe,
        Focus::Overall => true,
    };
    let counted = |pair| (pair, loaded.reports().tallies(&loaded.dataset, pair));
    let mut rows: Vec<_> = loaded.links.pairs().filter(within).map(counted).collect();
    rows.sort_by_key(|(_, sites)| Reverse(sites.iter().map(Tally::total).sum::<usize>()));
    let row = move |(pair, sites): &(Pair, Vec<Tally>)| {
        view! {
            <tr>
                <th scope="row"><PairLink loaded=loaded.clone() pair=*pair focus /></th>
                <td class="tally">{tallies(sites)}</td>
            </tr>
        }
        .into_any()
    };
    view! {
        <section class="card" aria-label="Known links">
            <div class="heading">
                <div>
                    <h2>"Known links"</h2>
                    <p class="quiet">"In the loaded data, the most often reported first."</p>
                </div>
            </div>
            <Paged rows row empty="The loaded data has no such link.">
                <th>"Link"</th>
                <th class="tally">"Studies"</th>
            </Paged>
        </section>
    }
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
