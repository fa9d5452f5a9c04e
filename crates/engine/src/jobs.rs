//! Loading data and scoring it, as jobs.

use std::borrow::Cow;
use std::sync::Arc;

use commensal_data::import::{self, Imported, Input, Options};
use commensal_data::names::{Ontology, Term, Vocabulary};
use commensal_data::{Dataset, DiseaseSimilarity, assets};
use serde::{Deserialize, Serialize};

use crate::evaluation::SuppliedKernels;
use crate::methods::{Model, Predicted};
use crate::run::{Context, Job, Seed};
use crate::{Digest, Result, Training, VERSION, unlinked};

/// The bundled vocabulary's bytes. The command line holds them, and the page fetches them.
#[derive(Clone, Serialize, Deserialize)]
pub struct Assets {
    pub ontology: Cow<'static, [u8]>,
    pub taxonomy: Cow<'static, [u8]>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Import {
    /// Whether the example is loaded too, before the inputs.
    pub example: bool,
    pub inputs: Vec<Input>,
    pub options: Options,
    /// The example alone needs none.
    pub assets: Option<Assets>,
}

impl Job for Import {
    type Output = Imported;

    async fn run(&self, context: &Context) -> Result<Imported> {
        context.stage("Reading the data", 0, 1);
        let vocabulary = match &self.assets {
            Some(assets) => Vocabulary::read(&assets.ontology, &assets.taxonomy)?,
            None => Vocabulary::of_example()?,
        };
        let example = self.example.then(|| assets::example().into());
        let inputs: Vec<_> = example.iter().chain(&self.inputs).collect();
        Ok(import::import(&inputs, &self.options, &vocabulary)?)
    }
}

/// Scores every pair, learning from all of the dataset's links.
#[derive(Clone, Serialize, Deserialize)]
pub struct Predict {
    pub dataset: Arc<Dataset>,
    pub model: Model,
    pub seed: Seed,
}

impl Predict {
    /// Names the result by its inputs.
    pub fn key(&self) -> Digest {
        Digest::of(&(VERSION, self))
    }
}

impl Job for Predict {
    type Output = Predicted;

    async fn run(&self, context: &Context) -> Result<Predicted> {
        let training = Training::new(Dataset::clone(&self.dataset))?;
        let mut predicted = self.model.explain(&training, self.seed, context).await?;
        unlinked::fill(&mut predicted.scores, &training);
        Ok(predicted)
    }
}

/// A supplied kernel of the loaded links would give a new disease's hidden ones away. The output is
/// the data without them, with any such kernel made again from the links that are left.
#[derive(Serialize, Deserialize)]
pub struct RecomputeKernels {
    loaded: Arc<Dataset>,
    rest: Dataset,
}

impl RecomputeKernels {
    /// None unless `rest` lacks some of the loaded links, and has a supplied similarity.
    pub fn new(loaded: &Arc<Dataset>, rest: &Dataset) -> Option<Self> {
        let is_supplied = rest.microbe_similarity.is_some()
            || matches!(rest.disease_similarity, DiseaseSimilarity::Supplied(_));
        (is_supplied && rest.evidence.len() < loaded.evidence.len())
            .then(|| Self { loaded: loaded.clone(), rest: rest.clone() })
    }
}

impl Job for RecomputeKernels {
    type Output = Dataset;

    async fn run(&self, context: &Context) -> Result<Dataset> {
        let kernels = SuppliedKernels::find(&self.loaded, &self.loaded.links(), &mut Vec::new());
        let mut training = Training::new(self.rest.clone())?;
        kernels.recompute(&mut training);
        if training.dataset != self.rest {
            context.note(
                "A supplied similarity is a kernel of the loaded links, so it is recomputed \
                without the hidden ones.",
            );
        }
        Ok(training.dataset)
    }
}

/// Searches the Disease Ontology, for a new disease.
#[derive(Clone, Serialize, Deserialize)]
pub struct FindTerms {
    pub query: String,
    /// The bundled ontology's bytes.
    pub ontology: Cow<'static, [u8]>,
}

impl Job for FindTerms {
    type Output = Vec<Term>;

    async fn run(&self, _: &Context) -> Result<Vec<Term>> {
        Ok(Ontology::read(&self.ontology)?.search(&self.query))
    }
}
