//! Puts skewed features, such as counts, on one scale for a network.

use std::array::from_fn;

/// A feature is near linear below this share of its typical size, and logarithmic above.
const KNEE: f32 = 0.5;
/// No scaled value is further than this from 0, so that one outlier cannot decide a score.
const REACH: f32 = 6.0;
/// Rows that are turned from columns together, so that they stay in the cache.
const TILE: usize = 64;

/// A signed logarithm of each feature, standardised. Features that never vary are left out.
#[derive(Clone, serde::Serialize, serde::Deserialize)]
pub struct Scaling(Vec<Feature>);

#[derive(Clone, serde::Serialize, serde::Deserialize)]
struct Feature {
    column: usize,
    stretch: f32,
    mean: f32,
    precision: f32,
}

impl Scaling {
    pub fn fit(columns: &[Vec<f32>]) -> Self {
        let feature = |(column, values): (usize, &Vec<f32>)| {
            let present = values.iter().filter(|value| **value != 0.0).count();
            let stretch = (present as f64 / total(values, f32::abs)) as f32 / KNEE;
            let count = values.len() as f64;
            let mean = (total(values, |value| signed_log(value * stretch)) / count) as f32;
            let variance = total(values, |value| (signed_log(value * stretch) - mean).powi(2));
            // The floor keeps a rare flag from becoming a huge input.
            let spread = (variance / count).sqrt() as f32;
            (spread > 1e-3).then(|| Feature {
                column,
                stretch,
                mean,
                precision: 1.0 / spread.max(0.3),
            })
        };
        Self(columns.iter().enumerate().filter_map(feature).collect())
    }

    /// The columns that are kept, in order.
    pub fn kept(&self) -> impl ExactSizeIterator<Item = usize> {
        self.0.iter().map(|feature| feature.column)
    }

    /// The kept features, scaled and row-major.
    pub fn rows(&self, columns: &[Vec<f32>]) -> Vec<f32> {
        let (width, count) = (self.0.len(), columns.first().map_or(0, Vec::len));
        let mut rows = vec![0.0; width * count];
        let mut scaled = [0.0; TILE];
        for (tile, rows) in rows.chunks_mut(TILE * width.max(1)).enumerate() {
            for (place, feature) in self.0.iter().enumerate() {
                for (scaled, value) in
                    scaled.iter_mut().zip(&columns[feature.column][tile * TILE..])
                {
                    *scaled = feature.scale(*value);
                }
                rows.chunks_exact_mut(width)
                    .zip(scaled)
                    .for_each(|(row, value)| row[place] = value);
            }
        }
        rows
    }

    /// Some rows of the same, column-major.
    pub fn columns(&self, columns: &[Vec<f32>], rows: std::ops::Range<usize>) -> Vec<f32> {
        let mut scaled = Vec::with_capacity(self.0.len() * rows.len());
        for feature in &self.0 {
            scaled.extend(columns[feature.column][rows.clone()].iter().map(|&x| feature.scale(x)));
        }
        scaled
    }
}

impl Feature {
    fn scale(&self, value: f32) -> f32 {
        ((signed_log(value * self.stretch) - self.mean) * self.precision).clamp(-REACH, REACH)
    }
}

/// Sums in lanes, which the compiler can vectorise.
fn total(values: &[f32], term: impl Fn(f32) -> f32) -> f64 {
    let (groups, rest) = values.as_chunks::<8>();
    let lanes = groups.chunks(256).flat_map(|groups| {
        groups.iter().fold([0.0; 8], |sums, group| from_fn(|lane| sums[lane] + term(group[lane])))
    });
    lanes.chain(rest.iter().map(|&value| term(value))).map(f64::from).sum()
}

/// log₂(1 + |x|) with the sign of x, exact at powers of two and straight between them: a float's
/// bits are just that.
fn signed_log(value: f32) -> f32 {
    let above_one = (1.0 + value.abs()).to_bits() as i32 - 1f32.to_bits() as i32;
    (above_one as f32 / (1 << 23) as f32).copysign(value)
}
