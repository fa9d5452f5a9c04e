//! Scores every pair with the trained rankers, in shares that threads or workers can take.

use commensal_data::{Dataset, Links, Pair};
use serde::{Deserialize, Serialize};

use super::background::Background;
use super::features::{Columns, View};
use super::lessons::Case;
use super::ranker::Ranker;
use super::synonyms::Turns;
use crate::methods::{Drivers, Predicted};
use crate::run::{Context, Cost, Tasks};
use crate::{Result, Scores, Training};

const STAGE: &str = "Scoring";
/// Each share describes the links anew and may start a worker, which only so much work repays.
const LEAST_SECONDS: f64 = 0.5;

#[derive(Serialize, Deserialize)]
pub struct Scorer {
    /// One for each case that occurs.
    pub rankers: Vec<Ranker>,
    pub with_drivers: bool,
}

/// Some microbes, and a row of scores for each.
type Share = (Vec<usize>, Predicted);

impl Scorer {
    pub async fn score(
        self,
        training: &Training,
        background: &Background<'_>,
        cost: Cost,
        context: &Context,
    ) -> Result<Predicted> {
        let mut whole = self.blank(training.links.shape());
        let mut keep = |_, (microbes, share): Share| whole.set_rows(&microbes, &share);
        match context.width(&vec![cost; (cost.seconds / LEAST_SECONDS).min(1e3) as usize], 0.0) {
            1 => keep(0, self.share(background, &training.links, (0, 1), context)?),
            count => {
                let shares = Shares { scorer: self, dataset: training.dataset.clone(), count };
                context.for_each(STAGE, &shares, keep).await?;
            }
        }
        Ok(whole)
    }

    /// The first turn is dealt out a block at a time, and each later, short one as a whole.
    /// Blocks are the same however many shares there are, and so are the scores.
    fn share(
        &self,
        background: &Background,
        links: &Links,
        (own, shares): (usize, usize),
        context: &Context,
    ) -> Result<Share> {
        let (turns, (microbes, diseases)) = (Turns::new(&background.tree, links), links.shape());
        let size = View::block(diseases);
        let first =
            turns.microbes(0).chunks(size).skip(own).step_by(shares).collect::<Vec<_>>().concat();
        let later = (1..turns.count()).filter(|turn| turn % shares == own);
        let work = [(0, first)].into_iter().chain(later.map(|turn| (turn, turns.microbes(turn))));
        let work: Vec<_> = work.collect();
        let taken: Vec<_> = work.iter().flat_map(|(_, microbes)| microbes).copied().collect();
        let mut rows = vec![0; microbes];
        taken.iter().enumerate().for_each(|(row, &microbe)| rows[microbe] = row);

        let mut predicted = self.blank((taken.len(), diseases));
        let mut keep = |pair: Pair, score, gains: Option<_>| {
            let place = Pair::new(rows[pair.microbe.index()], pair.disease.index());
            predicted.scores[place.cell()] = score;
            gains.into_iter().for_each(|gains| predicted.drivers.set(place, gains));
        };
        let (columns, mut averages, mut done) = (&mut Columns::default(), Vec::new(), 0);
        for (turn, microbes) in &work {
            context.stage(STAGE, done, taken.len());
            let view = View::new(background, turns.visible(links, *turn))?;
            if self.with_drivers && *turn == 0 {
                averages.extend(self.rankers.iter().map(|ranker| ranker.average(&view, columns)));
            }
            for block in microbes.chunks(size) {
                for (at, ranker) in self.rankers.iter().enumerate() {
                    let all =
                        block.iter().flat_map(|&m| (0..diseases).map(move |d| Pair::new(m, d)));
                    let pairs: Vec<_> = all
                        .filter(|&pair| Case::of(&view.graph.links, pair) == ranker.case)
                        .collect();
                    ranker.score(&view, &pairs, averages.get(at), columns, &mut keep);
                }
                done += block.len();
                context.stage(STAGE, done, taken.len());
            }
        }
        Ok((taken, predicted))
    }

    fn blank(&self, shape: (usize, usize)) -> Predicted {
        let drivers = if self.with_drivers { Drivers::new(shape) } else { Drivers::default() };
        Predicted { scores: Scores::zeros(shape.0, shape.1), drivers }
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Shares {
    scorer: Scorer,
    dataset: Dataset,
    count: usize,
}

impl Tasks for Shares {
    type Output = Share;

    fn count(&self) -> usize {
        self.count
    }

    async fn run(&self, task: usize, context: &Context) -> Result<Share> {
        let training = Training::new(self.dataset.clone())?;
        self.scorer.share(&Background::new(&training), &training.links, (task, self.count), context)
    }
}
