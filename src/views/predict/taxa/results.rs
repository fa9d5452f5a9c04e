//! What the data says about the user's taxa.

use std::sync::Arc;

use commensal_data::{Dataset, Microbe};
use commensal_engine::matching::Matches;
use commensal_engine::matching::tables::rounded;
use commensal_engine::tables::Content;
use leptos::prelude::*;

use crate::components::{FigureCard, MicrobeName, Paged, table_menu};
use crate::state::Route;

/// One of the three tables. They share their markup, which keeps the download small.
struct Card {
    title: &'static str,
    about: String,
    empty: &'static str,
    /// Each heading, with the class of its column.
    columns: &'static [(&'static str, &'static str)],
    rows: usize,
    /// A row's heading, and its other cells.
    row: fn(&Matches, &Dataset, usize) -> (AnyView, Vec<String>),
    file: &'static str,
    table: fn(Arc<Dataset>, Arc<Matches>) -> Content,
}

pub fn results(dataset: Arc<Dataset>, matches: Arc<Matches>) -> AnyView {
    let show = |card| show(card, dataset.clone(), matches.clone());
    let diseases = show(Card {
        title: "Diseases that your taxa resemble",
        about: matches.background.text.clone(),
        empty: "No disease shares a taxon with your list.",
        columns: &[
            ("Disease", ""),
            ("Shared", "number"),
            ("Expected", "number"),
            ("FDR", "number"),
            ("Same direction", "number"),
        ],
        rows: matches.diseases.len(),
        row: disease,
        file: "resembling-diseases",
        table: Content::ResemblingDiseases,
    });
    let taxa = show(Card {
        title: "What is known of your taxa",
        about: matches.summary.clone(),
        empty: "",
        columns: &[("Taxon", ""), ("Your result", "finding"), ("In this disease", "")],
        rows: matches.taxa.len(),
        row: taxon,
        file: "my-taxa",
        table: Content::Taxa,
    });
    let suggestions = show(Card {
        title: "Other taxa that yours suggest",
        about: "Not among your hits, but reported in the same diseases.".into(),
        empty: "The loaded data suggests none.",
        columns: &[("Taxon", ""), ("Reported with yours in", "quiet"), ("In your table", "quiet")],
        rows: matches.suggestions.len(),
        row: suggestion,
        file: "suggested-taxa",
        table: Content::SuggestedTaxa,
    });
    view! {
        <div class="columns even">
            {taxa}
            <FigureCard name="my-taxa" figure=matches.figure.clone() />
            {diseases}
            {suggestions}
        </div>
    }
    .into_any()
}

fn show(card: Card, dataset: Arc<Dataset>, matches: Arc<Matches>) -> AnyView {
    let Card { title, about, empty, columns, rows, row, file, table } = card;
    let download = table_menu("Download", file, table(dataset.clone(), matches.clone()));
    let row = move |&place: &usize| {
        let (heading, cells) = row(&matches, &dataset, place);
        let cells = cells.into_iter().zip(&columns[1..]);
        let cells = cells.map(|(cell, column)| view! { <td class=column.1>{cell}</td> });
        view! { <tr><th scope="row">{heading}</th>{cells.collect_view()}</tr> }.into_any()
    };
    let headings = columns.iter().map(|&(words, class)| view! { <th class=class>{words}</th> });
    let rows: Vec<_> = (0..rows).collect();
    view! {
        <section class="card" aria-label=title>
            <div class="heading">
                <div>
                    <h2>{title}</h2>
                    <p class="quiet">{about}</p>
                </div>
                {download}
            </div>
            <div class="scrolls"><Paged rows row empty>{headings.collect_view()}</Paged></div>
        </section>
    }
    .into_any()
}

fn name(microbe: &Microbe, written: &str) -> AnyView {
    view! { <span title=written.to_owned()><MicrobeName microbe=microbe.clone() /></span> }
        .into_any()
}

fn taxon(matches: &Matches, _: &Dataset, place: usize) -> (AnyView, Vec<String>) {
    let taxon = &matches.taxa[place];
    let mut known = <&str>::from(taxon.status).to_owned();
    for (count, direction) in [(taxon.studies.lowered, "lowered"), (taxon.studies.raised, "raised")]
    {
        known.extend((count > 0).then(|| format!(", {count}\u{a0}{direction}")));
    }
    (name(&taxon.microbe, &taxon.input), vec![taxon.finding_text(), known])
}

fn disease(matches: &Matches, dataset: &Dataset, place: usize) -> (AnyView, Vec<String>) {
    let (route, test) = (expect_context::<Route>(), &matches.diseases[place]);
    let name = dataset[test.disease].name.clone();
    let cells = vec![
        format!("{} of {}", test.shared, test.known),
        format!("{:.1}", test.expected),
        rounded(test.fdr),
        test.agreement(),
    ];
    let chosen = name.clone();
    (view! { <a href=move || route.href(&[("disease", &chosen)])>{name}</a> }.into_any(), cells)
}

fn suggestion(matches: &Matches, dataset: &Dataset, place: usize) -> (AnyView, Vec<String>) {
    let suggestion = &matches.suggestions[place];
    let tested = if suggestion.was_tested { "tested, no hit" } else { "" };
    (name(&dataset[suggestion.microbe], ""), vec![suggestion.through_text(dataset), tested.into()])
}
