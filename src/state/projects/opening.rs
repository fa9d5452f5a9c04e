//! Opens the data that the address names, and keeps the address naming the open data.

use commensal_data::SourceFile;
use commensal_engine::Error;
use commensal_engine::project::Project;
use leptos::prelude::*;

use super::{Keeping, Projects};
use crate::state::link::Link;
use crate::state::route::parse;
use crate::state::session::{Opened, read_project};
use crate::state::store::{self, Record};
use crate::state::{Loaded, Outcome, Sources, Step, Tone};

impl Projects {
    pub(super) fn watch_links(self) {
        let named = Memo::new(move |_| Link::named(self.route));
        let own = Memo::new(move |_| {
            let loaded = self.session.loaded.get()?;
            let is_project = self.keeping.get() != Keeping::Nothing;
            Some(Link::of(
                if is_project { loaded.id.get() } else { String::new() },
                &loaded.sources,
            ))
        });
        let stamp = move || {
            if let Some(own) = own.get().filter(|own| *own != named.get_untracked()) {
                self.route.replace(|params| own.put(params));
            }
        };
        Effect::new(stamp);
        Effect::new(move || {
            let named = named.get();
            untrack(|| match own.get() {
                Some(own) if named == Link::default() || named.is_of_same_data(&own) => stamp(),
                Some(_) if self.would_lose_work() => {
                    let text = "That address is of other data. Open it in a new tab, as the work \
                        in this one is not saved.";
                    self.alerts.show(Tone::Note, text);
                    stamp();
                }
                _ => self.follow(named),
            });
        });
        Effect::new(move || {
            let (step, cause) = match &*self.session.loading.outcome.read() {
                Outcome::Running | Outcome::Idle => return,
                Outcome::Done(step) => (Some(step.clone()), None),
                Outcome::Failed(cause) => (None, Some(cause.clone())),
                Outcome::Cancelled => (None, None),
            };
            untrack(|| {
                let was_following = std::mem::take(&mut self.memory.write_value().is_following);
                if let Some(Step::Opened(opened)) = step.as_deref() {
                    self.show(opened);
                } else if step.is_none() && was_following {
                    self.memory.write_value().awaits_file = true;
                    match self.session.loaded.get() {
                        Some(_) => stamp(),
                        None => {
                            // The next job may start before the session sees this one fail.
                            cause.iter().for_each(|cause| self.alerts.show(Tone::Error, cause));
                            self.session.open_example();
                        }
                    }
                }
            });
        });
    }

    /// An address with no fragment resumes the latest project.
    fn follow(self, link: Link) {
        let resumes = self.route.under("").is_empty();
        if link == Link::default() && !resumes {
            return self.session.open_example();
        }
        self.memory.write_value().is_following = true;
        self.session.loading.start("Loading data", async move |listener| {
            let latest = async || Some(store::list().await.ok()?.into_iter().next()?.id);
            let id = if resumes { latest().await } else { Some(link.project.clone()) };
            if let Some(id) = id.filter(|id| !id.is_empty())
                && let Ok(Some((record, bytes))) = store::read(&id).await
            {
                let file = SourceFile::new(&record.title, bytes);
                let view = if resumes { record.view } else { String::new() };
                return read_project(file, Some(Record { view, ..record })).await;
            }
            let sources = if resumes { Sources::example() } else { link.sources().await? };
            self.session.read(sources, listener).await
        });
    }

    pub fn open(self, id: String) {
        self.session.loading.start("Opening the project", async move |_| {
            let stored = store::read(&id).await.map_err(|refusal| Error::Refused(refusal.0))?;
            self.refresh();
            let gone = || Error::Refused("That project was deleted in another tab.".into());
            let (record, bytes) = stored.ok_or_else(gone)?;
            read_project(SourceFile::new(&record.title, bytes), Some(record)).await
        });
    }

    fn show(self, Opened { project, notes, record }: &Opened) {
        let Project { data, settings, results, check, taxa } = project.clone();
        if self.session.loaded.read().is_some() {
            self.alerts.clear();
        }
        notes.iter().for_each(|note| self.alerts.show(Tone::Note, note));
        let loaded = Loaded::opened(data, results);
        self.session.other.set(check.map(Loaded::new));
        if let Some(input) = taxa {
            self.taxa.restore(input);
        }
        let awaited = std::mem::take(&mut self.memory.write_value().awaits_file);
        let settings = match record {
            Some(Record { id, view, saved, .. }) => {
                loaded.id.set(id.clone());
                let edition = self.edition(&loaded);
                let mut memory = self.memory.write_value();
                memory.edition = edition;
                memory.seen.insert(id.clone(), *saved);
                self.keeping.set(Keeping::Kept);
                (!view.is_empty()).then(|| parse(view))
            }
            None => (!awaited).then_some(settings),
        };
        self.route.replace(|params| {
            if let Some(settings) = settings {
                *params = settings;
            }
            Link::of(loaded.id.get(), &loaded.sources).put(params);
        });
        self.session.loaded.set(Some(loaded));
    }
}
