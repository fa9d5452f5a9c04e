//! A figure that the engine drew.

use commensal_engine::figure::Figure;
use leptos::prelude::*;

use super::download::{Menu, save};

#[component]
pub fn FigureCard(
    /// Of its file, without an extension.
    #[prop(into)]
    name: String,
    figure: Figure,
) -> impl IntoView {
    let Figure { title, caption, svg } = figure;
    let file = svg.clone();
    view! {
        <figure class="card" aria-label=title.clone()>
            <div class="heading">
                <h2>{title.clone()}</h2>
                <Menu label="Download">
                    <button on:click=move |_| save(&format!("{name}.svg"), file.as_bytes())>"SVG"</button>
                </Menu>
            </div>
            // The engine escapes all text in it.
            <div class="drawing" inner_html=svg></div>
            <figcaption class="quiet">{caption}</figcaption>
        </figure>
    }
}
