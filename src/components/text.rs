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

/// A share, to about two figures.
pub fn percent(share: f64) -> String {
    let decimals = if share >= 0.095 {
        0
    } else if share >= 0.000_95 {
        1
    } else {
        2
    };
    format!("{:.decimals$}%", 100.0 * share)
}

/// A link to another site, which learns nothing of this page.
#[component]
pub fn Outside(href: String, children: Children) -> impl IntoView {
    view! { <a href=href target="_blank" rel="noopener noreferrer">{children()}</a> }
}
