//! Bringing another program's scores to the leaderboard.

use std::sync::Arc;

use commensal_engine::evaluation::external::ExportFolds;
use gloo_file::Blob;
use leptos::prelude::*;

use crate::components::{FileButton, Heading};
use crate::state::{Downloads, Evaluations, Loaded};
use crate::workers;

#[component]
pub fn OwnMethod(loaded: Arc<Loaded>) -> impl IntoView {
    let (evaluations, downloads) = (expect_context::<Evaluations>(), expect_context::<Downloads>());
    let export = move |_| {
        let job = ExportFolds { dataset: loaded.dataset.clone(), plan: evaluations.plan.get() };
        downloads.start("folds.zip".into(), async move |listener| {
            let archive = workers::run(&job, listener).await?;
            Ok(Blob::new_with_options(&archive.bytes[..], Some("application/zip")))
        });
    };
    let about = "Download the folds, score each with your program, and drop the score matrices \
        here with the file stamp.tsv. They join the leaderboard, marked as external.";
    view! {
        <section class="card" aria-label="Your own method">
            <Heading title="Your own method" about>
                <button on:click=export>"Download the folds"</button>
                <FileButton label="Open scores" multiple=true open=move |files| evaluations.open_scores(files) />
            </Heading>
        </section>
    }
}
