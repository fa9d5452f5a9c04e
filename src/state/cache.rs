//! The latest results, each under the key of the job that made it.

use std::collections::VecDeque;
use std::sync::Arc;

use commensal_engine::Digest;
use leptos::prelude::*;

const MOST_KEPT: usize = 8;

pub struct Cache<T>(StoredValue<VecDeque<(Digest, Arc<T>)>>);

impl<T> Clone for Cache<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Cache<T> {}

impl<T: Send + Sync + 'static> Cache<T> {
    pub fn new() -> Self {
        Self(StoredValue::default())
    }

    pub fn get(self, key: Digest) -> Option<Arc<T>> {
        self.0.read_value().iter().find(|(kept, _)| *kept == key).map(|(_, result)| result.clone())
    }

    pub fn keep(self, key: Digest, result: T) -> Arc<T> {
        let (result, mut kept) = (Arc::new(result), self.0.write_value());
        kept.retain(|(other, _)| *other != key);
        kept.push_front((key, result.clone()));
        kept.truncate(MOST_KEPT);
        result
    }
}
