//! One method at every point of a grid of one or two settings.

use std::fmt;
use std::str::FromStr;

use commensal_data::export::{self, Cell, Format};
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::{Entry, Evaluation, Metric, Protocol, Source};
use crate::figure::{self, Figure};
use crate::methods::{Kind, Model, Study};
use crate::{Error, Result};

/// A setting and the values to try, written as `key=v1,v2`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Axis {
    pub key: String,
    pub values: Vec<String>,
}

impl Axis {
    const MOST_VALUES: usize = 16;

    /// Each value once, in its one form. Numbers ascend, and choices keep their order.
    fn checked(self, model: &Model) -> Result<Self> {
        let parameter = model.parameter(&self.key)?;
        if !(1..=Self::MOST_VALUES).contains(&self.values.len()) {
            let (key, most, count) = (self.key, Self::MOST_VALUES, self.values.len());
            let cause = format!("a sweep takes 1 to {most} values of {key}, not {count}");
            return Err(Error::Refused(cause));
        }
        let number = |value: &str| value.parse().unwrap_or(f64::INFINITY);
        let mut values: Vec<String> = Vec::new();
        for value in &self.values {
            let value = parameter.check(value)?;
            if !values.contains(&value) {
                let place = values.partition_point(|other| number(other) <= number(&value));
                values.insert(place, value);
            }
        }
        Ok(Self { values, ..self })
    }
}

impl FromStr for Axis {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (key, values) = text.split_once('=').ok_or_else(|| {
            Error::Refused(format!("a sweep is written as KEY=VALUE,VALUE, not {text:?}"))
        })?;
        let values = values.split(',').map(str::trim).filter(|value| !value.is_empty());
        Ok(Self { key: key.trim().into(), values: values.map(Into::into).collect() })
    }
}

impl fmt::Display for Axis {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}={}", self.key, self.values.join(","))
    }
}

impl Study {
    pub fn grid(&self) -> Vec<Axis> {
        let owned = |values: &[&str]| values.iter().map(|&value| value.into()).collect();
        self.axes
            .iter()
            .map(|&(key, values)| Axis { key: key.into(), values: owned(values) })
            .collect()
    }
}

/// A grid whose every point is a valid model.
#[derive(Clone, Debug, PartialEq)]
pub struct Sweep {
    model: Model,
    axes: Vec<Axis>,
    /// The last axis changes fastest.
    points: Vec<Model>,
}

impl Sweep {
    const MOST_POINTS: usize = 64;

    /// `model` gives the settings that are not swept.
    pub fn new(model: Model, axes: Vec<Axis>) -> Result<Self> {
        let refuse = |cause| Err(Error::Refused(cause));
        match axes.as_slice() {
            [first, second] if first.key == second.key => {
                return refuse(format!("{} is swept twice", first.key));
            }
            [_] | [_, _] => {}
            _ => return refuse(format!("a sweep takes one or two settings, not {}", axes.len())),
        }
        let axes: Vec<_> = axes.into_iter().map(|a| a.checked(&model)).collect::<Result<_>>()?;
        let (count, most) =
            (axes.iter().map(|a| a.values.len()).product::<usize>(), Self::MOST_POINTS);
        if count > most {
            return refuse(format!("a sweep takes at most {most} combinations, not {count}"));
        }
        let mut points = vec![model.clone()];
        for Axis { key, values } in &axes {
            let along = |point: Model| values.iter().map(move |v| point.clone().with(key, v));
            points = points.into_iter().flat_map(along).collect::<Result<_>>()?;
        }
        Ok(Self { model, axes, points })
    }

    /// One of the method's ready-made studies.
    pub fn study(model: Model, name: &str) -> Result<Self> {
        let method = model.description();
        let study =
            method.studies.iter().find(|study| study.name.eq_ignore_ascii_case(name.trim()));
        let study = study.ok_or_else(|| {
            let names: Vec<_> = method.studies.iter().map(|study| study.name).collect();
            let has = if names.is_empty() { "none".into() } else { names.join(", ") };
            Error::Refused(format!("{} has no study {name:?}; it has {has}", method.name))
        })?;
        Self::new(model, study.grid())
    }

    pub fn model(&self) -> &Model {
        &self.model
    }

    pub fn axes(&self) -> &[Axis] {
        &self.axes
    }

    /// One for each point, labelled like `sabmda tau=10 delta=0.5`.
    pub fn entries(&self, protocol: Protocol) -> Vec<Entry> {
        let entry = |point: &Model| {
            let mut label = point.description().name.to_owned();
            for (axis, value) in self.axes.iter().zip(self.values(point)) {
                label += &format!(" {}={value}", axis.key);
            }
            Entry { label, source: Source::Model(point.clone(), protocol) }
        };
        self.points.iter().map(entry).collect()
    }

    /// One line for each point and protocol that was run, with every metric's mean.
    pub fn table(&self, evaluation: &Evaluation, format: Format) -> Vec<u8> {
        let mut lines = Vec::new();
        for &protocol in Protocol::VARIANTS {
            for (point, row) in self.points.iter().zip(self.rows(evaluation, protocol)) {
                let Some(row) = row else { continue };
                let mut line: Vec<_> = self.values(point).map(Cell::from).collect();
                line.push(evaluation.standing(row).into());
                let means = Metric::VARIANTS.iter().map(|&metric| evaluation.mean(row, metric));
                line.extend(means.map(|mean| Cell::from(mean.map(|mean| mean as f32))));
                lines.push(line);
            }
        }
        let keys = self.axes.iter().map(|axis| axis.key.as_str());
        let metrics = <Metric as strum::VariantNames>::VARIANTS.iter().copied();
        export::table(format, keys.chain(["protocol"]).chain(metrics), lines)
    }

    /// A curve, bars for choices, or a heat map. None until some point has the metric.
    pub fn figure(&self, evaluation: &Evaluation, metric: Metric) -> Option<Figure> {
        figure::sweep::draw(self, evaluation, metric)
    }

    /// Each point's row in `evaluation`, if it was run under that protocol.
    pub fn rows(&self, evaluation: &Evaluation, protocol: Protocol) -> Vec<Option<usize>> {
        let find = |point| {
            let mut rows = evaluation.rows.iter();
            rows.position(|row| row.protocol == protocol && row.model.as_ref() == Some(point))
        };
        self.points.iter().map(find).collect()
    }

    pub(crate) fn is_numeric(&self, axis: &Axis) -> bool {
        let kind = self.model.parameter(&axis.key).map(|parameter| &parameter.kind);
        matches!(kind, Ok(Kind::Real(..) | Kind::Whole(..)))
    }

    /// The point's value on each axis.
    fn values<'a>(&'a self, point: &'a Model) -> impl Iterator<Item = &'a str> {
        self.axes.iter().filter_map(|axis| Some(point.text(point.parameter(&axis.key).ok()?)))
    }
}
