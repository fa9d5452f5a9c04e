//! The links that the data already holds.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Arc;

use commensal_data::{Direction, DiseaseId, MicrobeId};
use leptos::prelude::*;

use crate::components::{MicrobeName, Paged};
use crate::state::Loaded;

type Reports = Vec<Option<Direction>>;

#[component]
pub fn Known(loaded: Arc<Loaded>, disease: DiseaseId) -> impl IntoView {
    let mut reports = BTreeMap::<MicrobeId, Reports>::new();
    for evidence in loaded.dataset.evidence.iter().filter(|e| e.pair.disease == disease) {
        reports.entry(evidence.pair.microbe).or_default().push(evidence.direction);
    }
    let mut rows: Vec<_> = reports.into_iter().collect();
    rows.sort_by_key(|(_, reports)| Reverse(reports.len()));
    let row = move |(microbe, reports): &(MicrobeId, Reports)| {
        view! {
            <tr>
                <th scope="row">
                    <MicrobeName microbe=loaded.dataset[*microbe].clone() />
                </th>
                <td class="tally">{tally(reports)}</td>
            </tr>
        }
        .into_any()
    };
    view! {
        <section class="card" aria-label="Known links">
            <div class="heading">
                <div>
                    <h2>"Known links"</h2>
                    <p class="quiet">"In the loaded data, the most often reported first."</p>
                </div>
            </div>
            <Paged rows row empty="The loaded data links no microbe to this disease.">
                <th>"Microbe"</th>
                <th class="tally">"Reports"</th>
            </Paged>
        </section>
    }
}

fn tally(reports: &Reports) -> impl IntoView + use<> {
    let part = |direction: Option<Direction>| {
        let times = reports.iter().filter(|&&report| report == direction).count();
        let word = direction.map_or("reported".into(), |direction| direction.to_string());
        (times > 0).then(|| view! { <span class=word.clone()>{format!("{times} {word}")}</span> })
    };
    [Some(Direction::Lowered), Some(Direction::Raised), None].map(part)
}
