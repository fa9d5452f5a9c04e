//! One disease's ranking as a document for a paper's supplement.

mod command;
pub mod html;
mod methods;

use commensal_data::names::Rank;
use commensal_data::reports::{self, Reports};
use commensal_data::{Dataset, Disease, Links, Microbe};
use serde::{Deserialize, Serialize};

pub use self::command::{Origin, shell_word};
use self::html::Align::{Number, Text};
use self::html::{Document, Html};
use crate::evaluation::{Band, DEGREE_BANDS, Evaluation, Metric, Split, external};
use crate::methods::Model;
use crate::ranking::{self, Candidate, Focus};
use crate::reasons::{Part, Reasons, Sentence};
use crate::run::{Context, Job, Seed};
use crate::tables::Ranking;
use crate::worth::{HitRates, Worth};
use crate::{Error, Result, VERSION, figure};

const METRICS: [Metric; 5] = [
    Metric::AveragePrecision,
    Metric::Auc,
    Metric::DiseaseAuc,
    Metric::RecallAt20,
    Metric::DegreeMatchedAuc,
];

/// Cross-validates the model that made a ranking, and writes both up as HTML.
#[derive(Clone, Serialize, Deserialize)]
pub struct Report {
    /// Its focus must be a disease.
    pub ranking: Ranking,
    pub model: Model,
    pub seed: Seed,
    /// As in [`Worth`].
    pub split: Split,
    pub origin: Origin,
}

impl Job for Report {
    type Output = String;

    async fn run(&self, context: &Context) -> Result<String> {
        let Ranking { dataset, query, .. } = &self.ranking;
        let Focus::Disease(id) = query.focus else {
            return Err(Error::Refused("a report is about one disease".into()));
        };
        let (model, seed, split) = (self.model.clone(), self.seed, self.split);
        let measured =
            Worth { dataset: dataset.clone(), model, seed, split }.evaluate(context).await;
        let evaluation = match measured {
            Ok(evaluation) => Ok(evaluation),
            // Data that is too small to cross-validate still has a ranking.
            Err(Error::Refused(cause)) => Err(cause),
            Err(error) => return Err(error),
        };

        let (disease, links) = (&dataset[id], dataset.links());
        let known = links.microbes_of(id).len();
        let mut document = Document::new(&format!("Candidate microbes for {}", disease.name));
        document.add("p", introduction(disease, known, dataset.microbes.len()));
        document.add("h2", "Ranking");
        self.candidates(&mut document, &links, evaluation.as_ref().ok().map(HitRates::new));
        document.add("h2", "Measured quality");
        match &evaluation {
            Ok(evaluation) => quality(&mut document, evaluation, known),
            Err(cause) => document.add("p", format!("It could not be measured: {cause}.")),
        }
        let paragraph = methods::paragraph(self, evaluation.as_ref().ok());
        document.add("h2", "Methods");
        document.add("p", &paragraph);
        document.add("h2", "To repeat this report");
        document.add("p", format!("With Commensal {VERSION} and the same files, run:"));
        // Only its id can name a disease that no file names.
        let term = disease.term.as_ref().filter(|_| disease.spellings.is_empty());
        document.add("pre", command::of(self, term.map_or(&disease.name, |term| &term.id)));
        document.add("small", format!("Data hash: {}", external::data_hash(dataset)));
        methods::references(&mut document, &paragraph);
        Ok(document.finish())
    }
}

impl Report {
    fn candidates(&self, document: &mut Document, links: &Links, rates: Option<HitRates>) {
        let Ranking { dataset, predicted, query, marks } = &self.ranking;
        let ranked = ranking::candidates(&predicted.scores, dataset, links, query);
        if ranked.is_empty() {
            return document.add("p", "There is no candidate of this kind.");
        }
        let (reasons, reports) = (Reasons::new(dataset, links), Reports::new(dataset));
        let row = |&Candidate { pair, rank, score }: &Candidate| {
            let microbe = &dataset[pair.microbe];
            let taxon = microbe.taxon.iter().map(|t| format!("{}, taxid {}", t.rank, t.id));
            let marked = marks.iter().filter(|(_, links)| links.contains(pair));
            let notes = taxon.chain(marked.map(|(heading, _)| heading.replace('_', " ")));
            let place = ranking::place(&predicted.scores, links, pair);
            let rate = rates
                .as_ref()
                .and_then(|rates| rates.at(place, links.microbes_of(pair.disease).len()));
            let why = reasons.of(dataset, links, pair, &predicted.drivers);
            let kin = reasons.known_kin(dataset, links, pair);
            let kin = kin.map(|kin| sentence(dataset, &kin.sentence).within("small"));
            vec![
                rank.to_string().into(),
                name(microbe)
                    .and(notes.map(|note| Html::from(note).within("small")).collect::<Html>()),
                format!("{score:.3}").into(),
                rate.map_or("–".into(), |found| format!("{:.1}%", 100.0 * found.rate)).into(),
                why.iter().map(|reason| sentence(dataset, &reason.sentence)).chain(kin).collect(),
                reports::directions(&reports.tallies_elsewhere(dataset, pair)).into(),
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
        document.table(&caption, &columns, ranked.iter().map(row));
        document.figure(figure::ranking::scores(dataset, &ranked));
    }
}

fn introduction(disease: &Disease, known: usize, microbes: usize) -> String {
    let id = disease.term.as_ref().map(|term| format!(" ({})", term.id)).unwrap_or_default();
    format!(
        "The data that the method saw links {known} of its {microbes} microbes to {}{id}. The \
        other {} are candidates: they are not in that data, but may have been reported elsewhere. \
        A score only ranks them. It is not a probability, nor a sign of cause.",
        disease.name,
        microbes - known,
    )
}

fn quality(document: &mut Document, evaluation: &Evaluation, known: usize) {
    document.add("p", format!("Over all diseases, {}", evaluation.verdict(0)));
    let rows = 0..evaluation.rows.len();
    let heading =
        |row: usize| format!("{} ({})", evaluation.rows[row].label, evaluation.standing(row));
    let headings: Vec<_> = rows.clone().map(heading).collect();
    let mut columns = vec![("Metric", Text)];
    columns.extend(headings.iter().map(|heading| (heading.as_str(), Number)));
    let line = |metric: Metric| {
        let value = |row| match (evaluation.mean(row, metric), evaluation.deviation(row, metric)) {
            (Some(mean), Some(deviation)) => format!("{mean:.3} ± {deviation:.3}"),
            (Some(mean), None) => format!("{mean:.3}"),
            (None, _) => "–".into(),
        };
        let title = Html::from(metric.title()).and(Html::from(metric.help()).within("small"));
        std::iter::once(title).chain(rows.clone().map(value).map(Html::from)).collect()
    };
    let caption = format!(
        "Mean ± standard deviation over {} folds. The baseline, degree, only counts links.",
        evaluation.folds.len()
    );
    document.table(&caption, &columns, METRICS.map(line));
    evaluation.notes.iter().for_each(|note| document.add("small", note));
    let alike =
        figure::evaluation::hit_rate_among(evaluation, Some(Band::find(&DEGREE_BANDS, known)));
    if let Some(figure) = alike.or_else(|| figure::evaluation::hit_rate(evaluation)) {
        document.figure(figure);
    }
}

pub(crate) fn name(microbe: &Microbe) -> Html {
    let rank = microbe.taxon.as_ref().map(|taxon| taxon.rank);
    let is_latin = rank.is_some_and(|rank| rank >= Rank::Genus && rank != Rank::Other);
    Html::from(&microbe.name).within(if is_latin { "i" } else { "span" })
}

fn sentence(dataset: &Dataset, sentence: &Sentence) -> Html {
    let part = |part: &Part| match part {
        Part::Text(text) => text.into(),
        Part::Microbe(microbe) => name(&dataset[*microbe]),
        Part::Disease(disease) => Html::from(&dataset[*disease].name),
    };
    sentence.parts().iter().map(part).collect::<Html>().and(". ")
}
