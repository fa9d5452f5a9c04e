//! The report: each experiment beside what the paper says of it.

mod cases;
mod table;

use super::section::{Content, Section};
use super::{Experiment, Reproduction, departures};
use crate::Digest;
use crate::methods::Model;
use crate::report::how_to_repeat;
use crate::report::html::Align::{Number, Text};
use crate::report::html::{Document, Html};

const NOTHING: &str = "–";

pub(super) fn write(run: &Reproduction, command: &str) -> String {
    let (paper, mdaid) = (run.paper, &run.inputs.benchmark);
    let mut document = Document::new(&format!("Reproducing {}", paper.title));
    let introduction = format!(
        "The experiments of {}, on MDAID: {} microbes, {} diseases and {} links, with DS.csv and \
        literal names. As published, a method's features are made from all links, including those \
        that it is then tested on. Leak-free, the held-out links are removed first; only those \
        figures say how well a method predicts. A dash stands where we do not know the paper's \
        figure: we have only those in its running text. Nothing was tuned to approach them.",
        paper.citation,
        mdaid.microbes.len(),
        mdaid.diseases.len(),
        mdaid.links().len(),
    );
    for caveat in caveats(run) {
        document.add("p", Html::from(caveat).within("strong"));
    }
    document.add("p", introduction);
    contents(&mut document, run);
    for section in &run.sections {
        document.add("h2", section.experiment.title);
        document.add("p", section.experiment.claim);
        match &section.content {
            Content::Table(content) => table::write(&mut document, run, section, content),
            Content::Cases(planned) => cases::write(&mut document, run, section, planned),
            Content::Lacking(cause) => document.add("p", cannot(cause)),
        }
    }
    how_to_repeat(&mut document, command, mdaid);
    document.finish()
}

/// How this run falls short of the paper's experiments.
fn caveats(run: &Reproduction) -> Vec<String> {
    let is_run = |name| {
        let mut units = run.sections.iter().flat_map(|section| &section.units);
        units.any(|unit| unit.model.description().name == name)
    };
    let models = run.request.models.iter().filter(|model| is_run(model.description().name));
    let (quick, changed): (Vec<_>, Vec<_>) =
        models.filter(|model| !model.changed().is_empty()).partition(|model| model.is_quick());
    let mut caveats = Vec::new();
    for (models, caveat) in [
        (quick, "This is a trial run. Quick settings, far smaller than the papers', were used for"),
        (changed, "Settings were changed from the papers' for"),
    ] {
        let titles: Vec<_> = models.iter().map(|model| model.description().title).collect();
        if !titles.is_empty() {
            caveats.push(format!("{caveat} {}; those rows reproduce nothing.", titles.join(", ")));
        }
    }
    if let Some(first) = run.request.first_folds {
        caveats.push(format!("Each cross-validation stops after {first} of its folds."));
    }
    if run.pending(&run.sections).next().is_some() {
        caveats.push("The run has not finished. The command at the end resumes it.".into());
    }
    caveats
}

fn contents(document: &mut Document, run: &Reproduction) {
    let row = |experiment: &Experiment| {
        let section = run.sections.iter().find(|own| own.experiment.name == experiment.name);
        let state = match section {
            None => "not asked for",
            Some(Section { content: Content::Lacking(_), .. }) => "lacks its data",
            Some(section) if run.pending([section]).next().is_some() => "not finished",
            Some(section) if section.units.iter().any(|unit| failure(run, unit.key).is_some()) => {
                "partly failed"
            }
            Some(_) => "done",
        };
        [experiment.title, experiment.name, state].map(Html::from).into()
    };
    let columns = [("Experiment", Text), ("Name", Text), ("State", Number)];
    document.table("The paper's experiments.", &columns, run.paper.experiments.iter().map(row));
}

fn failure(run: &Reproduction, key: Digest) -> Option<String> {
    Some(cannot(&format!("{}.", run.outcomes.get(&key)?.as_ref().err()?)))
}

fn cannot(cause: &str) -> String {
    format!("It cannot be reproduced: {cause}")
}

/// The experiment's own, and then `more`.
fn list_departures(document: &mut Document, section: &Section, more: impl Iterator<Item = String>) {
    let own = section.experiment.departures.iter().map(Html::from);
    let items: Vec<_> = own.chain(more.map(Html::from)).map(|text| text.within("li")).collect();
    if !items.is_empty() {
        document.add("p", "Where we depart from the paper:");
        document.add("ul", items.into_iter().collect::<Html>());
    }
}

/// The method's own, and what a user changed apart from the settings that `label` shows.
fn departures_of(model: &Model, label: &str) -> impl Iterator<Item = String> {
    let unnamed: Vec<_> =
        model.assignments().filter(|one| !label.split(' ').any(|own| own == one)).collect();
    let kind = if model.is_quick() { "Quick" } else { "Changed" };
    let settings =
        (!unnamed.is_empty()).then(|| format!("{kind} settings: {}.", unnamed.join(", ")));
    departures::of(model).map(str::to_owned).chain(settings)
}
