//! The default method: a network learns to find hidden links from many cheap features of a pair.

mod background;
mod cost;
mod features;
mod lessons;
mod ranker;
mod scoring;
mod synonyms;
mod table;
mod tree;

use commensal_learn::network::Settings;

use self::background::Background;
use self::lessons::Lessons;
use self::ranker::Ranker;
use self::scoring::Scorer;
pub(crate) use self::scoring::Shares;
use self::synonyms::Turns;
use super::{Description, Kind, Model, OneStage, Parameter, Predicted, Size, Study};
use crate::run::{Context, Cost, Seed};
use crate::{Result, Scores, Training};

const LEARNING: &str = "Learning from hidden links";

const HIDDEN_LINKS: Parameter = Parameter {
    key: "hidden-links",
    help: "About how many links are hidden to learn from, a tenth of the data's at a time.",
    default: "8000",
    kind: Kind::Whole(1, 100_000),
};
const UNITS: Parameter = Parameter {
    key: "units",
    help: "The width of the network's hidden layer.",
    default: "64",
    kind: Kind::Whole(1, 512),
};
const EPOCHS: Parameter = Parameter {
    key: "epochs",
    help: "How many times the network sees each example.",
    default: "3",
    kind: Kind::Whole(1, 100),
};
const PENALTY: Parameter = Parameter {
    key: "penalty",
    help: "The penalty on the network's weights. Higher makes it more nearly linear.",
    default: "0.0005",
    kind: Kind::Real(0.0, 1.0),
};

pub struct Stack {
    hidden_links: usize,
    network: Settings,
}

impl OneStage for Stack {
    const DESCRIPTION: Description = Description {
        name: "stack",
        title: "Stack",
        summary: "Hides known links and learns to find them again, from related taxa, similar \
            diseases, similar microbes and how often each is reported.",
        parameters: &[HIDDEN_LINKS, UNITS, EPOCHS, PENALTY],
        studies: &[Study {
            name: "penalty",
            title: "The penalty on weights",
            axes: &[(PENALTY.key, &["0", "0.0001", "0.0005", "0.002", "0.01"])],
        }],
        quick: &[(HIDDEN_LINKS.key, "200"), (UNITS.key, "8")],
    };

    fn new(model: &Model) -> Self {
        let network = Settings {
            units: model.get(&UNITS),
            epochs: model.get(&EPOCHS),
            batch: 256,
            rate: 0.005,
            penalty: model.get(&PENALTY),
        };
        Self { hidden_links: model.get(&HIDDEN_LINKS), network }
    }

    fn cost(&self, size: Size) -> Cost {
        self.learning(size).into_iter().sum::<Cost>().then(self.scoring(size))
    }

    async fn score(&self, training: &Training, seed: Seed, context: &Context) -> Result<Scores> {
        Ok(self.fit(training, false, seed, context).await?.scores)
    }

    async fn explain(
        &self,
        training: &Training,
        seed: Seed,
        context: &Context,
    ) -> Result<Predicted> {
        self.fit(training, true, seed, context).await
    }
}

impl Stack {
    async fn fit(
        &self,
        training: &Training,
        with_drivers: bool,
        seed: Seed,
        context: &Context,
    ) -> Result<Predicted> {
        let (size, background) = (Size::of(training), Background::new(training));
        let turns = Turns::new(&background.tree, &training.links);
        let (cases, links) = (turns.cases(&training.links), turns.visible(&training.links, 0));
        let of_all_cases = cases.iter().flat_map(|_| self.learning(size)).sum();
        let [learning, scoring] = context.split([of_all_cases, self.scoring(size)]);

        let mut rankers = Vec::new();
        for (place, &case) in cases.iter().enumerate() {
            let [describing, fitting] =
                learning.part(place..place + 1, cases.len()).split(self.learning(size));
            let rng = &mut seed.generator(case);
            let report = |done, of| describing.stage(LEARNING, done, of);
            let lessons = Lessons::new(&background, &links, case, self.hidden_links, rng, &report)?;
            fitting.stage(LEARNING, 0, 1);
            rankers.push(Ranker::fit(case, lessons, self.network, rng).await?);
        }
        let scorer = Scorer { rankers, with_drivers };
        scorer.score(training, &background, self.scoring(size), &scoring).await
    }
}
