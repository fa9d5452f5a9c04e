//! Grids of settings, and the ready-made studies.

use commensal_data::export::Format;
use commensal_engine::Result;
use commensal_engine::evaluation::{Entry, Metric, Protocol, Source, Sweep};
use commensal_engine::methods::METHODS;

use crate::figures::{evaluated, texts};
use crate::support::model;

/// `axes` is written as `key=v1,v2 key=v1,v2`.
fn sweep(method: &str, axes: &str) -> Result<Sweep> {
    let axes = axes.split_whitespace().map(str::parse).collect::<Result<_>>()?;
    Sweep::new(model(method, ""), axes)
}

#[test]
fn a_grid_has_each_combination_once_with_numbers_ascending() {
    let entries =
        sweep("sabmda", "tau=50,1e1,10.0 stages=svt,BNNR").unwrap().entries(Protocol::LeakFree);
    let labels: Vec<_> = entries.iter().map(|entry| &entry.label["sabmda ".len()..]).collect();
    let expected =
        ["tau=10 stages=svt", "tau=10 stages=bnnr", "tau=50 stages=svt", "tau=50 stages=bnnr"];
    assert_eq!(labels, expected);
    for (entry, settings) in entries.iter().zip(expected) {
        assert_eq!(entry.source, Source::Model(model("sabmda", settings), Protocol::LeakFree));
    }
}

#[test]
fn a_bad_grid_is_refused_with_its_cause() {
    let nine = "1,2,3,4,5,6,7,8,9";
    for (axes, cause) in [
        ("", "one or two settings, not 0"),
        ("tau=1 alpha=1 beta=1", "one or two settings, not 3"),
        ("tau", "KEY=VALUE,VALUE"),
        ("tau=", "1 to 16 values of tau, not 0"),
        (&format!("tau={nine},{nine}"), "1 to 16 values of tau, not 18"),
        (&format!("alpha={nine} beta={nine}"), "at most 64 combinations, not 81"),
        ("tau=1 tau=2", "tau is swept twice"),
        ("tau=1,NaN", "tau must be a number"),
        ("colour=red", "no setting \"colour\""),
    ] {
        let message = sweep("sabmda", axes).unwrap_err().to_string();
        assert!(message.contains(cause), "{axes}: {message}");
    }
}

#[test]
fn every_study_is_a_valid_grid_and_an_unknown_one_is_refused() {
    for method in METHODS {
        for study in method.studies {
            let sweep = Sweep::study(model(method.name, ""), study.name).unwrap();
            assert_eq!(sweep.axes(), study.grid(), "{}", study.name);
        }
    }
    let message = Sweep::study(model("ease", ""), "tau").unwrap_err().to_string();
    assert_eq!(message, "ease has no study \"tau\"; it has ridge");
}

#[test]
fn a_line_of_the_table_equals_a_run_of_that_point_alone() {
    let sweep = sweep("ease", "ridge=100,3").unwrap();
    let table = sweep.table(&evaluated(sweep.entries(Protocol::LeakFree)), Format::Csv);
    let table = String::from_utf8(table).unwrap();
    let alone = evaluated(vec![Entry::new(model("ease", "ridge=3"), Protocol::LeakFree)]);
    let expected = alone.mean(0, Metric::AveragePrecision).unwrap() as f32;
    let lines: Vec<_> = table.lines().collect();
    assert_eq!(lines.len(), 3);
    assert!(lines[0].starts_with("ridge,protocol,average_precision,"));
    assert!(lines[1].starts_with(&format!("3,leak-free,{expected},")), "{table}");
}

#[test]
fn every_shape_of_figure_shows_degree_and_labels_the_protocol() {
    for (axes, mark) in
        [("tau=1,2", "<circle"), ("stages=svt,bnnr", "<rect"), ("tau=1,2 beta=9", "<rect")]
    {
        for protocol in [Protocol::LeakFree, Protocol::AsPublished] {
            let sweep = sweep("sabmda", axes).unwrap();
            let figure = sweep.figure(&evaluated(sweep.entries(protocol)), Metric::Auc).unwrap();
            let text = texts(&figure).join(" ");
            assert!(figure.svg.contains(mark) && text.contains("degree"), "{axes}");
            assert_eq!(text.contains("as published"), protocol == Protocol::AsPublished, "{axes}");
        }
    }
}

#[test]
fn a_sweep_that_was_not_run_has_no_figure() {
    assert_eq!(sweep("ease", "ridge=1,2").unwrap().figure(&evaluated(vec![]), Metric::Auc), None);
}
