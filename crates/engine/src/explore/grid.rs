//! A matrix as a heat map: ordered, and shaded by quantile, since every method has its own scale.

use std::borrow::Cow;
use std::sync::Arc;

use commensal_data::{Dataset, Pair};
use serde::{Deserialize, Serialize};

use super::ordering::by_degree;
use super::{About, Colour, Entry, Key, Node, Ordering, Shape, entries};
use crate::methods::Predicted;
use crate::run::{Context, Job};
use crate::similarity::Similarity;
use crate::{Error, Matrix, Result};

pub(super) const SHADES: u8 = 64;
/// In place of a shade.
pub(super) const KNOWN: u8 = SHADES;
/// Of a similarity's nodes, which bounds what the page must hold.
const MOST_SHOWN: usize = 3_000;
/// Quantiles are taken from about this many cells.
const SAMPLE: usize = 500_000;

#[derive(Clone, Serialize, Deserialize)]
pub enum Values {
    Scores(Arc<Predicted>),
    Microbes(Similarity),
    Diseases(Similarity),
}

#[derive(Clone, Serialize, Deserialize)]
pub struct BuildGrid {
    pub dataset: Arc<Dataset>,
    pub values: Values,
    pub ordering: Ordering,
    pub title: String,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Grid {
    pub rows: Vec<Entry>,
    pub columns: Vec<Entry>,
    /// Row by row.
    #[serde(with = "serde_bytes")]
    pub(super) shades: Vec<u8>,
    /// Shade `n` is for the values above bound `n`, up to bound `n + 1`; the first has the least too.
    pub(super) bounds: Vec<f32>,
    pub(super) about: About,
}

impl Job for BuildGrid {
    type Output = Grid;

    async fn run(&self, context: &Context) -> Result<Grid> {
        context.stage("Ordering the heat map", 0, 1);
        let (dataset, links) = (&*self.dataset, &self.dataset.links());
        let sides = match &self.values {
            Values::Scores(predicted) if predicted.scores.shape() != links.shape() => {
                return Err(Error::Failed("the scores are of other data".into()));
            }
            Values::Scores(_) => [false, true],
            Values::Microbes(_) => [false; 2],
            Values::Diseases(_) => [true; 2],
        };
        let is_square = sides[0] == sides[1];
        let [rows, columns] = sides.map(|diseases| {
            let mut nodes = by_degree(diseases, links);
            nodes.truncate(if is_square { MOST_SHOWN } else { usize::MAX });
            nodes
        });
        let shown: Vec<_> = rows.iter().map(|node| node.index()).collect();
        let matrix = match &self.values {
            Values::Scores(predicted) => Cow::Borrowed(&predicted.scores),
            Values::Microbes(of) => Cow::Owned(of.among_microbes(&shown, dataset, links, context)?),
            Values::Diseases(of) => Cow::Owned(of.among_diseases(&shown, dataset, links)),
        };
        let value = |row: usize, column: usize| {
            if is_square {
                return Some(matrix[(row, column)]);
            }
            let pair = Pair::new(rows[row].index(), columns[column].index());
            (!links.contains(pair)).then(|| matrix[pair.cell()])
        };
        let (height, width) = (rows.len(), columns.len());
        let cells = (0..height).flat_map(|row| (0..width).map(move |column| (row, column)));
        let bounds = bounds(cells.filter_map(|(r, c)| value(r, c)), height * width);
        let inner = &bounds[1..usize::from(SHADES)];
        let shade = |value: f32| inner.partition_point(|&bound| bound < value) as u8;
        let shade = |row, column| value(row, column).map_or(KNOWN, shade);

        let profiles = || Matrix::from_fn(width, height, |column, row| shade(row, column).into());
        let down = self.ordering.of(&rows, dataset, &profiles);
        let across = match is_square {
            true => down.clone(),
            false => self.ordering.of(&columns, dataset, &|| profiles().transpose()),
        };
        let shades = down.iter().flat_map(|&row| across.iter().map(move |&c| shade(row, c)));
        let shades = shades.collect();

        let describe = |nodes: &[Node], order: &[usize]| {
            entries(&order.iter().map(|&place| nodes[place]).collect::<Vec<_>>(), dataset, links)
        };
        let ((rows, phyla), (columns, _)) = (describe(&rows, &down), describe(&columns, &across));
        let known = (!is_square).then(|| Key::new(Shape::Square, Colour::RAISED, "Known link"));
        let legend = known.into_iter().chain(scale(&bounds)).chain(phyla).collect();
        let mut caption = format!("Rows: {height}. Columns: {width}. Shades go by quantile.");
        let all = if sides[0] { links.shape().1 } else { links.shape().0 };
        if height < all {
            caption += &format!(" Only the most linked of {all} are shown.");
        }
        let about = About { title: self.title.clone(), caption, legend };
        Ok(Grid { rows, columns, shades, bounds, about })
    }
}

/// The share of values above a shade's lower bound. The best get the most shades.
fn share_above(shade: u8) -> f32 {
    (1.0 - f32::from(shade) / f32::from(SHADES)).powi(2)
}

fn bounds(values: impl Iterator<Item = f32>, count: usize) -> Vec<f32> {
    let (mut least, mut most) = (f32::INFINITY, f32::NEG_INFINITY);
    // A fixed stride could keep to a few columns, so places are hashed.
    let share = (SAMPLE as f64 / count as f64 * f64::from(u32::MAX)) as u32;
    let sample = values.zip(0u32..).filter_map(|(value, place)| {
        (least, most) = (least.min(value), most.max(value));
        (place.wrapping_mul(0x9e37_79b9) <= share).then_some(value)
    });
    let mut sample: Vec<_> = sample.collect();
    sample.sort_unstable_by(f32::total_cmp);
    let Some(last) = sample.len().checked_sub(1) else { return vec![0.0; usize::from(SHADES) + 1] };
    let inner = (1..SHADES).map(|n| sample[((1.0 - share_above(n)) * last as f32) as usize]);
    [least].into_iter().chain(inner).chain([most]).collect()
}

pub(super) fn colour(shade: u8) -> Colour {
    match shade {
        KNOWN => Colour::RAISED,
        _ => Colour::ramp(f32::from(shade) / f32::from(SHADES - 1)),
    }
}

/// Some shades, each with the value that it starts from.
fn scale(bounds: &[f32]) -> Vec<Key> {
    let mut shades = vec![58, 44, 32, 19];
    shades.dedup_by_key(|shade| bounds[usize::from(*shade)]);
    shades.retain(|&shade| bounds[usize::from(shade)] > bounds[0]);
    let key = |shade, words: String| Key::new(Shape::Square, colour(shade), &words);
    let top = |shade| {
        let (share, bound) = (100.0 * share_above(shade), bounds[usize::from(shade)]);
        key(shade, format!("Top {share:.0}%: over {bound:.3}"))
    };
    let highest = key(SHADES - 1, format!("Highest: {:.3}", bounds[usize::from(SHADES)]));
    let lowest = key(0, format!("Lowest: {:.3}", bounds[0]));
    [highest].into_iter().chain(shades.into_iter().map(top)).chain([lowest]).collect()
}
