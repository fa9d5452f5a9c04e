//! Where finished work is kept, so that a run can resume.

use std::sync::OnceLock;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_bytes::Bytes;

use crate::run::{Context, Cost, Tasks};
use crate::{Digest, Error, Result};

/// Bytes, under the name of the inputs that they were computed from.
pub trait Store {
    fn load(&self, key: Digest) -> Option<Vec<u8>>;

    fn save(&self, key: Digest, bytes: Vec<u8>) -> Result<()>;
}

/// The value goes after a checksum of it and its key.
pub(super) fn save(store: &dyn Store, key: Digest, value: &impl Serialize) -> Result<()> {
    let bytes = postcard::to_stdvec(value)?;
    store.save(key, [&checksum(key, &bytes)[..], &bytes].concat())
}

/// What is damaged counts as missing, and so is computed again.
pub(super) fn load<T: DeserializeOwned>(store: &dyn Store, key: Digest) -> Option<T> {
    let bytes = store.load(key)?;
    let (sum, value) = bytes.split_first_chunk()?;
    (*sum == checksum(key, value)).then(|| postcard::from_bytes(value).ok())?
}

fn checksum(key: Digest, bytes: &[u8]) -> [u8; 32] {
    Digest::of(&(key, Bytes::new(bytes))).0
}

/// Tasks that stop starting once an output could not be kept, as theirs would be lost too.
#[derive(Serialize, Deserialize)]
pub(super) struct WhileKept<T> {
    tasks: T,
    #[serde(skip)]
    failure: OnceLock<Error>,
}

impl<T: Tasks> WhileKept<T> {
    pub async fn run_all(
        tasks: T,
        stage: &str,
        context: &Context,
        mut keep: impl FnMut(&T, usize, T::Output) -> Result<()>,
    ) -> Result<()> {
        let all = Self { tasks, failure: OnceLock::new() };
        let receive = |task, output| {
            if let Err(cause) = keep(&all.tasks, task, output) {
                _ = all.failure.set(cause);
            }
        };
        context.for_each(stage, &all, receive).await?;
        all.failure.into_inner().map_or(Ok(()), Err)
    }
}

impl<T: Tasks> Tasks for WhileKept<T> {
    type Output = T::Output;

    fn count(&self) -> usize {
        self.tasks.count()
    }

    fn costs(&self) -> Vec<Cost> {
        self.tasks.costs()
    }

    async fn run(&self, task: usize, context: &Context) -> Result<T::Output> {
        match self.failure.get() {
            Some(failure) => Err(failure.clone()),
            None => self.tasks.run(task, context).await,
        }
    }
}
