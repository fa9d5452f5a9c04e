//! A user's taxa and effects, beside the studies that found each raised or lowered.

use std::cmp::Reverse;

use commensal_data::Direction;

use super::canvas::{Anchor, Canvas, Key, LEADING, WIDTH, fitted};
use super::{Figure, Pen};
use crate::matching::Matched;
use crate::matching::tables::rounded;

const MOST_ROWS: usize = 60;
const ROW: f64 = 16.0;
const BAR: f64 = 10.0;
/// Where the first row starts, below the panels' titles.
const TOP: f64 = 28.0;
/// Where the names end.
const NAMES: f64 = 204.0;
/// Of each panel, on either side of its zero.
const REACH: f64 = 56.0;
const OWN_ZERO: f64 = NAMES + 22.0 + REACH;
const STUDIES_ZERO: f64 = OWN_ZERO + 2.0 * REACH + 44.0;

/// `taxa` are distinct. `measure` names their effects.
pub(crate) fn taxa(taxa: &[Matched], measure: Option<&str>, disease: &str) -> Figure {
    let rows = shown(taxa);
    let bottom = TOP + rows.len() as f64 * ROW;
    let mut canvas = Canvas::default();
    for (y, taxon) in places(&rows) {
        canvas.rule((0.0, y + ROW / 2.0), (WIDTH, y + ROW / 2.0), 0.08);
        let name = fitted(&taxon.microbe.name, NAMES + 8.0);
        canvas.name((NAMES, y), Anchor::End, &name, taxon.microbe.is_italic());
    }
    let has_findings = rows.iter().any(|taxon| taxon.finding.direction.is_some());
    if has_findings {
        findings(&mut canvas, &rows, measure, bottom);
    }
    let zero = if has_findings { STUDIES_ZERO } else { (OWN_ZERO + STUDIES_ZERO) / 2.0 };
    studies(&mut canvas, &rows, zero, bottom);
    canvas.text((zero, bottom + 13.0), Anchor::Middle, &fitted(disease, 2.7 * REACH));
    let keys = [("lowered", pen(Direction::Lowered)), ("raised", pen(Direction::Raised))];
    let bottom = canvas.legend(bottom + 2.0 * LEADING + 6.0, &keys, Key::Block);

    let mut caption = format!(
        "{} the studies of {disease} in the loaded data that found each taxon lowered or raised. \
         \"All\" counts each study once, whether it gives one direction, both or none.",
        if has_findings { "Left, your result in the cases. Right," } else { "The bars count" }
    );
    if rows.len() < taxa.len() {
        caption += &format!(" These are the {} most reported of {} taxa.", rows.len(), taxa.len());
    }
    canvas.finish(bottom, format!("Your taxa and the studies of {disease}"), caption)
}

/// From the most raised to the most lowered, and then by their studies.
fn shown(taxa: &[Matched]) -> Vec<&Matched> {
    let mut rows: Vec<_> = taxa.iter().collect();
    rows.sort_by(|a, b| signed(b).abs().total_cmp(&signed(a).abs()));
    rows.sort_by_key(|taxon| Reverse(taxon.studies.all));
    rows.truncate(MOST_ROWS);
    rows.sort_by(|a, b| signed(b).total_cmp(&signed(a)));
    rows
}

fn signed(taxon: &Matched) -> f64 {
    taxon.finding.effect.or(taxon.finding.direction.map(side)).unwrap_or(0.0)
}

fn side(direction: Direction) -> f64 {
    if direction == Direction::Raised { 1.0 } else { -1.0 }
}

/// Vermilion and blue.
fn pen(direction: Direction) -> Pen {
    Pen::numbered(if direction == Direction::Raised { 5 } else { 0 })
}

/// Each row with the height of its middle.
fn places<'a>(rows: &[&'a Matched]) -> impl Iterator<Item = (f64, &'a Matched)> {
    rows.iter().enumerate().map(|(place, &taxon)| (TOP + (place as f64 + 0.5) * ROW, taxon))
}

/// Returns where the bar ends.
fn bar(canvas: &mut Canvas, (zero, y): (f64, f64), share: f64, direction: Direction) -> f64 {
    let length = (share * REACH).max(1.0);
    let end = zero + side(direction) * length;
    canvas.rectangle((zero.min(end), y - BAR / 2.0), (length, BAR), pen(direction).colour);
    end
}

fn findings(canvas: &mut Canvas, rows: &[&Matched], measure: Option<&str>, bottom: f64) {
    canvas.text((OWN_ZERO, TOP / 2.0), Anchor::Middle, "Your result");
    canvas.rule((OWN_ZERO, TOP), (OWN_ZERO, bottom), 0.55);
    let effects = rows.iter().filter_map(|taxon| taxon.finding.effect);
    let largest = effects.map(f64::abs).fold(0.0, f64::max);
    for (y, taxon) in places(rows) {
        let Some(direction) = taxon.finding.direction else { continue };
        match taxon.finding.effect {
            Some(effect) => _ = bar(canvas, (OWN_ZERO, y), effect.abs() / largest, direction),
            None => {
                canvas.dot((OWN_ZERO + side(direction) * REACH / 2.0, y), pen(direction).colour);
            }
        }
    }
    let Some(measure) = measure.filter(|_| largest > 0.0) else { return };
    for step in [-1.0, 0.0, 1.0] {
        let x = OWN_ZERO + step * REACH;
        canvas.rule((x, bottom), (x, bottom + 4.0), 0.55);
        canvas.text((x, bottom + 13.0), Anchor::Middle, &rounded(step * largest));
    }
    canvas.text((OWN_ZERO, bottom + 30.0), Anchor::Middle, &fitted(measure, 5.0 * REACH));
}

fn studies(canvas: &mut Canvas, rows: &[&Matched], zero: f64, bottom: f64) {
    canvas.text((zero, TOP / 2.0), Anchor::Middle, "Studies");
    canvas.text((WIDTH - 4.0, TOP / 2.0), Anchor::End, "All");
    canvas.rule((zero, TOP), (zero, bottom), 0.55);
    let counts = rows.iter().map(|taxon| taxon.studies.raised.max(taxon.studies.lowered));
    let most = counts.max().unwrap_or(0) as f64;
    for (y, Matched { studies, .. }) in places(rows) {
        canvas.text((WIDTH - 4.0, y), Anchor::End, &studies.all.to_string());
        let sides = [
            (studies.lowered, Direction::Lowered, Anchor::End),
            (studies.raised, Direction::Raised, Anchor::Start),
        ];
        for (count, direction, anchor) in sides.into_iter().filter(|side| side.0 > 0) {
            let end = bar(canvas, (zero, y), count as f64 / most, direction);
            canvas.text((end + 3.0 * side(direction), y), anchor, &count.to_string());
        }
    }
}
