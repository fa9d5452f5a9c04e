//! Which rows of a table are hits, and which way each points.

use std::collections::{HashMap, HashSet};

use indexmap::IndexSet;

use super::form::Form;
use super::sheet::{Sheet, most};
use super::statistics::{effect, probability, significance, statistic};
use super::{Finding, Selection};
use crate::error::quoted;
use crate::import::columns::letters;
use crate::import::hits::{LARGEST_Q, is_lefse};
use crate::import::question::owned;
use crate::import::values::{self, is_missing};
use crate::names::key;
use crate::table::UNNAMED;
use crate::{Result, Row};

const USUAL_Q: f64 = 0.05;
/// Headings of the columns that together tell which comparison a row belongs to.
const CONTRASTS: [&str; 6] = ["contrast", "comparison", "variable", "covariate", "term", "model"];
const NO_CASES: (&str, &str) = ("none", "Neither: ignore directions");

/// One comparison of a result table.
struct Contrast {
    name: String,
    significance: Option<usize>,
    effect: Option<usize>,
}

/// None until the form's questions have answers.
pub fn select(sheet: &Sheet, form: &mut Form) -> Result<Option<Selection>> {
    if sheet.headings.is_empty() && most(&sheet.rows, is_lefse) {
        return lefse(sheet, form);
    }
    let labels = label_columns(sheet);
    let label = |row: &Row| {
        let parts: IndexSet<_> = labels.iter().map(|&column| row.cell(column)).collect();
        parts.into_iter().collect::<Vec<_>>().join("=")
    };
    let mut contrasts = side_by_side(sheet);
    let is_stacked = contrasts.is_empty();
    if is_stacked {
        let (significance, effect) = (significance(&sheet.headings), effect(&sheet.headings));
        if significance.or(effect).is_none() {
            return Ok(Some(plain(sheet)));
        }
        let names = distinct(sheet.rows.iter().filter(|row| row.width() > 1).map(label));
        contrasts.extend(names.into_iter().map(|name| Contrast { name, significance, effect }));
    }
    let Some(first) = contrasts.first() else { return Ok(Some(Selection::default())) };

    let chosen = choose(&contrasts, form);
    let &Contrast { significance, effect, .. } = chosen.unwrap_or(first);
    let heading = |column: usize| sheet.headings[column];
    // A comparison that has a name says itself which group its effects are those of.
    let is_named = contrasts.iter().any(|contrast| !contrast.name.is_empty());
    let sign = effect.map_or(Some(None), |column| sign(form, heading(column), is_named));
    let ask_q = |column| {
        let text = format!("Hits have {} below", heading(column));
        form.number("max-q", &text, USUAL_Q, 1.0).map(|below| (column, below))
    };
    let limit = significance.map(ask_q).transpose()?;
    let least = effect.map_or(Ok(0.0), |column| least_effect(form, heading(column)))?;
    let (Some(contrast), Some(sign)) = (chosen, sign) else { return Ok(None) };

    let (mut names, mut elsewhere, mut largest) = (Vec::new(), Vec::new(), 0.0_f64);
    for row in &sheet.rows {
        let q = significance.map(|c| probability(row, c, heading(c))).transpose()?;
        let size = effect.map(|c| statistic(row, c, heading(c))).transpose()?.flatten();
        // DESeq2, for one, leaves the q-value out where it made no test.
        if q == Some(None) || q.is_none() && size.is_none() {
            continue;
        }
        largest = largest.max(q.flatten().unwrap_or(1.0));
        if is_stacked && spelling(&label(row)) != spelling(&contrast.name) {
            elsewhere.extend(sheet.names(row).into_iter().map(|name| (name, None)));
            continue;
        }
        let is_hit = q.flatten().zip(limit).is_none_or(|(q, (_, below))| q < below)
            && size.map_or(0.0, f64::abs) >= least;
        let finding = size.zip(sign).map(|(size, sign)| Finding::of_effect(size * sign));
        let finding = is_hit.then(|| finding.unwrap_or_default());
        names.extend(sheet.names(row).into_iter().map(|name| (name, finding)));
    }
    // In a cut table, the other comparisons tell of more taxa that were tested.
    let is_cut = largest <= LARGEST_Q;
    if is_cut {
        names.append(&mut elsewhere);
    }
    let rules = [
        (!contrast.name.is_empty()).then(|| format!("the contrast {}", quoted(&contrast.name))),
        limit.map(|(column, below)| format!("{} below {below}", quoted(heading(column)))),
        (least > 0.0).then(|| format!("an effect of at least {least}")),
    ];
    let rules = rules.into_iter().flatten().collect::<Vec<_>>().join(" and ");
    let rules = if rules.is_empty() { "an effect".into() } else { rules };
    let measure = effect.zip(sign).map(|(column, sign)| {
        format!("{}{}", heading(column), if sign < 0.0 { ", reversed" } else { "" })
    });
    let read_as = format!("a result table with taxa{}; hits have {rules}", sheet.place());
    Ok(Some(Selection { read_as, measure, names, is_cut }))
}

/// Every row is a hit. A column of words such as "up" and "down" gives the directions.
fn plain(sheet: &Sheet) -> Selection {
    let directions = (0..sheet.width()).find(|&column| {
        let said = sheet.sample(column).filter_map(values::direction).count();
        said * 2 > sheet.sample(column).count()
    });
    let names = sheet.rows.iter().flat_map(|row| {
        let direction = directions.and_then(|column| values::direction(row.cell(column)));
        let finding = Some(Finding { direction, effect: None });
        sheet.names(row).into_iter().map(move |name| (name, finding))
    });
    let read_as = format!("a list of taxa{}, with no tests; all count as hits", sheet.place());
    Selection { read_as, names: names.collect(), ..Selection::default() }
}

/// LEfSe names a hit's most abundant class, and leaves that cell empty in other rows.
fn lefse(sheet: &Sheet, form: &mut Form) -> Result<Option<Selection>> {
    const CLASS: usize = 2;
    const SCORE: usize = 3;
    const MEASURE: &str = "LDA score";
    let classes = sheet.rows.iter().map(|row| row.cell(CLASS)).filter(|c| !is_missing(c));
    let classes = distinct(classes);
    let choices = classes.iter().map(|&class| (class, class)).chain([NO_CASES]);
    let default = classes.is_empty().then_some(0);
    let chosen = form.choose("case", "Which class holds the cases?", owned(choices), default);
    let least = least_effect(form, MEASURE)?;
    let Some(cases) = chosen.map(|place| classes.get(place)) else { return Ok(None) };
    let mut names = Vec::new();
    for row in &sheet.rows {
        let (class, score) = (row.cell(CLASS), statistic(row, SCORE, MEASURE)?.unwrap_or(0.0));
        let signed =
            cases.map(|&cases| if spelling(class) == spelling(cases) { score } else { -score });
        let is_hit = !is_missing(class) && score >= least;
        let finding = is_hit.then(|| signed.map(Finding::of_effect).unwrap_or_default());
        names.extend(sheet.names(row).into_iter().map(|name| (name, finding)));
    }
    let mut read_as = "LEfSe's result; hits have a class".to_owned();
    read_as.extend((least > 0.0).then(|| format!(" and an {MEASURE} of at least {least}")));
    read_as.extend(cases.map(|cases| format!(", and the cases are {}", quoted(cases))));
    Ok(Some(Selection { read_as, measure: cases.map(|_| MEASURE.into()), names, is_cut: false }))
}

fn choose<'a>(contrasts: &'a [Contrast], form: &mut Form) -> Option<&'a Contrast> {
    if let [only] = contrasts
        && only.name.is_empty()
    {
        return Some(only);
    }
    // A variable with one level needs no mention of it.
    let variable = |contrast: &'a Contrast| contrast.name.split('=').next().unwrap_or_default();
    let mut variables = HashMap::<_, usize>::new();
    contrasts.iter().for_each(|contrast| *variables.entry(variable(contrast)).or_default() += 1);
    let choices = contrasts.iter().map(|contrast| {
        let is_alone = variables[variable(contrast)] == 1;
        let is_spelt_out = form.answer("contrast") == Some(&contrast.name);
        let value = if is_alone && !is_spelt_out { variable(contrast) } else { &contrast.name };
        if value.trim().is_empty() { (UNNAMED, UNNAMED) } else { (value.trim(), &*contrast.name) }
    });
    let (choices, default) = (owned(choices), (contrasts.len() == 1).then_some(0));
    Some(&contrasts[form.choose("contrast", "Which contrast?", choices, default)?])
}

/// What turns an effect into that of the cases: 1, -1, or nothing.
fn sign(form: &mut Form, effect: &str, is_evident: bool) -> Option<Option<f64>> {
    let choices = [("positive", "Positive"), ("negative", "Negative"), NO_CASES];
    let text = format!("Which sign of {effect} means raised in the cases?");
    let chosen = form.choose("case", &text, owned(choices), is_evident.then_some(0))?;
    Some([Some(1.0), Some(-1.0), None][chosen])
}

/// A group that was typed in two ways is still one group.
fn spelling(group: &str) -> Vec<String> {
    group.split('=').map(key).collect()
}

fn distinct<T: AsRef<str>>(groups: impl Iterator<Item = T>) -> Vec<T> {
    let mut seen = HashSet::new();
    groups.filter(|group| seen.insert(spelling(group.as_ref()))).collect()
}

fn least_effect(form: &mut Form, effect: &str) -> Result<f64> {
    form.number("min-effect", &format!("Least size of {effect}"), 0.0, f64::MAX)
}

fn label_columns(sheet: &Sheet) -> Vec<usize> {
    let column =
        |wanted: &str| sheet.headings.iter().position(|heading| letters(heading) == wanted);
    // MaAsLin's `value` is the level of its `metadata`.
    let maaslin = column("metadata").into_iter().flat_map(|first| [Some(first), column("value")]);
    maaslin.chain(CONTRASTS.map(column)).flatten().collect()
}

/// ANCOM-BC has the columns `lfc_X` and `q_X` for each contrast `X`.
fn side_by_side(sheet: &Sheet) -> Vec<Contrast> {
    let contrast = |(effect, heading): (usize, &&str)| {
        let name = heading.strip_prefix("lfc_").filter(|name| letters(name) != "intercept")?;
        let q = sheet.headings.iter().position(|other| other.strip_prefix("q_") == Some(name))?;
        Some(Contrast { name: name.into(), significance: Some(q), effect: Some(effect) })
    };
    sheet.headings.iter().enumerate().filter_map(contrast).collect()
}
