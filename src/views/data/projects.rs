//! The open project with its results, and the projects that this browser keeps.

use std::sync::Arc;

use commensal_engine::project::{EXTENSION, Finished};
use leptos::prelude::*;

use crate::state::{Downloads, Evaluations, Keeping, Loaded, Projects, Record, Route, public_name};

#[component]
pub fn ProjectCards(loaded: Arc<Loaded>) -> impl IntoView {
    let (projects, downloads) = (expect_context::<Projects>(), expect_context::<Downloads>());
    projects.refresh();
    let focus = window_event_listener(leptos::ev::focus, move |_| projects.refresh());
    on_cleanup(move || focus.remove());
    let sharing = match public_name(&loaded.sources) {
        Some(_) => "This page's address restores the view for anyone, as the data is public.",
        None => {
            "This page's address holds the view, but not your data. The project file must go with it."
        }
    };
    let loaded = StoredValue::new(loaded);
    let status = move || match projects.keeping.get() {
        Keeping::Nothing => "There is nothing to keep yet.".into(),
        Keeping::Saving => "Saving…".into(),
        Keeping::Kept => "Saved in this browser.".into(),
        Keeping::Failed(cause) => format!("Not saved: {cause}."),
        Keeping::Deleted => "Deleted from this browser, and open until you leave.".into(),
    };
    let download = move |_| {
        let loaded = loaded.get_value();
        let title = loaded.sources.title();
        let stem = title.split('.').next().unwrap_or_default();
        downloads.run(format!("{stem}.{EXTENSION}"), projects.job(&loaded));
    };
    let results = move || {
        let results = loaded.read_value().results.get();
        let rows = results.all().iter().enumerate();
        rows.map(|(place, result)| result_row(loaded, place, result.clone())).collect_view()
    };
    let kept = move || projects.kept.get().into_iter().map(record_row).collect_view();
    view! {
        <div class="columns even">
            <section class="card" aria-label="Project">
                <h2>"Project"</h2>
                <div class="toolbar">
                    <span class="grow" aria-live="polite">{status}</span>
                    <button hidden=move || !projects.would_lose_work() on:click=move |_| projects.save(loaded.get_value())>"Save again"</button>
                    <button on:click=download>"Download project"</button>
                </div>
                <ul class="kept" data-empty="No finished result yet.">{results}</ul>
                <small>{sharing}</small>
            </section>
            <section class="card" aria-label="Kept in this browser">
                <h2>"Kept in this browser"</h2>
                <ul class="kept" data-empty="Nothing.">{kept}</ul>
                <small>"A browser may clear its storage, so download what you cannot lose."</small>
            </section>
        </div>
    }
}

fn result_row(loaded: StoredValue<Arc<Loaded>>, place: usize, result: Finished) -> AnyView {
    let (route, evaluations) = (expect_context::<Route>(), expect_context::<Evaluations>());
    let title = result.title();
    let show = move |()| {
        route.edit(|params| *params = result.settings());
        if let Finished::Measured(measured) = &result {
            loaded.get_value().keep(result.clone());
            evaluations.supplied_folds.set(measured.plan.supplied.clone());
            evaluations.show_kept();
        }
    };
    let delete = move |()| loaded.get_value().edit(|results| results.remove(place));
    row(title, String::new(), Some(("Show", Callback::new(show))), Callback::new(delete))
}

fn record_row(Record { id, title, saved, bytes, .. }: Record) -> AnyView {
    let projects = expect_context::<Projects>();
    let when = js_sys::Date::new(&saved.into()).to_locale_string("default", &js_sys::Object::new());
    let is_open = projects.is_open(&id);
    let state = if is_open { ", open" } else { "" };
    let about = format!("{}, {} kB{state}", String::from(when), (bytes as usize).div_ceil(1000));
    let id = StoredValue::new(id);
    let open = ("Open", Callback::new(move |()| projects.open(id.get_value())));
    row(
        title,
        about,
        (!is_open).then_some(open),
        Callback::new(move |()| projects.delete(id.get_value())),
    )
}

fn row(
    title: String,
    about: String,
    open: Option<(&'static str, Callback<()>)>,
    delete: Callback<()>,
) -> AnyView {
    let button = |(verb, action): (&'static str, Callback<()>)| {
        view! { <button class="link" aria-label=format!("{verb} {title}") on:click=move |_| action.run(())>{verb}</button> }
    };
    let buttons = open.into_iter().chain([("Delete", delete)]).map(button).collect_view();
    view! { <li><span>{title}" "<small>{about}</small></span>{buttons}</li> }.into_any()
}
