//! Writing any of the page's tables, as a job: a large one takes seconds.

use std::cmp::Reverse;
use std::sync::Arc;

use commensal_data::export::{self, Cell, Format};
use commensal_data::reports::{self, Reports, Tally};
use commensal_data::{Dataset, Links, import};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use crate::Result;
use crate::evaluation::Evaluation;
use crate::matching::{self, Matches};
use crate::methods::Predicted;
use crate::ranking::{self, Focus, Query, Table, Versus};
use crate::run::{Context, Job};
use crate::worth::HitRates;

#[derive(Clone, Serialize, Deserialize)]
pub struct Tabulate {
    pub content: Content,
    pub format: Format,
}

#[derive(Clone, Serialize, Deserialize)]
pub enum Content {
    Links(Arc<Dataset>),
    Known(Arc<Dataset>, Focus),
    Names(Arc<Dataset>),
    Candidates(Ranking, Option<Arc<HitRates>>),
    Scores(Arc<Dataset>, Arc<Predicted>),
    Versus(Arc<Dataset>, Versus),
    Leaderboard(Arc<Evaluation>),
    Folds(Arc<Evaluation>),
    HitRates(Arc<Evaluation>),
    Taxa(Arc<Dataset>, Arc<Matches>),
    ResemblingDiseases(Arc<Dataset>, Arc<Matches>),
    SuggestedTaxa(Arc<Dataset>, Arc<Matches>),
}

/// All that a list of candidates is made from.
#[derive(Clone, Serialize, Deserialize)]
pub struct Ranking {
    pub dataset: Arc<Dataset>,
    pub predicted: Arc<Predicted>,
    pub query: Query,
    /// As in a [`Table`].
    pub marks: Vec<(String, Links)>,
}

impl Job for Ranking {
    type Output = Vec<ranking::Candidate>;

    async fn run(&self, _: &Context) -> Result<Self::Output> {
        let Self { dataset, predicted, query, .. } = self;
        Ok(ranking::candidates(&predicted.scores, dataset, &dataset.links(), query))
    }
}

impl Job for Tabulate {
    type Output = ByteBuf;

    async fn run(&self, context: &Context) -> Result<ByteBuf> {
        context.stage("Writing the table", 0, 1);
        let format = self.format;
        Ok(ByteBuf::from(match &self.content {
            Content::Links(dataset) => export::links(dataset, format),
            Content::Known(dataset, focus) => known(dataset, *focus, format),
            Content::Names(dataset) => names(dataset, format),
            Content::Candidates(ranking, rates) => candidates(ranking, rates.as_deref(), format),
            Content::Scores(dataset, all) => ranking::matrix(dataset, &all.scores, format),
            Content::Versus(dataset, versus) => versus.table(dataset, format),
            Content::Leaderboard(evaluation) => evaluation.leaderboard_table(format),
            Content::Folds(evaluation) => evaluation.folds_table(format),
            Content::HitRates(evaluation) => evaluation.hit_rate_table(format),
            Content::Taxa(data, found) => matching::tables::taxa(found, data, format),
            Content::ResemblingDiseases(data, found) => {
                matching::tables::diseases(found, data, format)
            }
            Content::SuggestedTaxa(data, found) => {
                matching::tables::suggestions(found, data, format)
            }
        }))
    }
}

fn candidates(ranking: &Ranking, hit_rates: Option<&HitRates>, format: Format) -> Vec<u8> {
    let Ranking { dataset, predicted, query, marks } = ranking;
    let links = &dataset.links();
    let ranked = ranking::candidates(&predicted.scores, dataset, links, query);
    Table { dataset, links, predicted, marks, hit_rates }.write(&ranked, format)
}

/// The most often reported first.
fn known(dataset: &Dataset, focus: Focus, format: Format) -> Vec<u8> {
    let (links, reports) = (dataset.links(), Reports::new(dataset));
    let pairs = links.pairs().filter(|&pair| focus.holds(pair));
    let mut rows: Vec<_> = pairs.map(|pair| (pair, reports.tallies(dataset, pair))).collect();
    rows.sort_by_key(|(_, sites)| Reverse(sites.iter().map(Tally::total).sum::<usize>()));
    let rows = rows.iter().map(|(pair, sites)| {
        let sum = |count: fn(&Tally) -> usize| Cell::from(sites.iter().map(count).sum::<usize>());
        [
            Cell::from(&dataset[pair.microbe].name),
            Cell::from(&dataset[pair.disease].name),
            sum(|site| site.raised),
            sum(|site| site.lowered),
            sum(|site| site.unstated),
            reports::directions(sites).into(),
        ]
    });
    export::table(
        format,
        ["microbe", "disease", "raised", "lowered", "not_stated", "by_site"],
        rows,
    )
}

/// One row a spelling.
fn names(dataset: &Dataset, format: Format) -> Vec<u8> {
    let rows = import::matches(dataset).flat_map(|node| {
        node.spellings.iter().map(move |spelling| {
            let (id, found) = node.found.clone().unzip();
            [
                Cell::from(node.side.to_string()),
                spelling.into(),
                node.name.into(),
                id.into(),
                found.into(),
            ]
        })
    });
    export::table(format, ["kind", "as_typed", "name", "id", "matched_to"], rows)
}
