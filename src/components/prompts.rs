//! What the page must ask before it loads data.

use std::sync::Arc;

use commensal_data::import::Question;
use leptos::prelude::*;

use crate::state::{Outcome, Purpose, Route, Session, Sources, Step};

#[component]
pub fn Prompts() -> impl IntoView {
    let (route, session) = (expect_context::<Route>(), expect_context::<Session>());
    let prompt = move || {
        let step = session.loading.done()?;
        match &*step {
            Step::Arrived(..) => Some(view! { <Placement step=step.clone() /> }.into_any()),
            Step::Unclear(sources, question, purpose) => {
                Some(view! { <Ask sources=sources.clone() question=question.clone() purpose=*purpose /> }.into_any())
            }
            Step::Loaded(..) | Step::Opened(_) => None,
        }
    };
    let offered = Memo::new(move |_| {
        let is_web = |url: &String| url.starts_with("https://") || url.starts_with("http://");
        route.get("data").filter(|url| is_web(url) && session.loaded.read().is_some())
    });
    view! {
        {prompt}
        {move || offered.get().map(|url| view! { <Offer url /> })}
    }
}

#[component]
fn Dialog(
    #[prop(into)] title: String,
    #[prop(into)] cancel: Callback<()>,
    children: Children,
) -> impl IntoView {
    let dialog = NodeRef::<leptos::html::Dialog>::new();
    Effect::new(move || {
        if let Some(dialog) = dialog.get() {
            let _ = dialog.show_modal();
        }
    });
    view! {
        <dialog node_ref=dialog aria-label=title.clone() on:cancel=move |_: web_sys::Event| cancel.run(())>
            <div class="card">
                <h2>{title.clone()}</h2>
                {children()}
                <button class="plain" on:click=move |_| cancel.run(())>"Cancel"</button>
            </div>
        </dialog>
    }
}

#[component]
fn Placement(step: Arc<Step>) -> impl IntoView {
    let session = expect_context::<Session>();
    let Step::Arrived(files, _) = &*step else { return ().into_any() };
    let names = files.iter().map(|file| file.name.as_str()).collect::<Vec<_>>().join(", ");
    let now = session.loaded.get_untracked().map_or("nothing".into(), |now| now.sources.title());
    let place = Callback::new(move |(purpose, replace)| match (&*step, purpose) {
        (Step::Arrived(files, public), Purpose::Data) => session.place(files, *public, replace),
        (Step::Arrived(files, _), Purpose::Check) => session.check_against(files),
        _ => {}
    });
    let choices = [
        ("Replace the data", "Saved work stays in the Data view.", (Purpose::Data, true)),
        (
            "Add to the data",
            "For a second source, a similarity matrix, or a sheet about one disease.",
            (Purpose::Data, false),
        ),
        (
            "Check candidates against it",
            "Only marks the candidates that the file lists.",
            (Purpose::Check, false),
        ),
    ];
    let choices = choices.map(|(words, help, choice)| {
        view! {
            <button class:primary=choice.1 on:click=move |_| place.run(choice)>{words}</button>
            <small>{help}</small>
        }
    });
    view! {
        <Dialog title=format!("Load {names}") cancel=move || session.loading.set(Outcome::Idle)>
            <p>"Loaded now: " <strong>{now}</strong></p>
            <div class="explained">{choices}</div>
        </Dialog>
    }
    .into_any()
}

#[component]
fn Ask(sources: Sources, question: Question, purpose: Purpose) -> impl IntoView {
    let session = expect_context::<Session>();
    let Question { file, text, choices, free_text, preview, .. } = question.clone();
    let answer = Callback::new(move |answer: String| {
        session.answer(sources.clone(), &question, &answer, purpose);
    });
    let row = |cells: Vec<String>| view! { <tr>{cells.into_iter().map(|cell| view! { <td>{cell}</td> }).collect_view()}</tr> };
    let choice = move |(value, words): (String, String)| view! { <button on:click=move |_| answer.run(value.clone())>{words}</button> };
    let typed = RwSignal::new(String::new());
    let submit = move |event: leptos::ev::SubmitEvent| {
        event.prevent_default();
        answer.run(typed.get());
    };
    let diseases = session.loaded.get_untracked().map(|now| {
        now.dataset
            .diseases
            .iter()
            .map(|disease| view! { <option value=disease.name.clone()></option> })
            .collect_view()
    });
    view! {
        <Dialog title=format!("How should {file} be read?") cancel=move || session.loading.set(Outcome::Idle)>
            <div class="scrolls preview" tabindex="0">
                <table aria-label="The start of the file"><tbody>{preview.into_iter().map(row).collect_view()}</tbody></table>
            </div>
            <p class="question">{text}</p>
            <div class="answers">{choices.into_iter().map(choice).collect_view()}</div>
            <form class="toolbar" hidden=!free_text on:submit=submit>
                <input class="grow" aria-label="Your answer" placeholder="Type an answer" list="diseases" required bind:value=typed />
                <datalist id="diseases">{diseases}</datalist>
                <button class="primary">"Continue"</button>
            </form>
        </Dialog>
    }
}

/// A link can name a file, but only the user can have it fetched.
#[component]
fn Offer(url: String) -> impl IntoView {
    let (route, session) = (expect_context::<Route>(), expect_context::<Session>());
    let close = move || route.go(&[("data", "")]);
    let shown = url.clone();
    let fetch = move |_| {
        session.open_url(url.clone());
        close();
    };
    view! {
        <Dialog title="This link names a data file" cancel=close>
            <code>{shown}</code>
            <div class="answers"><button class="primary" on:click=fetch>"Fetch it"</button></div>
        </Dialog>
    }
}
