//! Over-representation, and the false discovery rate.

/// Draws without replacement from a fixed number of items.
pub struct Urn {
    /// ln 0!, ln 1! and so on, up to the number of items.
    log_factorials: Vec<f64>,
}

impl Urn {
    pub fn new(items: usize) -> Self {
        let sums = (0..=items).scan(0.0, |sum, count| {
            *sum += (count.max(1) as f64).ln();
            Some(*sum)
        });
        Self { log_factorials: sums.collect() }
    }

    /// The chance of `least` or more of the `marked` items among those `drawn`: the upper tail of
    /// the hypergeometric distribution, or Fisher's one-sided exact test.
    pub fn at_least(&self, least: usize, marked: usize, drawn: usize) -> f64 {
        let items = self.log_factorials.len() - 1;
        if least <= (marked + drawn).saturating_sub(items) {
            return 1.0;
        }
        let exactly = |count| {
            let ways =
                self.log_choose(marked, count) + self.log_choose(items - marked, drawn - count);
            (ways - self.log_choose(items, drawn)).exp()
        };
        (least..=marked.min(drawn)).map(exactly).sum::<f64>().min(1.0)
    }

    fn log_choose(&self, all: usize, some: usize) -> f64 {
        self.log_factorials[all] - self.log_factorials[some] - self.log_factorials[all - some]
    }
}

/// Benjamini and Hochberg's adjustment, in the order of `p_values`.
pub fn false_discovery_rates(p_values: &[f64]) -> Vec<f64> {
    let mut order: Vec<_> = (0..p_values.len()).collect();
    order.sort_by(|&a, &b| p_values[a].total_cmp(&p_values[b]));
    let (mut rates, mut least) = (vec![0.0; p_values.len()], 1.0_f64);
    for (place, &test) in order.iter().enumerate().rev() {
        least = least.min(p_values[test] * p_values.len() as f64 / (place + 1) as f64);
        rates[test] = least;
    }
    rates
}
