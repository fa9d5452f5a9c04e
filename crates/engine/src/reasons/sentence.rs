//! Sentences whose names can be shown as links, so that page and table share their wording.

use commensal_data::{Dataset, DiseaseId, MicrobeId};

/// How many names a list spells out.
pub const MOST_NAMED: usize = 3;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Part {
    Text(String),
    Microbe(MicrobeId),
    Disease(DiseaseId),
}

/// It has no full stop.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sentence(Vec<Part>);

impl Sentence {
    pub fn parts(&self) -> &[Part] {
        &self.0
    }

    pub fn text(&self, dataset: &Dataset) -> String {
        let words = self.0.iter().map(|part| match part {
            Part::Text(text) => text.as_str(),
            Part::Microbe(microbe) => &dataset[*microbe].name,
            Part::Disease(disease) => &dataset[*disease].name,
        });
        words.collect()
    }

    pub(super) fn new(text: impl Into<String>) -> Self {
        Self::default().say(text)
    }

    pub(super) fn say(self, text: impl Into<String>) -> Self {
        self.name(Part::Text(text.into()))
    }

    pub(super) fn name(mut self, part: Part) -> Self {
        self.0.push(part);
        self
    }

    /// Adds `A`, `A and B`, `A, B and C` or `A, B and 5 more`.
    pub(super) fn list<T: Copy>(mut self, items: &[T], part: fn(T) -> Part) -> Self {
        let named = if items.len() > MOST_NAMED { MOST_NAMED - 1 } else { items.len() };
        for (place, &item) in items[..named].iter().enumerate() {
            if place > 0 {
                self = self.say(if place + 1 == items.len() { " and " } else { ", " });
            }
            self = self.name(part(item));
        }
        match items.len() - named {
            0 => self,
            more => self.say(format!(" and {more} more")),
        }
    }
}
