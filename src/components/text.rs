//! Headings, names and numbers, written the same way everywhere.

use commensal_data::Microbe;
use commensal_data::names::Rank;
use leptos::prelude::*;

/// With thousands separated.
pub fn count(number: usize) -> String {
    js_sys::Number::from(number as f64).to_locale_string("en").into()
}

/// With its rank.
#[component]
pub fn MicrobeName(microbe: Microbe) -> impl IntoView {
    let is_italic = microbe.is_italic();
    let rank = microbe.taxon.map(|taxon| taxon.rank).filter(|&rank| rank != Rank::Other);
    view! {
        <span class:latin=is_italic>{microbe.name}</span>
        " "
        {rank.map(|rank| view! { <span class="taxon-rank">{rank.to_string()}</span> })}
    }
}

/// A card's title and what it holds, beside its actions.
#[component]
pub fn Heading(
    title: &'static str,
    #[prop(into)] about: String,
    children: Children,
) -> impl IntoView {
    view! {
        <div class="heading">
            <div>
                <h2>{title}</h2>
                <p class="quiet">{about}</p>
            </div>
            {children()}
        </div>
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
