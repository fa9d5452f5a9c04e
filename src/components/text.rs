//! Names and numbers, written the same way everywhere.

use commensal_data::Microbe;
use commensal_data::names::Rank;
use leptos::prelude::*;

/// With thousands separated.
pub fn count(number: usize) -> String {
    js_sys::Number::from(number as f64).to_locale_string("en").into()
}

/// Genera and what lies below them are in italics.
#[component]
pub fn MicrobeName(microbe: Microbe) -> impl IntoView {
    let rank = microbe.taxon.map(|taxon| taxon.rank).filter(|&rank| rank != Rank::Other);
    view! {
        <span class:latin=rank.is_some_and(|rank| rank >= Rank::Genus)>{microbe.name}</span>
        " "
        {rank.map(|rank| view! { <span class="taxon-rank">{rank.to_string()}</span> })}
    }
}
