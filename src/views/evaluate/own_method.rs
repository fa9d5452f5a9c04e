//! Bringing another program's scores to the leaderboard.

use std::sync::Arc;

use commensal_engine::evaluation::external::ExportFolds;
use leptos::prelude::*;

use crate::components::{FileButton, Pending, save};
use crate::state::{Evaluations, Loaded, Slot};
use crate::workers;

#[component]
pub fn OwnMethod(loaded: Arc<Loaded>) -> impl IntoView {
    let evaluations = expect_context::<Evaluations>();
    let job = Slot::<()>::new();
    let export = Callback::new(move |()| {
        let export =
            ExportFolds { dataset: loaded.dataset.clone(), plan: evaluations.plan.get_untracked() };
        job.start("Exporting the folds", async move |listener| {
            let archive = workers::run(&export, listener).await?;
            save(&archive.name, &archive.bytes);
            Ok(())
        });
    });
    view! {
        <section class="card" aria-label="Your own method">
            <div class="heading">
                <div>
                    <h2>"Your own method"</h2>
                    <p class="quiet">
                        "Download the folds, score each with your program, and drop the score matrices here "
                        "with the file stamp.tsv. They join the leaderboard, marked as external."
                    </p>
                </div>
                <button on:click=move |_| export.run(())>"Download the folds"</button>
                <FileButton label="Open scores" multiple=true open=move |files| evaluations.open_scores(files) />
            </div>
            <Pending job retry=export />
        </section>
    }
}
