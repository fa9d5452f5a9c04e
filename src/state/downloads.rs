//! Files on their way to the user's disk. They go on being written while another view is shown.

use std::time::Duration;

use commensal_engine::Result;
use commensal_engine::run::{Event, Job};
use gloo_file::{Blob, ObjectUrl};
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::HtmlAnchorElement;

use super::{Alerts, Slot, Tone};
use crate::workers;

/// A file's address must outlive the start of its download.
const ADDRESS_LIFE: Duration = Duration::from_secs(30);

#[derive(Clone, Copy)]
pub struct Downloads {
    /// As many as have ever run at once, so that none stops another.
    slots: StoredValue<Vec<Slot<()>>>,
    app: StoredValue<Owner>,
    alerts: Alerts,
}

impl Downloads {
    pub(super) fn new() -> Self {
        Self {
            slots: StoredValue::default(),
            app: StoredValue::new(Owner::current().expect("the state is made within the app")),
            alerts: expect_context(),
        }
    }

    /// Makes a file, with progress and Cancel, and then saves it. `make` must read nothing that
    /// its view owns.
    pub fn start(
        self,
        file: String,
        make: impl AsyncFnOnce(&dyn Fn(Event)) -> Result<Blob> + 'static,
    ) {
        self.free_slot().start(format!("Writing {file}"), async move |listener| {
            match make(listener).await {
                Ok(blob) => save(&file, blob),
                Err(cause) => {
                    self.alerts.show(Tone::Error, format!("{file} was not saved: {cause}."));
                }
            }
            Ok(())
        });
    }

    /// Saves what a job writes.
    pub fn run(self, file: String, job: impl Job<Output: AsRef<[u8]>>) {
        self.start(file, async move |listener| written(&job, listener).await);
    }

    fn free_slot(self) -> Slot<()> {
        let free = untrack(|| self.slots.get_value().into_iter().find(|slot| !slot.is_running()));
        free.unwrap_or_else(|| {
            let slot = self.app.get_value().with(Slot::new);
            self.slots.write_value().push(slot);
            slot
        })
    }
}

pub async fn written(
    job: &impl Job<Output: AsRef<[u8]>>,
    listener: &dyn Fn(Event),
) -> Result<Blob> {
    let bytes = workers::run(job, listener).await?;
    Ok(Blob::new_with_options(bytes.as_ref(), Some("application/octet-stream")))
}

fn save(name: &str, blob: Blob) {
    let url = ObjectUrl::from(blob);
    let link: HtmlAnchorElement =
        document().create_element("a").expect("`a` is a tag name").unchecked_into();
    link.set_href(&url);
    link.set_download(name);
    link.click();
    set_timeout(move || drop(url), ADDRESS_LIFE);
}
