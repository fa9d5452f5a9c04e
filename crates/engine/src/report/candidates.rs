//! A report's table and figure of candidates.

use commensal_data::{Dataset, Links, Microbe};

use super::html::Align::{Number, Text};
use super::html::{Document, Html};
use crate::figure;
use crate::ranking::{self, Candidate, Row, Table};
use crate::reasons::{Part, Sentence};
use crate::tables::Ranking;
use crate::worth::HitRates;

pub(super) fn write(
    document: &mut Document,
    Ranking { dataset, predicted, query, marks }: &Ranking,
    links: &Links,
    hit_rates: Option<&HitRates>,
) {
    let ranked = ranking::candidates(&predicted.scores, dataset, links, query);
    if ranked.is_empty() {
        return document.add("p", "There is no candidate of this kind.");
    }
    let cells = |Row { candidate, hit_rate, reasons, kin, elsewhere }| {
        let Candidate { pair, rank, score } = candidate;
        let microbe = &dataset[pair.microbe];
        let taxon = microbe.taxon.iter().map(|t| format!("{}, taxid {}", t.rank, t.id));
        let marked = marks.iter().filter(|(_, links)| links.contains(pair));
        let notes = taxon.chain(marked.map(|(heading, _)| heading.replace('_', " ")));
        let kin = kin.map(|kin| sentence(dataset, &kin.sentence).within("small"));
        vec![
            rank.to_string().into(),
            name(microbe).with_small_print(notes),
            format!("{score:.3}").into(),
            hit_rate.map_or("–".into(), |found| format!("{:.1}%", 100.0 * found.rate)).into(),
            reasons.iter().map(|reason| sentence(dataset, &reason.sentence)).chain(kin).collect(),
            elsewhere.into(),
        ]
    };
    let (why, meaning) = match predicted.drivers.is_empty() {
        true => (
            "Context",
            "Context is what the data says of a pair; this method does not tell what raised a score.",
        ),
        false => ("Reasons", "Reasons are what raised the score most, the strongest first."),
    };
    let caption = format!(
        "The top {} candidates. The hit rate is the share of candidates at such ranks that \
            were hidden known links in cross-validation, not the chance that a study will confirm \
            one. {meaning}",
        ranked.len()
    );
    let columns = [
        ("Rank", Number),
        ("Microbe", Text),
        ("Score", Number),
        ("Hit rate", Number),
        (why, Text),
        ("Studies of other diseases", Text),
    ];
    let table = Table { dataset, links, predicted, marks, hit_rates };
    document.table(&caption, &columns, table.rows(&ranked).map(cells));
    document.figure(figure::ranking::scores(dataset, &ranked));
}

pub(crate) fn name(microbe: &Microbe) -> Html {
    Html::from(&microbe.name).within(if microbe.is_italic() { "i" } else { "span" })
}

fn sentence(dataset: &Dataset, sentence: &Sentence) -> Html {
    let part = |part: &Part| match part {
        Part::Text(text) => text.into(),
        Part::Microbe(microbe) => name(&dataset[*microbe]),
        Part::Disease(disease) => Html::from(&dataset[*disease].name),
    };
    sentence.parts().iter().map(part).collect::<Html>().and(". ")
}
