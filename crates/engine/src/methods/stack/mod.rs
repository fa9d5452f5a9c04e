//! The default method: a network learns to find hidden links from many cheap features of a pair.

mod background;
mod features;
mod lessons;
mod ranker;
mod synonyms;
mod table;
mod tree;

use commensal_data::{Links, Pair};
use commensal_learn::network::Settings;

use self::background::Background;
use self::features::View;
use self::lessons::{Case, Lessons};
use self::ranker::Ranker;
use self::synonyms::Turns;
use super::{
    Description, Drivers, Examples, Kind, Method, Model, Parameter, Predicted, Prepared, Study,
};
use crate::run::{Context, Seed};
use crate::{Error, Result, Scores, Training};

/// The tables of diseases x diseases then take about 1 GB, which a browser's worker can still allocate.
const MOST_DISEASES: usize = 3_000;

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

impl Method for Stack {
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

    type Features = ();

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
        Ok(self.fit(examples.training, Drivers::default(), seed, context).await?.scores)
    }

    async fn explain(
        &self,
        (): (),
        examples: Examples<'_>,
        seed: Seed,
        context: &Context,
    ) -> Result<Predicted> {
        let drivers = Drivers::new(examples.training.links.shape());
        self.fit(examples.training, drivers, seed, context).await
    }
}

impl Stack {
    /// Fills in `drivers`, unless they are empty.
    async fn fit(
        &self,
        training: &Training,
        drivers: Drivers,
        seed: Seed,
        context: &Context,
    ) -> Result<Predicted> {
        let (links, (microbes, diseases)) = (&training.links, training.links.shape());
        if diseases > MOST_DISEASES {
            return Err(Error::Refused(format!(
                "stack takes at most {MOST_DISEASES} diseases, not {diseases}; \
                are microbes and diseases swapped? If not, choose the method walk"
            )));
        }
        let background = Background::new(training);
        let turns = Turns::new(&background.tree, links);
        let mut predicted = Predicted { scores: Scores::zeros(microbes, diseases), drivers };
        let (mut rankers, mut done) = (Case::ALL.map(|_| None), 0);
        context.stage("Learning from hidden links", 0, 1);
        for turn in 0..turns.count() {
            let view = View::new(&background, turns.visible(links, turn))?;
            for block in turns.microbes(turn).chunks(view.block()) {
                let mut pairs = Case::ALL.map(|_| Vec::new());
                for pair in block.iter().flat_map(|&m| (0..diseases).map(move |d| Pair::new(m, d)))
                {
                    pairs[Case::of(&view.graph, pair) as usize].push(pair);
                }
                for (case, pairs) in
                    Case::ALL.into_iter().zip(pairs).filter(|(_, pairs)| !pairs.is_empty())
                {
                    let ranker = match &mut rankers[case as usize] {
                        Some(ranker) => ranker,
                        empty => empty.insert(self.learn(
                            &background,
                            &turns.visible(links, 0),
                            case,
                            seed,
                        )?),
                    };
                    ranker.score(&view, &pairs, &mut predicted).await?;
                }
                done += block.len();
                context.stage("Scoring", done, microbes);
            }
        }
        Ok(predicted)
    }

    fn learn(
        &self,
        background: &Background,
        links: &Links,
        case: Case,
        seed: Seed,
    ) -> Result<Ranker> {
        let rng = &mut seed.generator(case);
        let lessons = Lessons::new(background, links, case, self.hidden_links, rng)?;
        Ok(Ranker::fit(case, lessons, self.network, rng))
    }
}
