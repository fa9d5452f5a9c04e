//! Where finished work is kept, so that a run can resume.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_bytes::Bytes;

use crate::{Digest, Result};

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
