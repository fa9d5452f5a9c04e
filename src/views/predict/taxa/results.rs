//! What the data says about the user's taxa.

use std::sync::Arc;

use commensal_data::{Dataset, Microbe};
use commensal_engine::matching::Matches;
use commensal_engine::matching::tables::rounded;
use commensal_engine::tables::Content;
use leptos::prelude::*;

use crate::components::{FigureCard, Heading, MicrobeName, Paged, table_menu};
use crate::state::Route;

/// One of the three tables. They share their markup, which keeps the download small.
struct Card {
    title: &'static str,
    about: String,
    empty: &'static str,
    /// Each heading, with the class of its column.
    columns: &'static [(&'static str, &'static str)],
    rows: usize,
    heading: fn(&Matches, &Dataset, usize) -> AnyView,
    /// The rest of a row.
    cells: fn(&Matches, &Dataset, usize) -> Vec<String>,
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
        heading: |found, dataset, row| link(dataset[found.diseases[row].disease].name.clone()),
        cells: disease,
        file: "resembling-diseases",
        table: Content::ResemblingDiseases,
    });
    let taxa = show(Card {
        title: "What is known of your taxa",
        about: matches.summary.clone(),
        empty: "",
        columns: &[("Taxon", ""), ("Your result", "finding"), ("In this disease", "")],
        rows: matches.taxa.len(),
        heading: |found, _, row| name(&found.taxa[row].microbe, &found.taxa[row].input),
        cells: taxon,
        file: "my-taxa",
        table: Content::Taxa,
    });
    let suggestions = show(Card {
        title: "Other taxa that yours suggest",
        about: "Not among your hits, but reported in the same diseases.".into(),
        empty: "The loaded data suggests none.",
        columns: &[("Taxon", ""), ("Reported with yours in", "quiet"), ("In your table", "quiet")],
        rows: matches.suggestions.len(),
        heading: |found, dataset, row| name(&dataset[found.suggestions[row].microbe], ""),
        cells: suggestion,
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
    let Card { title, about, empty, columns, rows, heading, cells, file, table } = card;
    let download = table_menu("Download", file, table(dataset.clone(), matches.clone()));
    let rows: Vec<_> = (0..rows).map(|row| (row, cells(&matches, &dataset, row))).collect();
    // A plain list of names leaves some columns empty.
    let is_used = |&column: &usize| rows.iter().any(|(_, cells)| !cells[column - 1].is_empty());
    let used: Vec<_> = (1..columns.len()).filter(is_used).collect();
    let headings = [0].iter().chain(&used).map(|&column| columns[column]);
    let headings =
        headings.map(|(words, class)| view! { <th class=class>{words}</th> }).collect_view();
    let row = move |(row, cells): &(usize, Vec<String>)| {
        let cell = |&column: &usize| view! { <td class=columns[column].1>{cells[column - 1].clone()}</td> };
        let (heading, cells) =
            (heading(&matches, &dataset, *row), used.iter().map(cell).collect_view());
        view! { <tr><th scope="row">{heading}</th>{cells}</tr> }.into_any()
    };
    view! {
        <section class="card" aria-label=title>
            <Heading title about>{download}</Heading>
            <div class="scrolls"><Paged rows row empty>{headings}</Paged></div>
        </section>
    }
    .into_any()
}

fn name(microbe: &Microbe, written: &str) -> AnyView {
    view! { <span title=written.to_owned()><MicrobeName microbe=microbe.clone() /></span> }
        .into_any()
}

fn taxon(matches: &Matches, _: &Dataset, place: usize) -> Vec<String> {
    let taxon = &matches.taxa[place];
    let mut known = <&str>::from(taxon.status).to_owned();
    for (count, direction) in [(taxon.studies.lowered, "lowered"), (taxon.studies.raised, "raised")]
    {
        known.extend((count > 0).then(|| format!(", {count}\u{a0}{direction}")));
    }
    vec![taxon.finding_text(), known]
}

fn link(disease: String) -> AnyView {
    let (route, words) = (expect_context::<Route>(), disease.clone());
    view! { <a href=move || route.href(&[("disease", &disease)])>{words}</a> }.into_any()
}

fn disease(matches: &Matches, _: &Dataset, place: usize) -> Vec<String> {
    let test = &matches.diseases[place];
    vec![
        format!("{} of {}", test.shared, test.known),
        format!("{:.1}", test.expected),
        rounded(test.fdr),
        test.agreement(),
    ]
}

fn suggestion(matches: &Matches, dataset: &Dataset, place: usize) -> Vec<String> {
    let suggestion = &matches.suggestions[place];
    let tested = if suggestion.was_tested { "tested, no hit" } else { "" };
    vec![suggestion.through_text(dataset), tested.into()]
}
