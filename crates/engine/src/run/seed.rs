//! Random numbers that depend on a name, and not on the order of work.

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};

use crate::Digest;

/// The root of a task's random numbers. Each use derives its own by name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seed(pub u64);

impl Seed {
    pub fn derive(self, name: impl Serialize) -> Self {
        let Digest(bytes) = Digest::of(&(self, name));
        Self(u64::from_le_bytes(std::array::from_fn(|index| bytes[index])))
    }

    pub fn generator(self, name: impl Serialize) -> ChaCha8Rng {
        ChaCha8Rng::from_seed(Digest::of(&(self, name)).0)
    }
}
