//! A ranking's files. They hold exact scores, even while the page shows a preview.

use std::sync::Arc;

use commensal_data::SourceFile;
use commensal_data::import::Input;
use commensal_engine::Result;
use commensal_engine::evaluation::Split;
use commensal_engine::ranking::Focus;
use commensal_engine::report::{Origin, Report};
use commensal_engine::run::Event;
use commensal_engine::tables::{Content, Ranking};
use gloo_file::Blob;
use leptos::prelude::*;

use super::candidates::Ranked;
use crate::components::{Menu, Saving, formats, written};
use crate::state::{Prediction, Session, Sources, Worths};
use crate::workers;

/// How many candidates a report lists.
const REPORTED: usize = 20;

pub(super) fn menu(ranked: Arc<Ranked>, saving: Saving) -> AnyView {
    let (prediction, worths) = (expect_context::<Prediction>(), expect_context::<Worths>());
    let session = expect_context::<Session>();
    let (dataset, focus) = (&ranked.scored.loaded.dataset, ranked.query.focus);
    let name = match focus {
        Focus::Disease(disease) => dataset[disease].name.clone(),
        Focus::Microbe(microbe) => dataset[microbe].name.clone(),
        Focus::Overall => "top".into(),
    };
    let ranked = StoredValue::new(ranked);
    let table = |is_matrix| {
        Callback::new(move |(file, format)| {
            let (ranked, rates) = (ranked.get_value(), untrack(|| worths.slot.done()));
            saving.start(file, async move |listener| {
                let exact = exact(&ranked, prediction, listener).await?;
                let content = match is_matrix {
                    true => Content::Scores(exact.dataset, exact.predicted),
                    false => Content::Candidates(exact, rates),
                };
                written(content, format, listener).await
            });
        })
    };
    let candidates = formats("", &format!("{name} candidates"), table(false));
    let scores = formats("Every score", "scores", table(true));
    let save_report = move |_| {
        let (ranked, seed, origin) = (ranked.get_value(), prediction.seed.get(), origin(session));
        saving.start(format!("{name} report.html"), async move |listener| {
            let mut ranking = exact(&ranked, prediction, listener).await?;
            ranking.query.top = REPORTED;
            let split = if ranked.scored.new.is_some() { Split::Diseases } else { Split::Links };
            let job = Report { ranking, model: ranked.scored.model.clone(), seed, split, origin };
            Ok(Blob::new_with_options(&*workers::run(&job, listener).await?, Some("text/html")))
        });
    };
    let report = matches!(focus, Focus::Disease(_))
        .then(|| view! { <button on:click=save_report>"Report (HTML)"</button> });
    view! { <Menu label="Download">{candidates} {scores} <div class="group">{report}</div></Menu> }
        .into_any()
}

async fn exact(
    ranked: &Ranked,
    prediction: Prediction,
    listener: &dyn Fn(Event),
) -> Result<Ranking> {
    Ok(Ranking {
        dataset: ranked.scored.loaded.dataset.clone(),
        predicted: prediction.exact(&ranked.scored, listener).await?,
        query: ranked.query,
        marks: ranked.marks.iter().map(|mark| (mark.heading.into(), mark.links.clone())).collect(),
    })
}

fn origin(session: Session) -> Origin {
    let (loaded, none) = (session.loaded.get(), Sources::default());
    let sources = loaded.as_ref().map_or(&none, |loaded| &loaded.sources);
    let named = |input: &Input| Input {
        file: SourceFile::new(&input.file.name, Vec::new()),
        similarity_of: input.similarity_of,
        answers: input.answers.clone(),
    };
    Origin::Files {
        example: sources.example,
        inputs: sources.inputs.iter().map(named).collect(),
        options: sources.options.clone(),
        check_against: session.other.get().map(|other| other.sources.title()),
    }
}
