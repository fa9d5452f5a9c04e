//! An experiment, turned into the units of work behind each of its rows.

use std::sync::Arc;

use commensal_data::DiseaseId;

use super::papers::{Case, Cut, Design, Experiment, Figures, Line, Paper};
use super::unit::{Ground, Hidden, Unit};
use super::{Inputs, Request};
use crate::evaluation::{Entry, Evaluate, Evaluation, Folds, Plan, Protocol, Source, Split, Sweep};
use crate::methods::{Model, Size};
use crate::{Digest, Result};

pub(super) const PROTOCOLS: [Protocol; 2] = [Protocol::AsPublished, Protocol::LeakFree];

pub(super) struct Section {
    pub experiment: &'static Experiment,
    pub content: Content,
    /// Fold by fold for a table.
    pub units: Vec<Unit>,
}

pub(super) enum Content {
    Table(Box<Table>),
    Cases(Vec<PlannedCase>),
    /// Why it cannot be reproduced.
    Lacking(String),
}

pub(super) struct Table {
    /// With no results. Its first rows are as published, one for each of `rows`.
    pub outline: Evaluation,
    /// What the paper says of each.
    pub rows: Vec<(Figures, &'static str)>,
    pub sweep: Option<Sweep>,
    pub cut: Cut,
}

pub(super) struct PlannedCase {
    pub case: &'static Case,
    pub disease: Option<DiseaseId>,
    /// The key of the scores under each of [`PROTOCOLS`], and of those of `degree`.
    pub keys: [Digest; 3],
}

pub(super) struct Planner<'a> {
    pub paper: &'static Paper,
    pub inputs: &'a Inputs,
    pub request: &'a Request,
}

impl Planner<'_> {
    pub fn plan(&self, experiment: &'static Experiment) -> Result<Section> {
        let (content, units) = match experiment.design {
            Design::Lines(Cut::Second, _) if self.inputs.second.is_none() => {
                (Content::Lacking(self.paper.second.missing()), Vec::new())
            }
            Design::Lines(cut, lines) => {
                let entries = lines.iter().map(|line| self.entry(line)).collect::<Result<_>>()?;
                let rows = lines.iter().map(|line| (line.published, line.remark)).collect();
                self.table(cut, entries, rows, None)?
            }
            Design::Study(name, at_defaults, remarks) => self.study(name, at_defaults, remarks)?,
            Design::Cases(cases) => self.cases(cases)?,
        };
        Ok(Section { experiment, content, units })
    }

    fn model(&self, method: &str) -> Result<Model> {
        let chosen = self.request.models.iter().find(|model| model.description().name == method);
        chosen.cloned().map_or_else(|| Model::new(method), Ok)
    }

    fn entry(&self, line: &Line) -> Result<Entry> {
        let model = self.model(line.method)?.with_all(line.settings.iter().copied())?;
        let settings = line.settings.iter().map(|(key, value)| format!(" {key}={value}"));
        let label = line.method.to_owned() + &settings.collect::<String>();
        Ok(Entry { label, source: Source::Model(model, Protocol::AsPublished) })
    }

    fn study(
        &self,
        name: &str,
        at_defaults: Figures,
        remarks: &[(&str, &'static str)],
    ) -> Result<(Content, Vec<Unit>)> {
        let sweep = Sweep::study(self.model(self.paper.name)?, name)?;
        let entries = sweep.entries(Protocol::AsPublished);
        let row = |Entry { label, source }: &Entry| {
            let is_default = matches!(source, Source::Model(model, _)
                if sweep.axes().iter().all(|axis| !model.changed().contains_key(&axis.key)));
            let remark =
                remarks.iter().find(|(setting, _)| label.split(' ').any(|s| s == *setting));
            (if is_default { at_defaults } else { &[] }, remark.map_or("", |remark| remark.1))
        };
        let rows = entries.iter().map(row).collect();
        self.table(Cut::TenFolds, entries, rows, Some(sweep))
    }

    fn table(
        &self,
        cut: Cut,
        entries: Vec<Entry>,
        rows: Vec<(Figures, &'static str)>,
        sweep: Option<Sweep>,
    ) -> Result<(Content, Vec<Unit>)> {
        let (ground, plan) = self.ground(cut)?;
        let job = Evaluate::new(ground.dataset.clone(), plan, entries);
        let outline = job.outline(&ground.folds)?;
        let mut units = Vec::new();
        for fold in 0..ground.folds.count() {
            for row in &outline.rows {
                let hidden = Hidden::Fold(fold, row.protocol);
                units.extend(row.model.as_ref().map(|model| Unit::new(&ground, hidden, model)));
            }
        }
        let table = Table { outline, rows, sweep, cut };
        Ok((Content::Table(Box::new(table)), units))
    }

    fn cases(&self, cases: &'static [Case]) -> Result<(Content, Vec<Unit>)> {
        let (ground, _) = self.ground(Cut::TenFolds)?;
        let (own, degree) = (self.model(self.paper.name)?, Model::new(Evaluate::BASELINE)?);
        let (mut planned, mut units) = (Vec::new(), Vec::new());
        for case in cases {
            let disease = case.disease.map(|name| ground.dataset.find_disease(name)).transpose()?;
            let unit = |model, protocol| {
                let hidden =
                    disease.filter(|_| case.hidden).map(|id| Hidden::Disease(id, protocol));
                Unit::new(&ground, hidden.unwrap_or(Hidden::Nothing), model)
            };
            let [published, leak_free] = PROTOCOLS;
            let three = [unit(&own, published), unit(&own, leak_free), unit(&degree, leak_free)];
            planned.push(PlannedCase {
                case,
                disease,
                keys: three.each_ref().map(|unit| unit.key),
            });
            units.extend(three);
        }
        Ok((Content::Cases(planned), units))
    }

    fn ground(&self, cut: Cut) -> Result<(Arc<Ground>, Plan)> {
        let (Inputs { benchmark, folds, second, .. }, seed) = (self.inputs, self.request.seed);
        let usual = Plan { seed, ..Plan::default() };
        let whole = match cut {
            Cut::TenFolds => Plan { supplied: folds.clone(), ..usual },
            Cut::FiveFolds => Plan { folds: 5, ..usual },
            Cut::Diseases => Plan { split: Split::Diseases, ..usual },
            Cut::Second => usual,
        };
        let dataset = match (cut, second) {
            (Cut::Second, Some(second)) => second.clone(),
            _ => benchmark.clone(),
        };
        let size = Size::new(&dataset, &dataset.links());
        let folds_key = Folds::new(&dataset, &whole)?.key();
        let plan = Plan { first_folds: self.request.first_folds, ..whole };
        let (folds, key) = (Folds::new(&dataset, &plan)?, Digest::of(&(&dataset, seed)));
        Ok((Arc::new(Ground { dataset, folds, seed, key, folds_key, size }), plan))
    }
}
