//! Messages that stay on screen until they are dismissed.

use leptos::prelude::*;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Tone {
    Note,
    Error,
}

#[derive(Clone, Copy, Default)]
pub struct Alerts(RwSignal<Vec<(Tone, String)>>);

impl Alerts {
    pub fn all(self) -> Vec<(Tone, String)> {
        self.0.get()
    }

    pub fn show(self, tone: Tone, text: impl ToString) {
        let text = text.to_string();
        self.dismiss(&text);
        self.0.write().push((tone, text));
    }

    pub fn dismiss(self, text: &str) {
        self.0.write().retain(|(_, shown)| shown != text);
    }

    pub fn clear(self) {
        self.0.write().clear();
    }
}
