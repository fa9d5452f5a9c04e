//! Where taxa are pasted or opened, and where a result table is asked about.

use commensal_data::import::Question;
use commensal_data::import::taxa::Asked;
use leptos::prelude::*;

use crate::components::{FileButton, Select};
use crate::state::OwnTaxa;

pub fn entry(own: OwnTaxa) -> AnyView {
    let open = move |mut files: Vec<gloo_file::File>| own.open(files.swap_remove(0));
    // The fields stay while an answer is being tried, so that focus does too.
    let questions = Memo::new(move |before: Option<&Vec<Asked>>| match own.reading.done() {
        Some(reading) => reading.questions.clone(),
        None if own.input.read().as_ref().is_some_and(|input| input.answers.is_empty()) => {
            Vec::new()
        }
        None => before.cloned().unwrap_or_default(),
    });
    let fields = move || questions.get().into_iter().map(|asked| field(own, asked)).collect_view();
    let state = move || {
        let (reading, name) = (own.reading.done()?, own.input.read().as_ref()?.file.name.clone());
        Some(match &reading.list {
            Some(list) => format!("{name} was read as {}.", list.read_as),
            None => format!("{name} needs your answers above before its hits can be chosen."),
        })
    };
    view! {
        <section class="card taxa-entry" aria-label="Your taxa">
            <textarea
                aria-label="Your taxa, one a line"
                placeholder="Faecalibacterium prausnitzii\nEscherichia coli\ng__Roseburia"
                spellcheck="false"
                rows="4"
                prop:value=own.pasted
                on:input:target=move |event| own.pasted.set(event.target().value())
            ></textarea>
            <div class="toolbar">
                <button class="primary" disabled=move || own.pasted.read().trim().is_empty() on:click=move |_| own.paste()>"Compare"</button>
                <FileButton label="Open a list or result table" open />
                <small class="grow">"Or drop one here: names, lineages, or the results of LEfSe, MaAsLin, DESeq2, ANCOM-BC or ALDEx2. Nothing leaves your browser."</small>
            </div>
            <div class="toolbar taxa-questions">{fields}</div>
            <p class="quiet" role="status">{state}</p>
        </section>
    }
    .into_any()
}

fn field(own: OwnTaxa, Asked { question, answer }: Asked) -> AnyView {
    let Question { key, text, mut choices, free_text, .. } = question;
    if answer.is_none() {
        choices.insert(0, (String::new(), "Choose…".into()));
    }
    let value = answer.unwrap_or_default();
    if !free_text {
        let change = move |answer| own.answer(&key, answer);
        return view! { <Select label=text options=choices value change /> }.into_any();
    }
    view! {
        <label class="field">
            <span>{text}</span>
            <input inputmode="decimal" size="6" prop:value=value on:change:target=move |event| own.answer(&key, event.target().value()) />
        </label>
    }
    .into_any()
}
