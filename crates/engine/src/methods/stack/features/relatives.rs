//! Whether a microbe's relatives are known in a disease. Its synonyms are never among them.

use super::{Graph, Sheet};
use crate::methods::Driver::Relatives as Kin;
use crate::methods::stack::table::{Table, add};

/// Ring 0 is a microbe's descendants. Ring n is what else descends from its n-th ancestor.
const RINGS: usize = 5;
/// How many of a clade's most reported members a microbe is compared with.
const COMPARED: usize = 24;

type Path = [usize; RINGS];

/// Rows of microbes, summed by clade.
struct Sums {
    /// Of the microbes that are the clade itself.
    own: Table,
    /// Of those that descend from it. Most clades have none, and share the first row, of zeros.
    below: Table,
    /// Each clade's row in `below`.
    rows: Vec<usize>,
}

impl Sums {
    fn new(graph: &Graph, width: usize, add_row: impl Fn(usize, &mut [f32])) -> Self {
        let tree = &graph.background.tree;
        let mut own = Table::zeros(tree.parents.len(), width);
        for (microbe, &clade) in tree.clades.iter().enumerate() {
            add_row(microbe, own.row_mut(clade));
        }
        let (mut rows, mut count) = (vec![0; tree.parents.len()], 1);
        for &parent in &tree.parents {
            if rows[parent] == 0 {
                (rows[parent], count) = (count, count + 1);
            }
        }
        let (mut below, mut inner) = (Table::zeros(count, width), vec![0.0; width]);
        for (clade, &parent) in tree.parents.iter().enumerate().skip(1).rev() {
            inner.copy_from_slice(below.row(rows[clade]));
            add(below.row_mut(rows[parent]), 1.0, &inner);
            add(below.row_mut(rows[parent]), 1.0, own.row(clade));
        }
        Self { own, below, rows }
    }

    /// The ring's sum at each place.
    #[inline]
    fn ring<'a>(&'a self, path: &Path, ring: usize) -> impl Fn(usize) -> f32 + use<'a> {
        let below = |step: usize| self.below.row(self.rows[path[step]]);
        let within = |inner| (below(inner), self.own.row(path[inner]));
        let zeros = self.below.row(0);
        let (all, (inner, own)) = (below(ring), ring.checked_sub(1).map_or((zeros, zeros), within));
        move |place| {
            let sum = all[place] - (inner[place] + own[place]);
            if sum > 0.0 { sum } else { 0.0 }
        }
    }
}

pub struct Relatives {
    paths: Vec<Path>,
    known: Sums,
    /// The same, but each microbe's links share a weight of 1.
    rare: Sums,
    /// How well each disease suits them, by their other diseases.
    suited: Sums,
    /// Their links, and how many of them have any.
    totals: Sums,
    /// The most reported members of each clade, itself included.
    leaders: Vec<Vec<usize>>,
    /// The share of each disease's microbes whose parent, descendant and sibling it has too.
    nesting: [Vec<f32>; 3],
}

impl Relatives {
    pub fn new(graph: &Graph, likeness: &Table) -> Self {
        let (tree, diseases, degrees) = (&graph.background.tree, graph.sizes.len(), &graph.degrees);
        let paths: Vec<Path> = (0..degrees.len()).map(|microbe| tree.path(microbe)).collect();
        let known =
            Sums::new(graph, diseases, |m, row| graph.profile(m).for_each(|d| row[d] += 1.0));
        let rare = Sums::new(graph, diseases, |microbe, row| {
            graph.profile(microbe).for_each(|disease| row[disease] += 1.0 / degrees[microbe]);
        });
        let suited =
            Sums::new(graph, diseases, |microbe, row| graph.spread(microbe, likeness, row));
        let totals =
            Sums::new(graph, 2, |m, row| add(row, 1.0, &[degrees[m], degrees[m].min(1.0)]));
        let mut order: Vec<_> = (0..degrees.len()).filter(|&m| degrees[m] > 0.0).collect();
        order.sort_by(|&a, &b| degrees[b].total_cmp(&degrees[a]));
        let mut leaders = vec![Vec::new(); tree.parents.len()];
        for microbe in order {
            for &clade in paths[microbe][..3].iter().filter(|&&clade| clade != 0) {
                if leaders[clade].len() < COMPARED {
                    leaders[clade].push(microbe);
                }
            }
        }
        let nesting = [
            graph.disease_means(|m, disease| known.own.get(paths[m][1], disease).min(1.0)),
            graph.disease_means(|m, disease| known.ring(&paths[m], 0)(disease).min(1.0)),
            graph.disease_means(|m, disease| known.ring(&paths[m], 1)(disease).min(1.0)),
        ];
        Self { paths, known, rare, suited, totals, leaders, nesting }
    }

    pub fn describe(&self, graph: &Graph, sheet: &mut Sheet) {
        let Self { paths, known, rare, suited, totals, .. } = self;
        let shares =
            &Vec::from_iter(graph.sizes.iter().map(|size| size / graph.total.max(1.0)))[..];
        self.nesting.iter().for_each(|values| sheet.disease(values));
        for ring in 0..RINGS {
            let total = |microbe: usize, place| totals.ring(&paths[microbe], ring)(place);
            sheet.pair(Kin, |microbe| {
                let (found, links) = (known.ring(&paths[microbe], ring), total(microbe, 0));
                move |disease| (found(disease) + 0.5) / (links * shares[disease] + 0.5)
            });
            if ring < 3 {
                sheet.microbe(None, |microbe| total(microbe, 0));
                sheet.microbe(None, |microbe| total(microbe, 1));
                sheet.pair(Kin, |microbe| known.ring(&paths[microbe], ring));
                for (driver, sums) in [(Some(Kin), rare), (None, suited)] {
                    sheet.pair(driver, |microbe| {
                        let (sum, members) = (sums.ring(&paths[microbe], ring), total(microbe, 1));
                        move |disease| sum(disease) / (members + 1.0)
                    });
                }
            }
        }
        for step in [1, 2] {
            sheet.pair(Kin, |microbe| {
                let ancestor = known.own.row(paths[microbe][step]);
                move |disease| ancestor[disease].min(1.0)
            });
            sheet.microbe(None, |microbe| totals.own.get(paths[microbe][step], 0));
        }
        sheet.pair(None, |microbe| {
            let parent = suited.own.row(paths[microbe][1]);
            move |disease| parent[disease]
        });
        // How often the microbe comes with each kind of relative in its own diseases.
        let usually = |microbe: usize, with: &dyn Fn(usize) -> f32| {
            graph.profile(microbe).map(|disease| with(disease).min(1.0)).sum::<f32>()
        };
        sheet.microbe(None, |m| {
            usually(m, &|d| known.own.get(paths[m][1], d)) / (totals.own.get(paths[m][1], 0) + 1.0)
        });
        sheet.microbe(None, |m| {
            usually(m, &|d| known.own.get(paths[m][1], d)) / (graph.degrees[m] + 1.0)
        });
        sheet.microbe(None, |m| usually(m, &known.ring(&paths[m], 0)) / (graph.degrees[m] + 1.0));
        sheet.microbe(None, |m| usually(m, &known.ring(&paths[m], 1)) / (graph.degrees[m] + 1.0));
        self.companions(graph, sheet);
    }

    /// Close relatives, each weighted by how often the microbe is found where that one is.
    fn companions(&self, graph: &Graph, sheet: &mut Sheet) {
        let diseases = graph.sizes.len();
        let mut has = vec![0.0; diseases];
        let both = sheet.block(2 * diseases, |microbe, row| {
            let (sums, largest) = row.split_at_mut(diseases);
            let [own, parent, ..] = self.paths[microbe];
            graph.profile(microbe).for_each(|disease| has[disease] = 1.0);
            for &other in self.leaders[parent].iter().filter(|&&other| self.paths[other][0] != own)
            {
                let shared: f32 = graph.profile(other).map(|disease| has[disease]).sum();
                let follows = shared / (graph.degrees[other] + 1.0);
                for disease in graph.profile(other) {
                    sums[disease] += follows * shared / (graph.degrees[microbe] + 1.0);
                    largest[disease] = largest[disease].max(follows);
                }
            }
            graph.profile(microbe).for_each(|disease| has[disease] = 0.0);
        });
        sheet.table(Kin, &both);
    }
}
