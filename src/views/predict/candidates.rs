//! The ranking.

use std::sync::Arc;

use commensal_data::DiseaseId;
use commensal_data::export::Format;
use commensal_engine::ranking::{self, Candidate, Focus};
use leptos::prelude::*;

use crate::components::{DownloadTable, MicrobeName, Paged, Pending, count, save};
use crate::state::{Loaded, Prediction, Scored};

#[component]
pub fn Candidates(disease: Memo<DiseaseId>) -> impl IntoView {
    let prediction = expect_context::<Prediction>();
    let ranking = move || {
        prediction.slot.done().map(|scored| view! { <Ranking scored disease=disease.get() /> })
    };
    view! {
        <section class="card" aria-label="Candidates">
            {ranking}
            <Pending job=prediction.slot retry=move || prediction.run() />
        </section>
    }
}

#[component]
fn Ranking(scored: Arc<Scored>, disease: DiseaseId) -> impl IntoView {
    let Loaded { dataset, links, .. } = &*scored.loaded;
    let ranked = ranking::candidates(&scored.scores, links, Focus::Disease(disease), usize::MAX);
    let [best, worst] = [ranked.first(), ranked.last()].map(|end| end.map_or(0.0, |c| c.score));
    let loaded = scored.loaded.clone();
    let row = move |&Candidate { pair, rank, score }: &Candidate| {
        let share = if best > worst { (score - worst) / (best - worst) } else { 1.0 };
        view! {
            <tr>
                <td class="number quiet">{rank}</td>
                <th scope="row">
                    <MicrobeName microbe=loaded.dataset[pair.microbe].clone() />
                </th>
                <td class="number wide-only">{count(loaded.links.diseases_of(pair.microbe).len())}</td>
                <td class="score">
                    <span class="bar" style:--share=share.to_string()></span>
                    {format!("{score:.3}")}
                </td>
            </tr>
        }
        .into_any()
    };
    let (all, names) = (ranked.clone(), dataset.clone());
    let (whole, scores) = (dataset.clone(), scored.scores.clone());
    let save_matrix = move |_| save("scores.tsv", &ranking::matrix(&whole, &scores, Format::Tsv));
    view! {
        <div class="heading">
            <div>
                <h2>"Candidates"</h2>
                <p class="quiet">
                    "Links that are not in the loaded data. A score only ranks them: it is not a probability, nor a sign of cause."
                </p>
            </div>
            <DownloadTable
                label="Download"
                name=format!("{} candidates", dataset[disease].name)
                table=move |format| ranking::table(&names, &all, &[], format)
            >
                <button on:click=save_matrix>"Every score (TSV)"</button>
            </DownloadTable>
        </div>
        <Paged rows=ranked row empty="Every microbe is already linked to this disease.">
            <th class="number rank">"Rank"</th>
            <th>"Microbe"</th>
            <th class="number wide-only">"Other diseases"</th>
            <th class="score">"Score"</th>
        </Paged>
    }
}
