//! A method whose features are bytes, so that they can be held and sent whatever it is.

use futures::future::LocalBoxFuture;

use super::{Examples, Method, Predicted, Prepared, Size};
use crate::run::{Context, Cost, Seed};
use crate::{Result, Scores, Training};

pub(super) trait AnyMethod {
    fn cost(&self, size: Size) -> [Cost; 2];

    /// Both stages, with no need to turn the features into bytes.
    fn fit<'a>(
        &'a self,
        training: &'a Training,
        seeds: (Seed, Seed),
        with_drivers: bool,
        contexts: &'a [Context; 2],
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
    fn cost(&self, size: Size) -> [Cost; 2] {
        Method::cost(self, size)
    }

    fn fit<'a>(
        &'a self,
        training: &'a Training,
        seeds: (Seed, Seed),
        with_drivers: bool,
        contexts: &'a [Context; 2],
    ) -> LocalBoxFuture<'a, Result<Predicted>> {
        Box::pin(async move {
            let [first, second] = contexts;
            let Prepared { features, negatives } = self.prepare(training, seeds.0, first).await?;
            let examples = Examples { training, negatives: &negatives };
            match with_drivers {
                true => self.explain(features, examples, seeds.1, second).await,
                false => Ok(self.score(features, examples, seeds.1, second).await?.into()),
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
