//! A ranking's files. They hold exact scores, even while the page shows a preview.

use std::sync::Arc;

use commensal_data::SourceFile;
use commensal_data::import::Input;
use commensal_engine::Result;
use commensal_engine::ranking::Focus;
use commensal_engine::report::{Origin, Report};
use commensal_engine::run::Event;
use commensal_engine::tables::{Content, Ranking, Tabulate};
use leptos::prelude::*;

use super::candidates::Ranked;
use crate::components::{Menu, formats};
use crate::state::{Downloads, Loaded, Prediction, Session, Worths, written};

/// How many candidates a report lists.
const REPORTED: usize = 20;

pub(super) fn menu(ranked: Arc<Ranked>) -> AnyView {
    let (prediction, worths) = (expect_context::<Prediction>(), expect_context::<Worths>());
    let (session, downloads) = (expect_context::<Session>(), expect_context::<Downloads>());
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
            downloads.start(file, async move |listener| {
                let exact = exact(&ranked, prediction, listener).await?;
                let content = match is_matrix {
                    true => Content::Scores(exact.dataset, exact.predicted),
                    false => Content::Candidates(exact, rates),
                };
                written(&Tabulate { content, format }, listener).await
            });
        })
    };
    let candidates = formats("", &format!("{name} candidates"), table(false));
    let scores = formats("Every score", "scores", table(true));
    let save_report = move |_| {
        let (ranked, Some(loaded)) = (ranked.get_value(), session.loaded.get()) else { return };
        let (worth, origin) = (worths.job(&loaded, &ranked.scored), origin(&loaded, session));
        let measured = loaded.measured(&worth);
        downloads.start(format!("{name} report.html"), async move |listener| {
            let mut ranking = exact(&ranked, prediction, listener).await?;
            ranking.query.top = REPORTED;
            written(&Report { ranking, worth, measured, origin }, listener).await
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
    Ok(ranked.job(prediction.exact(&ranked.scored, listener).await?))
}

fn origin(Loaded { sources, .. }: &Loaded, session: Session) -> Origin {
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
