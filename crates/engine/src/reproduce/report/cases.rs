//! The case studies: rankings, checked against the hidden links and other sources.

use commensal_data::{Dataset, Links, Pair};

use super::{NOTHING, departures_of, failure, list_departures};
use crate::ranking::{self, Candidate, Focus, Query};
use crate::report::html::Align::{Number, Text};
use crate::report::html::{Document, Html};
use crate::report::name;
use crate::reproduce::Reproduction;
use crate::reproduce::section::{PlannedCase, Section};
use crate::reproduce::unit::Outcome;

struct Checker<'a> {
    run: &'a Reproduction<'a>,
    dataset: &'a Dataset,
    links: Links,
    /// The pairs of MDAID's nodes that each other source lists.
    sources: Vec<(&'a str, Links)>,
}

pub fn write(
    document: &mut Document,
    run: &Reproduction,
    section: &Section,
    cases: &[PlannedCase],
) {
    let dataset = &*run.inputs.benchmark;
    let listed = run.inputs.others.iter();
    let sources = listed.map(|(name, other)| (name.as_str(), dataset.links_listed_in(other)));
    let checker = Checker { run, dataset, links: dataset.links(), sources: sources.collect() };
    checker.summary(document, cases);
    cases.iter().for_each(|case| checker.ranking(document, case));
    let first = section.units.iter().take(1);
    list_departures(document, section, first.flat_map(|unit| departures_of(&unit.model, "")));
}

impl Checker<'_> {
    fn title(&self, PlannedCase { case, disease, .. }: &PlannedCase) -> String {
        let subject = disease.map_or("all diseases", |disease| &self.dataset[disease].name);
        let basis = if case.hidden { "with its links removed" } else { "from all links" };
        format!("The top {} for {subject}, {basis}", case.top)
    }

    /// By the scores of the case's key at that place, if they have been computed.
    fn candidates(&self, planned: &PlannedCase, place: usize) -> Option<Vec<Candidate>> {
        let Ok(Outcome::Scored(scores)) = self.run.outcomes.get(&planned.keys[place])? else {
            return None;
        };
        let is_known = |pair: &Pair| !planned.case.hidden || Some(pair.disease) != planned.disease;
        let known = self.links.with_pairs(self.links.pairs().filter(is_known));
        let query =
            Query::new(planned.disease.map_or(Focus::Overall, Focus::Disease), planned.case.top);
        Some(ranking::candidates(scores, self.dataset, &known, &query))
    }

    fn listing(&self, pair: Pair) -> impl Iterator<Item = &str> {
        self.sources.iter().filter(move |source| source.1.contains(pair)).map(|source| source.0)
    }

    fn summary(&self, document: &mut Document, cases: &[PlannedCase]) {
        let count = |planned: &PlannedCase, place| {
            let Some(ranked) = self.candidates(planned, place) else { return NOTHING.into() };
            let pairs = ranked.iter().map(|candidate| candidate.pair);
            let hidden = pairs.clone().filter(|&pair| self.links.contains(pair)).count();
            let listed = pairs.filter(|&pair| self.listing(pair).next().is_some()).count();
            let lines = [
                planned.case.hidden.then(|| format!("{hidden} removed links")),
                (!self.sources.is_empty()).then(|| format!("{listed} in other sources")),
            ];
            if lines.iter().all(Option::is_none) {
                return "not checked".into();
            }
            lines.into_iter().flatten().map(|line| Html::from(line).within("div")).collect()
        };
        let row = |planned: &PlannedCase| {
            let failures = planned.keys.iter().find_map(|&key| failure(self.run, key));
            let confirmed =
                planned.case.confirmed.map(|count| format!("{count} in the literature"));
            let heading = [
                Html::from(self.title(planned)).with_small_print(failures),
                confirmed.as_deref().unwrap_or(NOTHING).into(),
            ];
            heading.into_iter().chain((0..3).map(|place| count(planned, place))).collect()
        };
        let names: Vec<_> = self.sources.iter().map(|source| source.0).collect();
        let sources = match names.is_empty() {
            true => "No other source was given; name some with --check-against.".into(),
            false => format!(
                "The other sources are {}. MDAID was merged from HMDAD, Disbiome and Peryton, so \
                those are not independent of it.",
                names.join(", ")
            ),
        };
        let caption = format!(
            "How many candidates are confirmed. From all links nothing is held out, so the two \
            protocols are the same. {sources}"
        );
        let columns = [
            ("Case", Text),
            ("Paper", Number),
            ("As published", Number),
            ("Leak-free", Number),
            ("Counting links", Number),
        ];
        document.table(&caption, &columns, cases.iter().map(row));
    }

    fn ranking(&self, document: &mut Document, planned: &PlannedCase) {
        let (Some(published), Some(leak_free)) =
            (self.candidates(planned, 0), self.candidates(planned, 1))
        else {
            return;
        };
        let cells = |&Candidate { pair, rank, .. }: &Candidate| {
            let disease = planned.disease.is_none().then(|| &self.dataset[pair.disease].name);
            let with = disease.map(|disease| format!(" with {disease}")).unwrap_or_default();
            let removed = self.links.contains(pair).then_some("a removed link");
            let found: Vec<_> = removed.into_iter().chain(self.listing(pair)).collect();
            let candidate = name(&self.dataset[pair.microbe]).and(with);
            [rank.to_string().into(), candidate, found.join(", ").into()]
        };
        let columns = |heading| [("Rank", Number), (heading, Text), ("Confirmed by", Text)];
        if !planned.case.hidden {
            let rows = published.iter().map(|candidate| cells(candidate).into());
            return document.table(&(self.title(planned) + "."), &columns("Candidate"), rows);
        }
        let caption = format!(
            "{}. As published, the features still come from all links. Leak-free, diseases with the \
            same ontology term lose their links too.",
            self.title(planned)
        );
        let rows = published.iter().zip(&leak_free).map(|(a, b)| [cells(a), cells(b)].concat());
        document.table(&caption, &[columns("As published"), columns("Leak-free")].concat(), rows);
    }
}
