//! Figures of evaluations, read back as XML.

use std::sync::Arc;

use commensal_engine::evaluation::{Entry, Evaluate, Evaluation, Metric, Plan, Protocol};
use commensal_engine::figure::{Figure, evaluation as figures};
use commensal_engine::run::{Context, Job};
use futures::executor::block_on;
use roxmltree::Document;

use crate::support::{made_up, model};

pub fn evaluated(entries: Vec<Entry>) -> Evaluation {
    let plan = Plan { folds: 3, ..Plan::default() };
    let job = Evaluate::new(Arc::new(made_up(40, 12, 0.25)), plan, entries);
    block_on(job.run(&Context::quiet())).unwrap()
}

/// The visible text, once the figure is known to be well formed and to hold only drawing.
pub fn texts(figure: &Figure) -> Vec<String> {
    const DRAWING: [&str; 7] = ["svg", "title", "desc", "text", "polyline", "circle", "rect"];
    let document = Document::parse(&figure.svg).unwrap();
    for element in document.descendants().filter(|node| node.is_element()) {
        assert!(DRAWING.contains(&element.tag_name().name()), "{element:?}");
        let is_broken = |value: &str| value.contains("NaN") || value.contains("inf");
        assert!(!element.attributes().any(|a| is_broken(a.value())), "{element:?}");
    }
    let texts = document.descendants().filter(|node| node.has_tag_name("text"));
    texts.map(|node| node.text().unwrap_or_default().to_owned()).collect()
}

fn entry(name: &str, protocol: Protocol) -> Entry {
    Entry::new(model(name, ""), protocol)
}

#[test]
fn every_figure_labels_as_published_rows() {
    let all = figures::all(&evaluated(vec![entry("sabmda", Protocol::AsPublished)]));
    let stems: Vec<_> = all.iter().map(|(stem, _)| *stem).collect();
    assert_eq!(stems, ["roc", "precision-recall", "leak", "hit-rate"]);
    for (stem, figure) in &all {
        assert!(texts(figure).iter().any(|text| text.contains("as published")), "{stem}");
    }
}

#[test]
fn the_leak_chart_gives_both_means_and_needs_an_as_published_row() {
    let evaluation = evaluated(vec![entry("sabmda", Protocol::AsPublished)]);
    let texts = texts(&figures::leak(&evaluation).unwrap());
    for row in 0..evaluation.rows.len() {
        let mean = evaluation.mean(row, Metric::AveragePrecision).unwrap();
        assert!(texts.contains(&format!("{mean:.3}")), "{mean} in {texts:?}");
    }
    assert_eq!(figures::leak(&evaluated(vec![entry("walk", Protocol::LeakFree)])), None);
}

#[test]
fn a_partial_result_shows_only_rows_with_a_finished_fold() {
    let mut evaluation = evaluated(vec![entry("walk", Protocol::LeakFree)]);
    evaluation.rows[evaluation.degree].folds.fill(None);
    evaluation.rows[0].folds[1] = None;
    let all = figures::all(&evaluation);
    assert_eq!(all.len(), 3);
    for (stem, figure) in all {
        let names = |name| texts(&figure).iter().any(|text| text.starts_with(name));
        assert!(names("walk") && !names("degree"), "{stem}");
        assert!(figure.caption.contains("have not finished"), "{stem}");
    }
    evaluation.rows[0].folds.fill(None);
    assert_eq!(figures::all(&evaluation), []);
}

#[test]
fn a_label_stays_text() {
    let label = "</text><script>&\"\u{1}\u{ffff}é".to_owned();
    let mut evaluation = evaluated(vec![Entry { label, ..entry("walk", Protocol::LeakFree) }]);
    evaluation.unverified.push("<a>.csv".into());
    let figure = figures::hit_rate(&evaluation).unwrap();
    assert!(texts(&figure).contains(&"</text><script>&\"  é".into()));
    assert!(figure.caption.contains("<a>.csv"));
}

#[test]
fn a_method_keeps_its_colour_whatever_it_is_drawn_with() {
    let colour_of_walk = |names: &[&str]| {
        let entries = names.iter().map(|name| entry(name, Protocol::LeakFree)).collect();
        let svg = figures::hit_rate(&evaluated(entries)).unwrap().svg;
        let document = Document::parse(&svg).unwrap();
        let label = document.descendants().find(|node| node.text() == Some("walk")).unwrap();
        label.prev_sibling_element().unwrap().attribute("stroke").unwrap().to_owned()
    };
    assert_eq!(colour_of_walk(&["walk"]), colour_of_walk(&["ease", "degree", "walk"]));
}
