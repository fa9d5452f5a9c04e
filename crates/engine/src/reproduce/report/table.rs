//! An experiment that cross-validates some rows.

use std::collections::HashMap;

use indexmap::IndexSet;

use super::{NOTHING, departures_of, failure, list_departures};
use crate::evaluation::Metric::{self, AveragePrecision, SampledAuc, SampledAupr};
use crate::evaluation::{Evaluation, Row};
use crate::figure;
use crate::report::html::Align::{Number, Text};
use crate::report::html::{Document, Html};
use crate::reproduce::papers::{Cut, Figures};
use crate::reproduce::section::{Section, Table};
use crate::reproduce::unit::Outcome;
use crate::reproduce::{Reproduction, their_folds};

/// The papers' six, and then two over all unknown pairs.
const METRICS: [Metric; 8] = [
    SampledAuc,
    SampledAupr,
    Metric::Accuracy,
    Metric::Precision,
    Metric::Recall,
    Metric::F1,
    Metric::Auc,
    AveragePrecision,
];

struct Results<'a> {
    table: &'a Table,
    evaluation: Evaluation,
    /// By row of the evaluation.
    failures: HashMap<usize, String>,
}

pub fn write(document: &mut Document, run: &Reproduction, section: &Section, table: &Table) {
    let (mut evaluation, mut failures) = (table.outline.clone(), HashMap::new());
    let count = evaluation.rows.len();
    for (place, unit) in section.units.iter().enumerate() {
        let (row, fold) = (place % count, place / count);
        if let Some(Ok(Outcome::Measured(result))) = run.outcomes.get(&unit.key) {
            evaluation.rows[row].folds[fold] = Some(*result.clone());
        }
        failures.extend(failure(run, unit.key).map(|cause| (row, cause)));
    }
    let results = Results { table, evaluation, failures };
    let evaluation = &results.evaluation;

    let everywhere = results.common_departures();
    let basis = results.basis(run);
    if table.rows.len() == 1 {
        results.one_row(document, &basis);
    } else {
        results.rows(document, &basis, &everywhere);
    }
    evaluation.notes.iter().for_each(|note| document.add("small", note));
    let figure = match &table.sweep {
        Some(sweep) => {
            results.best(document);
            sweep.figure(evaluation, SampledAuc)
        }
        None if table.rows.len() == 1 => figure::evaluation::roc(evaluation),
        None => {
            results.tests(document);
            figure::evaluation::leak_in(evaluation, SampledAuc)
        }
    };
    figure.into_iter().for_each(|figure| document.figure(figure));
    let lacks_folds =
        run.paper.has_folds && run.inputs.folds.is_none() && table.cut == Cut::TenFolds;
    let missing = lacks_folds.then(their_folds::missing);
    list_departures(document, section, missing.into_iter().chain(everywhere));
}

fn published(figures: Figures, metric: Metric) -> Html {
    decimal(figures.iter().find(|figure| figure.0 == metric).map(|figure| figure.1))
}

fn decimal(value: Option<f64>) -> Html {
    value.map_or(NOTHING.into(), |value| format!("{value:.4}").into())
}

/// The method's title, and the settings that tell the row from the others.
fn title(row: &Row) -> String {
    let title = row.model.as_ref().map_or("", |model| model.description().title);
    let settings = row.label.split_once(' ').map(|(_, settings)| format!(", {settings}"));
    title.to_owned() + &settings.unwrap_or_default()
}

impl Results<'_> {
    /// What the means rest on.
    fn basis(&self, run: &Reproduction) -> String {
        let data = if self.table.cut == Cut::Second { run.paper.second.name() } else { "MDAID" };
        let theirs = self.table.cut == Cut::TenFolds && run.inputs.folds.is_some();
        let count = self.evaluation.folds.len();
        let folds =
            if count == 1 { "One fold".into() } else { format!("Means over {count} folds") };
        format!("{folds} of {data}{}.", if theirs { ", as the authors cut it" } else { "" })
    }

    fn departures(&self, row: usize) -> IndexSet<String> {
        let Row { model, label, .. } = &self.evaluation.rows[row];
        model.iter().flat_map(|model| departures_of(model, label)).collect()
    }

    /// Those that every row has, and so are said once.
    fn common_departures(&self) -> IndexSet<String> {
        let all = (0..self.table.rows.len()).map(|row| self.departures(row));
        all.reduce(|common, own| &common & &own).unwrap_or_default()
    }

    /// Why an as-published row or its twin has fewer folds than it should.
    fn shortfalls(&self, row: usize) -> IndexSet<String> {
        let both = [Some(row), self.evaluation.twin(row)].into_iter().flatten();
        let shortfall = |row: usize| {
            let Row { folds, protocol, .. } = &self.evaluation.rows[row];
            let (done, all) = (folds.iter().flatten().count(), folds.len());
            let count = (done < all).then(|| format!("{done} of {all} {protocol} folds finished."));
            count.into_iter().chain(self.failures.get(&row).cloned())
        };
        both.flat_map(shortfall).collect()
    }

    fn one_row(&self, document: &mut Document, basis: &str) {
        let evaluation = &self.evaluation;
        let line = |metric: Metric| {
            let ours = [Some(0), evaluation.twin(0), Some(evaluation.degree)].map(|row| {
                let mean = decimal(row.and_then(|row| evaluation.mean(row, metric)));
                let deviation = row.and_then(|row| evaluation.deviation(row, metric));
                mean.with_small_print(deviation.map(|deviation| format!("± {deviation:.4}")))
            });
            let name = Html::from(metric.title()).with_small_print([metric.help()]);
            [name, published(self.table.rows[0].0, metric)].into_iter().chain(ours).collect()
        };
        let caption = format!(
            "{}. {basis} ± is the standard deviation between folds. As published, a pair is called \
            positive at the best threshold for the test fold; leak-free, if it is in the top half.",
            title(&evaluation.rows[0])
        );
        let columns = [
            ("Metric", Text),
            ("Paper", Number),
            ("As published", Number),
            ("Leak-free", Number),
            ("Counting links", Number),
        ];
        document.table(&caption, &columns, METRICS.map(line));
        self.shortfalls(0).iter().for_each(|shortfall| document.add("p", shortfall));
    }

    fn rows(&self, document: &mut Document, basis: &str, everywhere: &IndexSet<String>) {
        let evaluation = &self.evaluation;
        let cells = |name: Html, figures: Figures, leaky: Option<usize>, clean: Option<usize>| {
            let mean = |row: Option<usize>, metric| {
                decimal(row.and_then(|row| evaluation.mean(row, metric)))
            };
            vec![
                name,
                published(figures, SampledAuc),
                published(figures, SampledAupr),
                mean(leaky, SampledAuc),
                mean(leaky, SampledAupr),
                mean(clean, SampledAuc),
                mean(clean, SampledAupr),
                mean(clean, AveragePrecision),
            ]
        };
        let line = |(row, &(figures, remark)): (usize, &(Figures, &str))| {
            let remark = (!remark.is_empty()).then(|| remark.to_owned());
            let own = &self.departures(row) - everywhere;
            let notes = remark.into_iter().chain(own).chain(self.shortfalls(row));
            let name = Html::from(title(&evaluation.rows[row])).with_small_print(notes);
            cells(name, figures, Some(row), evaluation.twin(row))
        };
        let baseline = cells("Counting links (degree)".into(), &[], None, Some(evaluation.degree));
        let caption = format!(
            "{basis} AUC and AUPR are the papers': held-out links against as many sampled pairs. AP \
            is the average precision among all unknown pairs."
        );
        let columns = [
            ("Row, with its departures", Text),
            ("Paper AUC", Number),
            ("Paper AUPR", Number),
            ("As published AUC", Number),
            ("As published AUPR", Number),
            ("Leak-free AUC", Number),
            ("Leak-free AUPR", Number),
            ("Leak-free AP", Number),
        ];
        let lines = self.table.rows.iter().enumerate().map(line);
        document.table(&caption, &columns, lines.chain([baseline]));
    }

    /// Which point of a study we find best.
    fn best(&self, document: &mut Document) {
        let evaluation = &self.evaluation;
        let best = |rows: &mut dyn Iterator<Item = usize>| {
            let means = rows.filter_map(|row| Some((evaluation.mean(row, SampledAuc)?, row)));
            let (_, row) = means.max_by(|a, b| a.0.total_cmp(&b.0))?;
            Some(evaluation.rows[row].label.split_once(' ')?.1)
        };
        let rows = 0..self.table.rows.len();
        if evaluation.is_complete()
            && let Some(leaky) = best(&mut rows.clone())
            && let Some(clean) = best(&mut rows.filter_map(|row| evaluation.twin(row)))
        {
            let finding =
                format!("Our highest AUC is at {leaky} as published, and at {clean} leak-free.");
            document.add("p", finding);
        }
    }

    /// The paper's method against each of the others.
    fn tests(&self, document: &mut Document) {
        let evaluation = &self.evaluation;
        let test = |rows: Option<(usize, usize)>, metric| {
            let Some(found) = rows.and_then(|(own, other)| evaluation.compare(own, other, metric))
            else {
                return NOTHING.into();
            };
            let p = found.significance.map(|significance| significance.p_text());
            Html::from(format!("{:+.4}", found.difference)).with_small_print(p)
        };
        let line = |name: String, leaky: Option<usize>, clean: Option<usize>| {
            let (leaky, clean) = (Some(0).zip(leaky), evaluation.twin(0).zip(clean));
            vec![
                name.into(),
                test(leaky, SampledAuc),
                test(leaky, SampledAupr),
                test(clean, SampledAuc),
                test(clean, SampledAupr),
                test(clean, AveragePrecision),
            ]
        };
        let others = (1..self.table.rows.len())
            .map(|row| line(title(&evaluation.rows[row]), Some(row), evaluation.twin(row)));
        let baseline = line("Counting links (degree)".into(), None, Some(evaluation.degree));
        let caption = format!(
            "The lead of {} over each method on the same folds, with its two-sided p-value, which \
            takes two folds. The p-values are not adjusted for their number.",
            title(&evaluation.rows[0])
        );
        let columns = [
            ("Against", Text),
            ("As published AUC", Number),
            ("As published AUPR", Number),
            ("Leak-free AUC", Number),
            ("Leak-free AUPR", Number),
            ("Leak-free AP", Number),
        ];
        document.table(&caption, &columns, others.chain([baseline]));
    }
}
