//! An axis: its range, and where its ticks fall.

#[derive(Clone, Debug, PartialEq)]
pub struct Scale {
    pub(super) title: String,
    pub(super) ticks: Vec<(f64, String)>,
    least: f64,
    most: f64,
}

impl Scale {
    /// The least range with round ends and a few round ticks that holds `values`.
    pub fn covering(title: &str, values: &[f64]) -> Self {
        let (least, most) = match extent(values) {
            Some((least, most)) if most - least > 1e-9 => (least, most),
            Some((only, _)) if only.abs() > 1e-9 => (only.min(0.0), only.max(0.0)),
            _ => (0.0, 1.0),
        };
        let rough = (most - least) / 6.0;
        let power = 10f64.powf(rough.log10().floor());
        let mut steps = [1.0, 2.0, 5.0].into_iter().map(|digit| digit * power);
        let step = steps.find(|&step| step >= rough).unwrap_or(10.0 * power);
        let decimals = (-(step.log10() + SLACK).floor()).max(0.0) as usize;
        let (first, last) = ((least / step + SLACK).floor(), (most / step - SLACK).ceil());
        let places = (first as i64..=last as i64).map(|count| count as f64 * step);
        let ticks = places.map(|place| (place, format!("{place:.decimals$}"))).collect();
        Self { title: title.into(), ticks, least: first * step, most: last * step }
    }

    pub fn from_zero(title: &str, values: &[f64]) -> Self {
        Self::covering(title, &[values, &[0.0]].concat())
    }

    /// Evenly spaced names, at 0, 1, 2 and so on.
    pub fn named(title: &str, names: Vec<String>) -> Self {
        let most = names.len().max(1) as f64 - 0.5;
        let ticks = names.into_iter().enumerate().map(|(place, name)| (place as f64, name));
        Self { title: title.into(), ticks: ticks.collect(), least: -0.5, most }
    }

    /// Where `value` falls, if the axis runs from `start` to `end`.
    pub(super) fn place(&self, value: f64, (start, end): (f64, f64)) -> f64 {
        start + (value - self.least) / (self.most - self.least) * (end - start)
    }
}

/// Keeps rounding errors from adding a tick or a decimal.
const SLACK: f64 = 1e-6;

/// The least and the greatest finite value.
pub fn extent(values: &[f64]) -> Option<(f64, f64)> {
    let finite = values.iter().filter(|value| value.is_finite());
    finite.map(|&value| (value, value)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ticks(values: &[f64]) -> String {
        let labels: Vec<_> = Scale::covering("", values).ticks.into_iter().map(|t| t.1).collect();
        labels.join(" ")
    }

    #[test]
    fn ticks_are_round_and_hold_the_values() {
        assert_eq!(ticks(&[0.0, 1.0]), "0.0 0.2 0.4 0.6 0.8 1.0");
        assert_eq!(ticks(&[0.879, 0.916]), "0.87 0.88 0.89 0.90 0.91 0.92");
        assert_eq!(ticks(&[-12.0, 130.0]), "-50 0 50 100 150");
        assert_eq!(ticks(&[0.1, 0.1 + 0.2]), "0.10 0.15 0.20 0.25 0.30");
    }

    #[test]
    fn one_value_or_none_still_gives_a_range() {
        assert_eq!(ticks(&[3.0, 3.0]), "0.0 0.5 1.0 1.5 2.0 2.5 3.0");
        for values in [&[][..], &[0.0], &[f64::NAN]] {
            assert_eq!(ticks(values), ticks(&[0.0, 1.0]));
        }
    }
}
