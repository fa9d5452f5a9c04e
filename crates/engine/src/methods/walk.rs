//! Resource allocation: paths of three links, each divided by its inner nodes' degrees.

use super::propagation::propagate;
use super::{Description, Examples, Method, Model, Prepared};
use crate::run::{Context, Seed};
use crate::{Result, Scores, Training};

pub struct Walk;

impl Method for Walk {
    const DESCRIPTION: Description = Description {
        name: "walk",
        title: "Three-step walk",
        summary: "Follows links from the microbe to its diseases, to their other microbes, and on \
            to those microbes' diseases.",
        parameters: &[],
        studies: &[],
        quick: &[],
    };

    type Features = ();

    fn new(_: &Model) -> Self {
        Self
    }

    async fn prepare(&self, _: &Training, _: Seed, _: &Context) -> Result<Prepared<()>> {
        Ok(().into())
    }

    async fn score(&self, (): (), examples: Examples<'_>, _: Seed, _: &Context) -> Result<Scores> {
        let links = &examples.training.links;
        Ok(propagate(links, &|target, weights| {
            for &microbe in links.microbes_of(target) {
                let sources = links.diseases_of(microbe);
                for &source in sources {
                    let choices = links.microbes_of(source).len() * sources.len();
                    weights[source.index()] += (choices as f32).recip();
                }
            }
        }))
    }
}
