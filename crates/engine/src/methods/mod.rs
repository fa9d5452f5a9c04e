//! The contract that every method meets, and the registry of them.

mod drivers;
mod model;
mod parameter;

use commensal_data::Pair;
use futures::future::LocalBoxFuture;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

pub use self::drivers::{Driver, Drivers, Predicted};
pub use self::model::Model;
pub use self::parameter::{Kind, Parameter, Study};
use crate::run::{Context, Seed};
use crate::{Result, Scores, Training};

mod amhmda;
mod birwhmda;
pub(crate) mod daegcndf;
mod degree;
mod dsae_rf;
mod ease;
mod gaussian;
mod katzhmda;
mod lrlshmda;
mod mhclmda;
mod mnnmda;
mod network;
mod ntshmda;
mod propagation;
mod sabmda;
mod sgjmda;
mod stack;
mod walk;

macro_rules! registry {
    ($($method:ty),* $(,)?) => {
        /// Every method; the first is the default.
        pub const METHODS: &[Description] = &[$(<$method>::DESCRIPTION),*];

        /// Apart from `METHODS`, so that the page can list methods without holding their code.
        const BUILDERS: &[fn(&Model) -> Box<dyn AnyMethod>] =
            &[$(|model| Box::new(<$method>::new(model))),*];

        const SECOND_STAGES: &[&[Parameter]] = &[$(<$method>::SECOND_STAGE),*];
    };
}

registry![
    stack::Stack,
    sabmda::Sabmda,
    daegcndf::Daegcndf,
    degree::Degree,
    ease::Ease,
    walk::Walk,
    dsae_rf::DsaeRf,
    sgjmda::Sgjmda,
    amhmda::Amhmda,
    mhclmda::Mhclmda,
    mnnmda::Mnnmda,
    lrlshmda::Lrlshmda,
    ntshmda::Ntshmda,
    katzhmda::Katzhmda,
    birwhmda::Birwhmda
];

#[derive(Debug, PartialEq)]
pub struct Description {
    /// As the command line and links name it.
    pub name: &'static str,
    pub title: &'static str,
    /// One sentence for someone who does not know the field's methods.
    pub summary: &'static str,
    pub parameters: &'static [Parameter],
    pub studies: &'static [Study],
    /// Settings that run every step at a small size, for tests of all methods.
    pub quick: &'static [(&'static str, &'static str)],
}

trait Method {
    const DESCRIPTION: Description;

    /// Settings that `prepare` does not read. Models that differ only in them share that stage.
    const SECOND_STAGE: &[Parameter] = &[];

    /// What the first stage hands to the second.
    type Features: Serialize + DeserializeOwned;

    fn new(model: &Model) -> Self;

    /// Turns links and side information into similarities, embeddings and perhaps negatives.
    async fn prepare(
        &self,
        training: &Training,
        seed: Seed,
        context: &Context,
    ) -> Result<Prepared<Self::Features>>;

    /// Learns from the examples, and scores every pair.
    async fn score(
        &self,
        features: Self::Features,
        examples: Examples<'_>,
        seed: Seed,
        context: &Context,
    ) -> Result<Scores>;

    /// The same scores, with their drivers if the method can tell them.
    async fn explain(
        &self,
        features: Self::Features,
        examples: Examples<'_>,
        seed: Seed,
        context: &Context,
    ) -> Result<Predicted> {
        Ok(self.score(features, examples, seed, context).await?.into())
    }
}

#[derive(Serialize, Deserialize)]
pub struct Prepared<F = serde_bytes::ByteBuf> {
    pub features: F,
    /// Unknown pairs that the method chose to treat as absent; empty if it needs none.
    pub negatives: Vec<Pair>,
}

impl<F> From<F> for Prepared<F> {
    fn from(features: F) -> Self {
        Self { features, negatives: Vec::new() }
    }
}

/// What the second stage learns from.
#[derive(Clone, Copy)]
pub struct Examples<'a> {
    pub training: &'a Training,
    pub negatives: &'a [Pair],
}

/// A [`Method`] whose features are bytes, so that they can be held and sent whatever it is.
trait AnyMethod {
    /// Both stages, with no need to turn the features into bytes.
    fn fit<'a>(
        &'a self,
        training: &'a Training,
        seeds: (Seed, Seed),
        with_drivers: bool,
        context: &'a Context,
    ) -> LocalBoxFuture<'a, Result<Predicted>>;

    fn prepare<'a>(
        &'a self,
        training: &'a Training,
        seed: Seed,
        context: &'a Context,
    ) -> LocalBoxFuture<'a, Result<Prepared>>;

    fn score<'a>(
        &'a self,
        features: &'a [u8],
        examples: Examples<'a>,
        seed: Seed,
        context: &'a Context,
    ) -> LocalBoxFuture<'a, Result<Scores>>;
}

impl<M: Method> AnyMethod for M {
    fn fit<'a>(
        &'a self,
        training: &'a Training,
        seeds: (Seed, Seed),
        with_drivers: bool,
        context: &'a Context,
    ) -> LocalBoxFuture<'a, Result<Predicted>> {
        Box::pin(async move {
            let Prepared { features, negatives } = self.prepare(training, seeds.0, context).await?;
            let examples = Examples { training, negatives: &negatives };
            match with_drivers {
                true => self.explain(features, examples, seeds.1, context).await,
                false => Ok(self.score(features, examples, seeds.1, context).await?.into()),
            }
        })
    }

    fn prepare<'a>(
        &'a self,
        training: &'a Training,
        seed: Seed,
        context: &'a Context,
    ) -> LocalBoxFuture<'a, Result<Prepared>> {
        Box::pin(async move {
            let Prepared { features, negatives } = self.prepare(training, seed, context).await?;
            Ok(Prepared { features: postcard::to_stdvec(&features)?.into(), negatives })
        })
    }

    fn score<'a>(
        &'a self,
        features: &'a [u8],
        examples: Examples<'a>,
        seed: Seed,
        context: &'a Context,
    ) -> LocalBoxFuture<'a, Result<Scores>> {
        Box::pin(async move {
            self.score(postcard::from_bytes(features)?, examples, seed, context).await
        })
    }
}
