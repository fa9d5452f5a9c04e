//! The results as tables, and their numbers as people read them.

use commensal_data::export::{self, Cell, Format};
use commensal_data::{Dataset, Microbe};

use super::{Matched, Matches, Resemblance, Suggestion};

/// Three significant digits, or two with an exponent.
pub fn rounded(value: f64) -> String {
    // 0.9996 is 1.00, and not 1.000.
    const CARRY: f64 = 1.0005;
    match value.abs() {
        0.0 => "0".into(),
        size @ 0.001..1e6 => {
            format!("{value:.*}", (2.0 - (size * CARRY).log10().floor()).max(0.0) as usize)
        }
        _ => format!("{value:.1e}"),
    }
}

impl Matched {
    /// Like `lowered (-0.204)`.
    pub fn finding_text(&self) -> String {
        let direction = self.finding.direction.map(|d| d.to_string()).unwrap_or_default();
        match self.finding.effect {
            Some(effect) => format!("{direction} ({})", rounded(effect)),
            None => direction,
        }
    }
}

impl Resemblance {
    /// Like `9 of 11`; empty where no directions can be compared.
    pub fn agreement(&self) -> String {
        match self.agree + self.disagree {
            0 => String::new(),
            compared => format!("{} of {compared}", self.agree),
        }
    }
}

impl Suggestion {
    pub fn through_text(&self, dataset: &Dataset) -> String {
        self.through.iter().map(|&d| dataset[d].name.as_str()).collect::<Vec<_>>().join("; ")
    }
}

fn taxid(microbe: &Microbe) -> Cell<'_> {
    microbe.taxon.as_ref().map(|taxon| taxon.id as usize).into()
}

pub fn taxa(matches: &Matches, dataset: &Dataset, format: Format) -> Vec<u8> {
    let header = "input name taxid direction effect disease status studies raised lowered";
    let rows = matches.taxa.iter().map(|taxon| {
        [
            Cell::from(&taxon.input),
            Cell::from(&taxon.microbe.name),
            taxid(&taxon.microbe),
            taxon.finding.direction.map(|direction| direction.to_string()).into(),
            taxon.finding.effect.map(|effect| effect as f32).into(),
            Cell::from(&dataset[matches.disease].name),
            <&str>::from(taxon.status).into(),
            taxon.studies.all.into(),
            taxon.studies.raised.into(),
            taxon.studies.lowered.into(),
        ]
    });
    export::table(format, header.split(' '), rows)
}

pub fn diseases(matches: &Matches, dataset: &Dataset, format: Format) -> Vec<u8> {
    let header = "disease shared known hits background expected p fdr agree disagree";
    let rows = matches.diseases.iter().map(|test| {
        [
            Cell::from(&dataset[test.disease].name),
            test.shared.into(),
            test.known.into(),
            matches.background.hits.into(),
            matches.background.taxa.into(),
            (test.expected as f32).into(),
            // These can be too small for single precision.
            format!("{:e}", test.p).into(),
            format!("{:e}", test.fdr).into(),
            test.agree.into(),
            test.disagree.into(),
        ]
    });
    export::table(format, header.split(' '), rows)
}

pub fn suggestions(matches: &Matches, dataset: &Dataset, format: Format) -> Vec<u8> {
    let rows = matches.suggestions.iter().map(|suggestion| {
        let microbe = &dataset[suggestion.microbe];
        [
            Cell::from(&microbe.name),
            taxid(microbe),
            (suggestion.score as f32).into(),
            suggestion.through_text(dataset).into(),
            Cell::from(if suggestion.was_tested { "yes" } else { "no" }),
        ]
    });
    export::table(format, ["microbe", "taxid", "score", "through", "tested"], rows)
}
