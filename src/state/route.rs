//! The view, the selection and the settings, which live in the URL fragment.

use std::collections::BTreeMap;
use std::str::FromStr;

use leptos::prelude::*;

pub type Params = BTreeMap<String, String>;

#[derive(Clone, Copy)]
pub struct Route(RwSignal<Params>);

impl Route {
    pub(super) fn new() -> Self {
        let params = RwSignal::new(read());
        window_event_listener(leptos::ev::hashchange, move |_| params.set(read()));
        Self(params)
    }

    pub fn get(self, key: &str) -> Option<String> {
        self.0.read().get(key).cloned()
    }

    /// One entry, empty if it is missing, for those who should ignore changes of the others.
    pub fn entry(self, key: &'static str) -> Memo<String> {
        Memo::new(move |_| self.get(key).unwrap_or_default())
    }

    /// None if it is missing or unreadable.
    pub fn value<T: FromStr>(self, key: &str) -> Option<T> {
        self.get(key)?.parse().ok()
    }

    /// The default stands in for a missing or unreadable value.
    pub fn parse<T: FromStr + Default>(self, key: &str) -> T {
        self.value(key).unwrap_or_default()
    }

    /// The entries whose keys start with `prefix`, without it.
    pub fn under(self, prefix: &str) -> Params {
        let params = self.0.read();
        params
            .iter()
            .filter_map(|(k, v)| Some((k.strip_prefix(prefix)?.into(), v.clone())))
            .collect()
    }

    /// A link to here, with these entries changed. An empty value removes its entry.
    pub fn href(self, changes: &[(&str, &str)]) -> String {
        let mut params = self.0.get();
        apply(&mut params, changes);
        fragment(&params)
    }

    /// Follows [`Route::href`].
    pub fn go(self, changes: &[(&str, &str)]) {
        self.edit(|params| apply(params, changes));
    }

    pub fn edit(self, change: impl FnOnce(&mut Params)) {
        self.0.update(change);
        window().location().set_hash(&fragment(&self.0.read_untracked())).ok();
    }

    /// Like [`Route::edit`], but adds no step for Back.
    pub(super) fn replace(self, change: impl FnOnce(&mut Params)) {
        self.0.update(change);
        let address = fragment(&self.0.read_untracked());
        let state = wasm_bindgen::JsValue::NULL;
        _ = window().history().and_then(|it| it.replace_state_with_url(&state, "", Some(&address)));
    }
}

fn apply(params: &mut Params, changes: &[(&str, &str)]) {
    params.extend(changes.iter().map(|&(key, value)| (key.into(), value.into())));
    params.retain(|_, value| !value.is_empty());
}

fn read() -> Params {
    parse(&window().location().hash().unwrap_or_default())
}

pub(super) fn parse(hash: &str) -> Params {
    form_urlencoded::parse(hash.trim_start_matches('#').as_bytes()).into_owned().collect()
}

pub(super) fn fragment(params: &Params) -> String {
    form_urlencoded::Serializer::for_suffix("#".to_owned(), 1).extend_pairs(params).finish()
}
