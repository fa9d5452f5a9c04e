//! Resource allocation: paths of three links, each divided by its inner nodes' degrees.

use super::propagation::{self, propagate};
use super::{Description, Model, OneStage, Size};
use crate::run::{Context, Cost, Seed};
use crate::{Result, Scores, Training};

pub struct Walk;

impl OneStage for Walk {
    const DESCRIPTION: Description = Description {
        name: "walk",
        title: "Three-step walk",
        summary: "Follows links from the microbe to its diseases, to their other microbes, and on \
            to those microbes' diseases.",
        parameters: &[],
        studies: &[],
        quick: &[],
    };

    fn new(_: &Model) -> Self {
        Self
    }

    fn cost(&self, size: Size) -> Cost {
        propagation::cost(size)
    }

    async fn score(&self, training: &Training, _: Seed, context: &Context) -> Result<Scores> {
        let links = &training.links;
        Ok(propagate(links, context, &|target, weights| {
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
