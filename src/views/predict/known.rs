//! The links that the data already holds.

use std::cmp::Reverse;
use std::sync::Arc;

use commensal_data::Pair;
use commensal_data::reports::Tally;
use commensal_engine::ranking::Focus;
use commensal_engine::tables::Content;
use leptos::prelude::*;

use crate::components::{Heading, Paged, PairLink, table_menu, tallies};
use crate::state::Loaded;

#[component]
pub fn Known(loaded: Arc<Loaded>, focus: Focus) -> impl IntoView {
    let download =
        table_menu("Download", "known links", Content::Known(loaded.dataset.clone(), focus));
    let counted = |pair| (pair, loaded.reports().tallies(&loaded.dataset, pair));
    let mut rows: Vec<_> =
        loaded.links.pairs().filter(|&pair| focus.holds(pair)).map(counted).collect();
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
            <Heading title="Known links" about="In the loaded data, the most often reported first.">{download}</Heading>
            <Paged rows row empty="The loaded data has no such link.">
                <th>"Link"</th>
                <th class="tally">"Studies"</th>
            </Paged>
        </section>
    }
}
