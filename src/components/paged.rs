//! A long table, shown a little at a time.

use leptos::prelude::*;

use super::count;

const FIRST: usize = 20;
const MORE: usize = 100;

/// The children are the header cells.
#[component]
pub fn Paged<T: Send + Sync + 'static>(
    rows: Vec<T>,
    row: impl Fn(&T) -> AnyView + Clone + Send + Sync + 'static,
    /// Shown in place of a table with no rows.
    empty: &'static str,
    children: Children,
) -> impl IntoView {
    let all = rows.len();
    let rows = StoredValue::new(rows);
    let row = Callback::new(move |index: usize| row(&rows.read_value()[index]));
    table(all, row, empty, children())
}

/// Not generic, which keeps the download small.
fn table(all: usize, row: Callback<usize, AnyView>, empty: &'static str, head: AnyView) -> AnyView {
    if all == 0 {
        return view! { <p class="empty">{empty}</p> }.into_any();
    }
    let shown = RwSignal::new(FIRST.min(all));
    view! {
        <table>
            <thead>
                <tr>{head}</tr>
            </thead>
            <tbody>
                <For each=move || 0..shown.get() key=|&index| index children=move |index| row.run(index) />
            </tbody>
        </table>
        <div class="toolbar more" hidden=move || shown.get() == all>
            <span class="quiet grow">{move || count(shown.get())} " of " {count(all)}</span>
            <button on:click=move |_| shown.set((shown.get() + MORE).min(all))>"Show more"</button>
        </div>
    }
    .into_any()
}
