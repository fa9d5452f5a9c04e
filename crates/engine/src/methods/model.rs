//! A method with its settings, checked once.

use std::collections::BTreeMap;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::size::NANOSECOND;
use super::{
    AnyMethod, BUILDERS, Description, Examples, METHODS, Parameter, Predicted, Prepared,
    SECOND_STAGES, Size,
};
use crate::run::{Context, Cost, Seed};
use crate::{Error, Result, Scores, Training};

/// For what a method's own figure leaves out, and what allocators waste.
const MARGIN: f64 = 0.2;
/// The scores and drivers, with the copies made to measure or to send them.
const BYTES_A_PAIR: f64 = 24.0;
/// As loaded, in the job, and for training.
const DATASET_COPIES: f64 = 3.0;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Unchecked", into = "Unchecked")]
pub struct Model {
    /// Its place in the registry.
    method: usize,
    /// Only those that differ from the default.
    settings: BTreeMap<String, String>,
}

#[derive(Serialize, Deserialize)]
struct Unchecked {
    method: String,
    settings: BTreeMap<String, String>,
}

impl Model {
    /// The method of that name, at its defaults.
    pub fn new(name: &str) -> Result<Self> {
        let method =
            METHODS.iter().position(|method| method.name.eq_ignore_ascii_case(name.trim()));
        let method = method.ok_or_else(|| {
            let names: Vec<_> = METHODS.iter().map(|method| method.name).collect();
            Error::Refused(format!("there is no method {name:?}; choose from {}", names.join(", ")))
        })?;
        Ok(Self { method, settings: BTreeMap::new() })
    }

    pub fn description(&self) -> &'static Description {
        &METHODS[self.method]
    }

    pub fn parameter(&self, key: &str) -> Result<&'static Parameter> {
        let Description { name, parameters, .. } = self.description();
        parameters.iter().find(|parameter| parameter.key == key).ok_or_else(|| {
            let keys: Vec<_> = parameters.iter().map(|parameter| parameter.key).collect();
            let has = if keys.is_empty() { "none".into() } else { keys.join(", ") };
            Error::Refused(format!("{name} has no setting {key:?}; it has {has}"))
        })
    }

    pub fn with(mut self, key: &str, value: &str) -> Result<Self> {
        let parameter = self.parameter(key)?;
        match parameter.check(value)? {
            value if value == parameter.default => self.settings.remove(key),
            value => self.settings.insert(key.into(), value),
        };
        Ok(self)
    }

    pub fn with_all<K: AsRef<str>, V: AsRef<str>>(
        self,
        settings: impl IntoIterator<Item = (K, V)>,
    ) -> Result<Self> {
        (settings.into_iter()).try_fold(self, |model, (k, v)| model.with(k.as_ref(), v.as_ref()))
    }

    /// The settings that differ from the defaults.
    pub fn changed(&self) -> &BTreeMap<String, String> {
        &self.settings
    }

    /// Those, each as `--set` takes it.
    pub fn assignments(&self) -> impl Iterator<Item = String> {
        self.settings.iter().map(|(key, value)| format!("{key}={value}"))
    }

    /// Every key with its value, defaults too.
    pub fn all_settings(&self) -> impl Iterator<Item = (&'static str, &str)> {
        let parameters = self.description().parameters.iter();
        parameters.map(|parameter| (parameter.key, self.text(parameter)))
    }

    /// The model that stands for all those with this one's first stage.
    pub(crate) fn first_stage(&self) -> Self {
        let mut first = self.clone();
        SECOND_STAGES[self.method].iter().for_each(|unread| _ = first.settings.remove(unread.key));
        first
    }

    /// Whether the method has quick settings, and the model has them all.
    pub fn is_quick(&self) -> bool {
        let quick = self.description().quick;
        !quick.is_empty() && self.clone().with_all(quick.iter().copied()).as_ref() == Ok(self)
    }

    pub fn text(&self, parameter: &Parameter) -> &str {
        self.settings.get(parameter.key).map_or(parameter.default, String::as_str)
    }

    pub(super) fn get<T: FromStr>(&self, parameter: &Parameter) -> T {
        self.text(parameter).parse().ok().expect("a method reads a parameter as its declared kind")
    }

    /// Of the first stage and of the second.
    pub fn cost(&self, size: Size) -> [Cost; 2] {
        let [first, second] = self.build().cost(size).map(|own| own.beside(MARGIN * own.bytes));
        let scores = Cost::new(BYTES_A_PAIR * size.pairs(), 5.0 * NANOSECOND * size.pairs());
        [first, second.then(scores)].map(|stage| stage.beside(DATASET_COPIES * size.bytes))
    }

    /// Refuses work of this model that would take more memory than there is.
    pub(crate) fn admit(&self, size: Size, cost: Cost, context: &Context) -> Result<()> {
        let (title, Size { microbes, diseases, .. }) = (self.description().title, size);
        context
            .admit(&format!("{title} on {microbes} microbes and {diseases} diseases"), cost.bytes)
    }

    /// The cost of each stage, if both fit.
    fn admitted(&self, training: &Training, context: &Context) -> Result<[Cost; 2]> {
        let size = Size::of(training);
        let [first, second] = self.cost(size);
        self.admit(size, first.then(second), context)?;
        Ok([first, second])
    }

    /// Both stages, on the same links.
    pub async fn fit(&self, training: &Training, seed: Seed, context: &Context) -> Result<Scores> {
        Ok(self.both_stages(training, seed, false, context).await?.scores)
    }

    /// The scores of [`Model::fit`], with their drivers.
    pub async fn explain(
        &self,
        training: &Training,
        seed: Seed,
        context: &Context,
    ) -> Result<Predicted> {
        self.both_stages(training, seed, true, context).await
    }

    async fn both_stages(
        &self,
        training: &Training,
        seed: Seed,
        with_drivers: bool,
        context: &Context,
    ) -> Result<Predicted> {
        let seeds = (seed.derive("prepare"), seed.derive("score"));
        let [first, second] = self.admitted(training, context)?;
        context.expect(first.then(second));
        let contexts = context.split([first, second]);
        let predicted = self.build().fit(training, seeds, with_drivers, &contexts).await?;
        Ok(Predicted { scores: self.checked(predicted.scores)?, ..predicted })
    }

    pub(crate) async fn prepare(
        &self,
        training: &Training,
        seed: Seed,
        context: &Context,
    ) -> Result<Prepared> {
        self.admitted(training, context)?;
        self.build().prepare(training, seed.derive("prepare"), context).await
    }

    pub(crate) async fn score(
        &self,
        features: &[u8],
        examples: Examples<'_>,
        seed: Seed,
        context: &Context,
    ) -> Result<Scores> {
        self.checked(self.build().score(features, examples, seed.derive("score"), context).await?)
    }

    fn checked(&self, mut scores: Scores) -> Result<Scores> {
        if scores.iter().any(|score| !score.is_finite()) {
            let title = self.description().title;
            return Err(Error::Failed(format!("{title} diverged with these settings")));
        }
        // Adding 0 turns -0 into 0, so that equal scores also sort as equal.
        scores.add_scalar_mut(0.0);
        Ok(scores)
    }

    fn build(&self) -> Box<dyn AnyMethod> {
        BUILDERS[self.method](self)
    }
}

impl TryFrom<Unchecked> for Model {
    type Error = Error;

    fn try_from(model: Unchecked) -> Result<Self> {
        Self::new(&model.method)?.with_all(model.settings)
    }
}

impl From<Model> for Unchecked {
    fn from(model: Model) -> Self {
        Self { method: model.description().name.into(), settings: model.settings }
    }
}
