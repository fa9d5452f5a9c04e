//! The open project, and those that this browser keeps.

mod opening;
mod saving;

use std::collections::HashMap;
use std::sync::Arc;

use commensal_data::import::Input;
use commensal_engine::project::{Project, WriteProject};
use leptos::prelude::*;
use leptos::task::spawn_local;

pub use self::saving::Keeping;
use super::link::Link;
use super::route::Params;
use super::store::{self, Record, Refusal};
use super::{Alerts, Loaded, OwnTaxa, Route, Session, Tone};

#[derive(Clone, Copy)]
pub struct Projects {
    pub kept: RwSignal<Vec<Record>>,
    /// How the open one stands.
    pub keeping: RwSignal<Keeping>,
    memory: StoredValue<Memory>,
    route: Route,
    session: Session,
    taxa: OwnTaxa,
    alerts: Alerts,
}

#[derive(Default)]
struct Memory {
    /// What was last opened or sent to be saved.
    edition: Edition,
    /// Waiting to be saved; the first is being saved.
    queue: Vec<Arc<Loaded>>,
    /// By id, the time of the last version that this tab read or wrote.
    seen: HashMap<String, f64>,
    /// Set while a link's data is being loaded.
    is_following: bool,
    /// Set once a link's data was not found, so that its project file opens at the link's view.
    awaits_file: bool,
}

/// Changes when the project does. Its settings do not count: they are in the address.
#[derive(Clone, Default, PartialEq)]
struct Edition {
    loaded: (u64, usize),
    check: Option<u64>,
    taxa: Option<Input>,
}

impl Projects {
    pub(super) fn new() -> Self {
        let this = Self {
            kept: RwSignal::default(),
            keeping: RwSignal::new(Keeping::Nothing),
            memory: StoredValue::default(),
            route: expect_context(),
            session: expect_context(),
            taxa: expect_context(),
            alerts: expect_context(),
        };
        this.watch_changes();
        this.watch_links();
        this
    }

    /// Lists the store again, as another tab may have changed it.
    pub fn refresh(self) {
        spawn_local(async move { self.kept.set(store::list().await.unwrap_or_default()) });
    }

    pub fn delete(self, id: String) {
        if self.is_open(&id) {
            self.keeping.set(Keeping::Deleted);
        }
        spawn_local(async move {
            if let Err(Refusal(cause)) = store::delete(&id).await {
                self.alerts.show(Tone::Error, format!("Nothing was deleted: {cause}."));
            }
            self.refresh();
        });
    }

    pub fn is_open(self, id: &str) -> bool {
        self.session.loaded.get().is_some_and(|loaded| loaded.id.get() == id)
    }

    pub fn would_lose_work(self) -> bool {
        matches!(self.keeping.get(), Keeping::Failed(_) | Keeping::Deleted)
    }

    /// What writes the project file.
    pub fn job(self, loaded: &Loaded) -> WriteProject {
        WriteProject(Project {
            data: loaded.data(),
            settings: self.settings(),
            results: loaded.results.get_untracked(),
            check: self.session.other.get_untracked().map(|other| other.data()),
            taxa: self.memory.read_value().edition.taxa.clone(),
        })
    }

    /// Projects are saved from the Data view, but should not open on it.
    fn settings(self) -> Params {
        let mut settings = untrack(|| self.route.under(""));
        Link::default().put(&mut settings);
        settings.retain(|key, value| key != "data" && (key != "view" || value != "data"));
        settings
    }

    fn edition(self, loaded: &Loaded) -> Edition {
        Edition {
            loaded: (loaded.serial, loaded.edits.get()),
            check: self.session.other.get().map(|other| other.serial),
            // There are none for a moment while they are read again.
            taxa: self.taxa.input.get().or_else(|| self.memory.read_value().edition.taxa.clone()),
        }
    }
}
