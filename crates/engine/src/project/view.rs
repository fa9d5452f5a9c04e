//! How a finished result is named, and the settings under which the page shows it.

use std::collections::BTreeMap;

use super::{Finished, SETTING};
use crate::evaluation::Protocol;
use crate::methods::Model;

impl Finished {
    pub fn title(&self) -> String {
        let name = |model: &Model| {
            let changed = model.assignments().map(|one| format!(" {one}"));
            model.description().name.to_owned() + &changed.collect::<String>()
        };
        let (what, seed) = match self {
            Self::Ranked(own) => {
                let new = own.new_disease.as_ref().map(|new| format!(", {new} as a new disease"));
                (format!("Scores of {}{}", name(&own.model), new.unwrap_or_default()), own.seed)
            }
            Self::Rated(own) => {
                (format!("Hit rates of {}, by {}", name(&own.model), own.rates.split), own.seed)
            }
            Self::Measured(own) => {
                let rows: Vec<_> = own.evaluation.rows.iter().map(|row| row.name()).collect();
                let what = match &own.grid {
                    Some((model, _)) => format!("Sweep of {}", name(model)),
                    None => format!("Comparison of {}", rows.join(", ")),
                };
                (format!("{what}, by {}", own.evaluation.split), own.plan.seed)
            }
        };
        format!("{what}, seed {}", seed.0)
    }

    /// As [`Project::settings`](super::Project::settings).
    pub fn settings(&self) -> BTreeMap<String, String> {
        let mut settings = BTreeMap::new();
        let mut set = |key: &str, value: String| drop(settings.insert(key.to_owned(), value));
        let (model, seed) = match self {
            Self::Ranked(own) => {
                if let Some(new) = &own.new_disease {
                    set("ask", "new".into());
                    set(if new.starts_with("DOID:") { "term" } else { "disease" }, new.clone());
                }
                (Some(&own.model), own.seed)
            }
            Self::Rated(own) => (Some(&own.model), own.seed),
            Self::Measured(own) => {
                let rows = &own.evaluation.rows;
                let mut models = rows.iter().filter_map(|row| row.model.as_ref());
                set("view", "evaluate".into());
                set("split", own.plan.split.to_string());
                set("folds", own.plan.folds.to_string());
                own.plan.first_folds.iter().for_each(|first| set("first-folds", first.to_string()));
                own.plan.year.iter().for_each(|year| set("year", year.to_string()));
                if rows.iter().any(|row| row.protocol == Protocol::AsPublished) {
                    set("protocol", Protocol::AsPublished.to_string());
                }
                let model = match &own.grid {
                    Some((model, axes)) => {
                        set("task", "sweep".into());
                        ["x", "y"].iter().zip(axes).for_each(|(k, axis)| set(k, axis.to_string()));
                        Some(model)
                    }
                    None => {
                        let names: Vec<_> = models.clone().map(|m| m.description().name).collect();
                        set("methods", names.join(","));
                        models.next()
                    }
                };
                (model, own.plan.seed)
            }
        };
        set("seed", seed.0.to_string());
        if let Some(model) = model {
            set("method", model.description().name.into());
            model.changed().iter().for_each(|(k, v)| set(&format!("{SETTING}{k}"), v.clone()));
        }
        settings
    }
}
