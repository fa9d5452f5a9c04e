//! Saves the open project whenever it changes.

use std::sync::Arc;

use leptos::prelude::*;
use leptos::task::spawn_local;

use super::Projects;
use crate::state::route::fragment;
use crate::state::store::{self, Record, Refusal};
use crate::state::{Loaded, Tone, loaded};
use crate::workers;

#[derive(Clone, PartialEq)]
pub enum Keeping {
    /// The example as it comes.
    Nothing,
    Saving,
    Kept,
    /// With the cause.
    Failed(String),
    /// It is still open, but is not saved again unless the user asks.
    Deleted,
}

impl Projects {
    pub(super) fn watch_changes(self) {
        Effect::new(move || {
            let Some(loaded) = self.session.loaded.get() else { return };
            let now = self.edition(&loaded);
            let last = std::mem::replace(&mut self.memory.write_value().edition, now.clone());
            let is_deleted = self.keeping.get_untracked() == Keeping::Deleted;
            if now == last || is_deleted && now.loaded.0 == last.loaded.0 {
                return;
            }
            let is_untouched = now.loaded.1 == 0 && now.check.is_none() && now.taxa.is_none();
            match is_untouched && loaded.sources.is_plain_example() && !loaded.is_from_file {
                true => self.keeping.set(Keeping::Nothing),
                false => self.save(loaded),
            }
        });
        Effect::new(move || {
            self.route.under("");
            if self.keeping.get() == Keeping::Kept
                && let Some(loaded) = self.session.loaded.get_untracked()
            {
                let (id, view) = (loaded.id.get_untracked(), fragment(&self.settings()));
                // The address has the view too, so a failure here loses nothing.
                spawn_local(async move { _ = store::set_view(&id, view).await });
            }
        });
        window_event_listener(leptos::ev::beforeunload, move |event| {
            let has_failed = matches!(self.keeping.get_untracked(), Keeping::Failed(_));
            if has_failed || !self.memory.read_value().queue.is_empty() {
                event.prevent_default();
            }
        });
    }

    pub fn save(self, loaded: Arc<Loaded>) {
        self.keeping.set(Keeping::Saving);
        let queue = &mut self.memory.write_value().queue;
        if !queue.iter().skip(1).any(|waiting| waiting.serial == loaded.serial) {
            queue.push(loaded);
            if queue.len() == 1 {
                spawn_local(self.save_all());
            }
        }
    }

    async fn save_all(self) {
        let first = || self.memory.read_value().queue.first().cloned();
        while let Some(loaded) = first() {
            let written = self.write(&loaded).await;
            self.memory.write_value().queue.remove(0);
            if let Err(Refusal(cause)) = &written {
                let text = format!(
                    "Your work is still open, but will not survive a reload: {cause}. \
                    Download the project in the Data view."
                );
                self.alerts.show(Tone::Error, text);
            }
            if first().is_none() && self.keeping.get_untracked() == Keeping::Saving {
                self.keeping.set(written.map_or_else(|e| Keeping::Failed(e.0), |()| Keeping::Kept));
            }
            self.refresh();
        }
    }

    async fn write(self, loaded: &Loaded) -> Result<(), Refusal> {
        let file = workers::run(&self.job(loaded), &|_| ()).await;
        let file = file.map_err(|error| Refusal(error.to_string()))?;
        loop {
            let id = loaded.id.get_untracked();
            if untrack(|| self.keeping.get() == Keeping::Deleted && self.is_open(&id)) {
                return Ok(());
            }
            let seen = self.memory.read_value().seen.get(&id).copied();
            let record = Record {
                id,
                title: loaded.sources.title(),
                view: fragment(&self.settings()),
                saved: js_sys::Date::now().max(seen.unwrap_or_default() + 1.0),
                bytes: file.len() as f64,
            };
            if store::write(&record, &file, seen).await? {
                self.memory.write_value().seen.insert(record.id, record.saved);
                return Ok(());
            }
            loaded.id.set(loaded::new_id());
            let text = "Another tab has changed this project, so this tab now keeps its own copy.";
            self.alerts.show(Tone::Note, text);
        }
    }
}
