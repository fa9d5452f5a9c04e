//! The contract that every method meets.

use commensal_data::Pair;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{Model, Parameter, Predicted, Size, Study};
use crate::run::{Context, Cost, Seed};
use crate::{Result, Scores, Training};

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

/// A method in two stages. The as-published protocol lets the first see all links.
pub(super) trait Method {
    const DESCRIPTION: Description;

    /// Settings that `prepare` does not read. Models that differ only in them share that stage.
    const SECOND_STAGE: &[Parameter] = &[];

    /// What the first stage hands to the second.
    type Features: Serialize + DeserializeOwned;

    fn new(model: &Model) -> Self;

    /// Of the first stage and of the second, apart from the data and the scores themselves.
    fn cost(&self, size: Size) -> [Cost; 2];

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

/// A method that works from the training links alone, and so is the same under both protocols.
pub(super) trait OneStage {
    const DESCRIPTION: Description;

    fn new(model: &Model) -> Self;

    /// Apart from the data and the scores themselves.
    fn cost(&self, size: Size) -> Cost;

    /// Scores every pair.
    async fn score(&self, training: &Training, seed: Seed, context: &Context) -> Result<Scores>;

    /// The same scores, with their drivers if the method can tell them.
    async fn explain(
        &self,
        training: &Training,
        seed: Seed,
        context: &Context,
    ) -> Result<Predicted> {
        Ok(self.score(training, seed, context).await?.into())
    }
}

impl<M: OneStage> Method for M {
    const DESCRIPTION: Description = <M as OneStage>::DESCRIPTION;

    type Features = ();

    fn new(model: &Model) -> Self {
        OneStage::new(model)
    }

    fn cost(&self, size: Size) -> [Cost; 2] {
        [Cost::default(), OneStage::cost(self, size)]
    }

    async fn prepare(&self, _: &Training, _: Seed, _: &Context) -> Result<Prepared<()>> {
        Ok(().into())
    }

    async fn score(
        &self,
        (): (),
        examples: Examples<'_>,
        seed: Seed,
        context: &Context,
    ) -> Result<Scores> {
        OneStage::score(self, examples.training, seed, context).await
    }

    async fn explain(
        &self,
        (): (),
        examples: Examples<'_>,
        seed: Seed,
        context: &Context,
    ) -> Result<Predicted> {
        OneStage::explain(self, examples.training, seed, context).await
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
