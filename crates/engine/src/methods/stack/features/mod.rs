//! Describes pairs by the links that are visible, and by their evidence.

mod communities;
mod counts;
mod diseases;
mod microbes;
mod odds;
mod peers;
mod profiles;
mod relatives;
mod sheet;
mod studies;

use commensal_data::{DiseaseId, Links, MicrobeId, Pair};

pub use self::sheet::Columns;
use self::sheet::Sheet;
use super::background::Background;
use super::lessons::PARTS;
use super::table::{Table, add};
use crate::Result;

/// About how many pairs the microbes of one block have.
const BLOCK: usize = 1 << 13;

/// The visible links.
pub struct Graph<'a> {
    background: &'a Background<'a>,
    pub links: Links,
    /// How many links each microbe has.
    pub degrees: Vec<f32>,
    /// How many links each disease has.
    pub sizes: Vec<f32>,
    pub total: f32,
    pub odds: odds::Odds,
}

impl Graph<'_> {
    /// That a pair is a hidden link, by counts alone. A network learns what to add to this.
    pub fn log_odds(&self, pair: Pair) -> f32 {
        let (microbe, disease) = pair.cell();
        let tier = self.background.tree.tiers[microbe];
        self.odds.microbes[microbe] + self.odds.diseases.get(tier, disease) - (PARTS as f32).ln()
    }

    fn profile(&self, microbe: usize) -> impl ExactSizeIterator<Item = usize> + Clone {
        self.links.diseases_of(MicrobeId::new(microbe)).iter().map(|disease| disease.index())
    }

    fn members(&self, disease: usize) -> impl Iterator<Item = usize> + Clone {
        self.links.microbes_of(DiseaseId::new(disease)).iter().map(|microbe| microbe.index())
    }

    /// Each disease's mean of a value of its microbes, drawn a little towards the mean of all.
    fn disease_means(&self, value: impl Fn(usize, usize) -> f32) -> Vec<f32> {
        let sum = |disease| self.members(disease).map(|microbe| value(microbe, disease)).sum();
        let sums: Vec<f32> = (0..self.sizes.len()).map(sum).collect();
        let overall = sums.iter().sum::<f32>() / self.total.max(1.0);
        sums.iter()
            .zip(&self.sizes)
            .map(|(sum, size)| (sum + 2.0 * overall) / (size + 2.0))
            .collect()
    }

    /// Adds the mean of the table's rows for the microbe's diseases.
    fn spread(&self, microbe: usize, table: &Table, sums: &mut [f32]) {
        let share = 1.0 / self.degrees[microbe];
        self.profile(microbe).for_each(|disease| add(sums, share, table.row(disease)));
    }
}

/// All that is worked out once for a set of visible links.
pub struct View<'a> {
    pub graph: Graph<'a>,
    counts: counts::Counts,
    communities: communities::Communities,
    peers: peers::Peers,
    profiles: profiles::Profiles,
    diseases: diseases::Likenesses,
    microbes: microbes::Anchors,
    relatives: relatives::Relatives,
    studies: studies::Studies,
}

impl<'a> View<'a> {
    pub fn new(background: &'a Background<'a>, links: Links) -> Result<Self> {
        let graph = Graph {
            background,
            degrees: links.microbes().map(|m| links.diseases_of(m).len() as f32).collect(),
            sizes: links.diseases().map(|d| links.microbes_of(d).len() as f32).collect(),
            total: links.len() as f32,
            odds: odds::Odds::new(&links, &background.tree.tiers),
            links,
        };
        let shared = diseases::sharing(&graph, |_| 1.0);
        let diseases = diseases::Likenesses::new(&graph, &shared)?;
        Ok(Self {
            counts: counts::Counts::new(&graph),
            communities: communities::Communities::new(&graph),
            peers: peers::Peers::new(&graph, &shared),
            profiles: profiles::Profiles::new(&graph),
            microbes: microbes::Anchors::new(&graph),
            relatives: relatives::Relatives::new(&graph, &diseases.usual),
            studies: studies::Studies::new(&graph),
            diseases,
            graph,
        })
    }

    /// How many microbes are described together.
    pub fn block(diseases: usize) -> usize {
        (BLOCK / diseases).max(32)
    }

    /// Adds the features of these sorted pairs to the columns.
    pub fn describe(&self, pairs: &[Pair], columns: &mut Columns) {
        let (graph, diseases) = (&self.graph, self.graph.sizes.len());
        for microbes in sheet::by_microbe(pairs).chunks(Self::block(diseases)) {
            let sheet = &mut Sheet::new(microbes, diseases, columns);
            self.counts.describe(graph, sheet);
            self.communities.describe(graph, sheet);
            self.peers.describe(graph, sheet);
            self.profiles.describe(graph, sheet);
            self.diseases.describe(graph, sheet);
            self.microbes.describe(graph, sheet);
            self.relatives.describe(graph, sheet);
            self.studies.describe(graph, sheet);
        }
    }
}
