//! The baseline that every method should beat.

use commensal_data::Pair;

use super::{Description, Examples, Method, Model, Prepared};
use crate::run::{Context, Seed};
use crate::{Result, Scores, Training};

pub struct Degree;

impl Method for Degree {
    const DESCRIPTION: Description = Description {
        name: "degree",
        title: "Link counts",
        summary: "Ranks first whatever is reported most often: the microbe's links times the disease's.",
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
        let (microbes, diseases) = links.shape();
        Ok(Scores::from_fn(microbes, diseases, |row, column| {
            let Pair { microbe, disease } = Pair::new(row, column);
            // A disease with no links still gets a ranking.
            links.diseases_of(microbe).len() as f32 * links.microbes_of(disease).len().max(1) as f32
        }))
    }
}
