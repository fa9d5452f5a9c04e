//! What the evidence adds to the links: studies, directions and body sites.

use commensal_data::Direction;

use super::{Graph, Sheet};
use crate::methods::Driver::{Popularity, SimilarDiseases, SimilarMicrobes};
use crate::methods::stack::background::Signature;
use crate::methods::stack::table::{Table, add, raise};

pub struct Studies {
    /// The visible signatures that each microbe is in.
    reports: Vec<Vec<usize>>,
    /// How many microbes each signature has.
    lengths: Vec<f32>,
    /// For each signature, how much each disease's signatures resemble it.
    echoes: Table,
    /// For each body site or publication, the share of each disease's reports that it has.
    shares: Table,
    /// For each disease: its reports for each link, and its signatures.
    effort: [Vec<f32>; 2],
    /// Whether two diseases move their shared microbes the same way, from -1 to 1.
    agreement: Table,
    /// Each microbe's diseases, with the mean direction in each.
    signs: Vec<Vec<(usize, f32)>>,
}

fn sign(signature: &Signature) -> f32 {
    match signature.direction {
        Some(Direction::Raised) => 1.0,
        Some(Direction::Lowered) => -1.0,
        None => 0.0,
    }
}

impl Studies {
    pub fn new(graph: &Graph) -> Self {
        let (signatures, diseases) = (&graph.background.signatures, graph.sizes.len());
        let mut reports = vec![Vec::new(); graph.degrees.len()];
        let mut members = vec![Vec::new(); signatures.len()];
        for report in graph.background.reports.iter().filter(|r| graph.links.contains(r.pair)) {
            reports[report.pair.microbe.index()].push(report.signature);
            members[report.signature].push(report.pair.microbe.index());
        }
        let lengths: Vec<_> = members.iter().map(|members| members.len() as f32).collect();
        let mut effort = [vec![0.0; diseases], vec![0.0; diseases]];
        for (signature, length) in signatures.iter().zip(&lengths) {
            effort[0][signature.disease] += length;
            effort[1][signature.disease] += length.min(1.0);
        }
        let texts =
            |signature: &Signature| [signature.site, signature.publication].into_iter().flatten();
        let mut shares = Table::zeros(
            signatures.iter().flat_map(texts).max().map_or(0, |last| last + 1),
            diseases,
        );
        for (signature, length) in signatures.iter().zip(&lengths) {
            let share = length / effort[0][signature.disease].max(1.0);
            texts(signature).for_each(|text| shares.row_mut(text)[signature.disease] += share);
        }
        effort[0]
            .iter_mut()
            .zip(&graph.sizes)
            .for_each(|(sum, size)| *sum = (*sum - size) / (size + 2.0));
        let signs = reports.iter().map(|reports| {
            let links = reports.chunk_by(|&a, &b| signatures[a].disease == signatures[b].disease);
            let sum = |link: &[usize]| link.iter().map(|&at| sign(&signatures[at])).sum::<f32>();
            let signs =
                links.map(|link| (signatures[link[0]].disease, sum(link) / link.len() as f32));
            signs.filter(|&(_, sign)| sign != 0.0).collect::<Vec<_>>()
        });
        let signs: Vec<_> = signs.collect();
        let mut agreement = Table::zeros(diseases, diseases);
        for signs in &signs {
            for &(from, first) in signs {
                let row = agreement.row_mut(from);
                signs.iter().for_each(|&(to, second)| {
                    row[to] += first * second / (graph.sizes[from] + 5.0);
                });
            }
        }
        agreement.0.fill_diagonal(0.0);
        let echoes = echoes(graph, &reports, &members);
        Self { reports, lengths, echoes, shares, effort, agreement, signs }
    }

    pub fn describe(&self, graph: &Graph, sheet: &mut Sheet) {
        let signatures = &graph.background.signatures;
        let count = |microbe: usize| self.reports[microbe].len() as f32;
        let mean = |microbe: usize, value: &dyn Fn(usize) -> f32| {
            self.reports[microbe].iter().map(|&at| value(at)).sum::<f32>() / (count(microbe) + 1.0)
        };
        sheet.microbe(Popularity, |m| (count(m) - graph.degrees[m]) / (graph.degrees[m] + 1.0));
        sheet.microbe(None, |microbe| mean(microbe, &|at| sign(&signatures[at])));
        sheet.microbe(None, |microbe| mean(microbe, &|at| 1.0 / self.lengths[at]));
        self.effort.iter().for_each(|values| sheet.disease(values));
        sheet.rows(SimilarMicrobes, |microbe, row| {
            self.reports[microbe]
                .iter()
                .for_each(|&at| add(row, 1.0 / count(microbe), self.echoes.row(at)));
        });
        sheet.rows(SimilarMicrobes, |microbe, row| {
            self.reports[microbe].iter().for_each(|&at| raise(row, self.echoes.row(at)));
        });
        sheet.rows(SimilarDiseases, |microbe, row| {
            for site in self.reports[microbe].iter().filter_map(|&at| signatures[at].site) {
                add(row, 1.0 / count(microbe), self.shares.row(site));
            }
        });
        for text in [|s: &Signature| s.site, |s: &Signature| s.publication] {
            sheet.rows(SimilarDiseases, |microbe, row| {
                let texts = self.reports[microbe].iter().filter_map(|&at| text(&signatures[at]));
                texts.for_each(|text| raise(row, self.shares.row(text)));
            });
        }
        // A microbe is likely in a disease when its other diseases all point one way there.
        sheet.rows(SimilarDiseases, |microbe, row| {
            for &(disease, sign) in &self.signs[microbe] {
                add(row, sign / graph.degrees[microbe], self.agreement.row(disease));
            }
            row.iter_mut().for_each(|vote| *vote = vote.abs());
        });
    }
}

/// Sums the cubed cosines of each signature with those of each other disease.
fn echoes(graph: &Graph, reports: &[Vec<usize>], members: &[Vec<usize>]) -> Table {
    let signatures = &graph.background.signatures;
    let weights: Vec<_> =
        reports.iter().map(|reports| 1.0 / (reports.len() as f32).sqrt()).collect();
    let scale = |members: &Vec<usize>| {
        1.0 / (members.iter().map(|&m| weights[m]).sum::<f32>() + 0.5).sqrt()
    };
    let scales: Vec<_> = members.iter().map(scale).collect();
    let (mut shared, mut met) = (vec![0.0; members.len()], Vec::new());
    Table::filled(members.len(), graph.sizes.len(), |own, row| {
        for &microbe in &members[own] {
            for &other in &reports[microbe] {
                if shared[other] == 0.0 {
                    met.push(other);
                }
                shared[other] += weights[microbe];
            }
        }
        for other in met.drain(..) {
            let cosine = std::mem::take(&mut shared[other]) * scales[own] * scales[other];
            row[signatures[other].disease] += cosine.powi(3);
        }
        row[signatures[own].disease] = 0.0;
    })
}
