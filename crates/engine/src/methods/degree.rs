//! The baseline that every method should beat.

use commensal_data::Pair;

use super::size::NANOSECOND;
use super::{Description, Model, OneStage, Size};
use crate::run::{Context, Cost, Seed};
use crate::{Result, Scores, Training};

pub struct Degree;

impl OneStage for Degree {
    const DESCRIPTION: Description = Description {
        name: "degree",
        title: "Link counts",
        summary: "Ranks first whatever is reported most often: the microbe's links times the disease's.",
        parameters: &[],
        studies: &[],
        quick: &[],
    };

    fn new(_: &Model) -> Self {
        Self
    }

    fn cost(&self, size: Size) -> Cost {
        Cost::new(0.0, 2.0 * NANOSECOND * size.pairs())
    }

    async fn score(&self, training: &Training, _: Seed, _: &Context) -> Result<Scores> {
        let links = &training.links;
        let (microbes, diseases) = links.shape();
        Ok(Scores::from_fn(microbes, diseases, |row, column| {
            let Pair { microbe, disease } = Pair::new(row, column);
            // A disease with no links still gets a ranking.
            links.diseases_of(microbe).len() as f32 * links.microbes_of(disease).len().max(1) as f32
        }))
    }
}
