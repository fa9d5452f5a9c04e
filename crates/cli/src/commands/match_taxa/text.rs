//! The results for reading.

use commensal_engine::matching::tables::rounded;
use commensal_engine::matching::{Match, Matches};

use crate::output;

const MOST_DISEASES: usize = 20;

pub fn of(Match { dataset, list, disease }: &Match, matches: &Matches) -> String {
    let taxa = matches.taxa.iter().map(|taxon| {
        let count = |count: usize| if count > 0 { count.to_string() } else { String::new() };
        [
            taxon.microbe.name.clone(),
            taxon.finding_text(),
            <&str>::from(taxon.status).into(),
            count(taxon.studies.all),
            count(taxon.studies.raised),
            count(taxon.studies.lowered),
        ]
    });
    let diseases = matches.diseases.iter().take(MOST_DISEASES).map(|test| {
        [
            dataset[test.disease].name.clone(),
            format!("{} of {}", test.shared, test.known),
            format!("{:.1}", test.expected),
            rounded(test.p),
            rounded(test.fdr),
            test.agreement(),
        ]
    });
    let suggestions = matches.suggestions.iter().map(|suggestion| {
        let tested = if suggestion.was_tested { "tested, no hit" } else { "" };
        [dataset[suggestion.microbe].name.clone(), suggestion.through_text(dataset), tested.into()]
    });
    let chosen = if disease.is_some() { "" } else { ", which they resemble most" };
    [
        line(&format!("Read as {}.", list.read_as)),
        line(&matches.summary),
        "\n".into(),
        line(&format!("Your taxa in {}{chosen}", dataset[matches.disease].name)),
        table(["taxon", "your result", "status", "studies", "raised", "lowered"], taxa),
        "\nDiseases that the list resembles\n".into(),
        line(&matches.background.text),
        table(["disease", "shared", "expected", "p", "FDR", "same direction"], diseases),
        "\nOther taxa that it suggests\n".into(),
        table(["taxon", "reported with yours in", ""], suggestions),
    ]
    .concat()
}

fn line(text: &str) -> String {
    output::plain(text) + "\n"
}

fn table<const N: usize>(header: [&str; N], rows: impl Iterator<Item = [String; N]>) -> String {
    output::indented([header.map(String::from)].into_iter().chain(rows))
}
