//! What every method in the registry must do.

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use commensal_data::Dataset;
use commensal_engine::evaluation::{Entry, Evaluate, Metric, Plan, Protocol, Split};
use commensal_engine::methods::{Kind, METHODS, Model};
use commensal_engine::run::{Context, Executor, Job};
use commensal_engine::{Error, Scores};
use futures::executor::block_on;
use strum::VariantArray;

use crate::support::{dataset, drawn, job, made_up, model, predict, quick};

fn models() -> impl Iterator<Item = Model> {
    METHODS.iter().map(|method| quick(method.name))
}

fn degenerate() -> [(&'static str, Dataset); 9] {
    [
        ("one pair", drawn(&["1"])),
        ("one microbe", drawn(&["101"])),
        ("one microbe in every disease", drawn(&["111"])),
        ("one disease", drawn(&["1", "0", "1"])),
        ("one disease with every microbe", drawn(&["1", "1", "1"])),
        ("one link", drawn(&["000", "010", "000"])),
        ("every pair linked", drawn(&["111", "111", "111"])),
        ("nothing shared", drawn(&["100", "010", "001"])),
        ("all profiles equal", drawn(&["110"; 30])),
    ]
}

#[test]
fn every_pair_gets_a_finite_score_even_on_degenerate_data() {
    let ordinary = [("tall", made_up(40, 12, 0.2)), ("wide", made_up(8, 30, 0.3))];
    for (case, dataset) in ordinary.into_iter().chain(degenerate()) {
        for model in models() {
            let case = format!("{}, {case}", model.description().name);
            let scores = predict(&dataset, model).expect(&case);
            assert_eq!(scores.shape(), dataset.links().shape(), "{case}");
            assert!(scores.iter().all(|score| score.is_finite()), "{case}");
        }
    }
}

#[test]
fn evaluating_degenerate_data_gives_figures_or_a_reason() {
    let entries = models().map(|model| Entry::new(model, Protocol::AsPublished));
    let entries: Vec<_> = entries.collect();
    for (case, dataset) in degenerate() {
        for split in [Split::Links, Split::Diseases, Split::Microbes] {
            let plan = Plan { split, folds: 2, first_folds: Some(1), ..Plan::default() };
            let job = Evaluate::new(Arc::new(dataset.clone()), plan, entries.clone());
            let groups = match split {
                Split::Links => dataset.links().len(),
                Split::Diseases => dataset
                    .evidence
                    .iter()
                    .map(|row| row.pair.disease)
                    .collect::<HashSet<_>>()
                    .len(),
                _ => dataset
                    .evidence
                    .iter()
                    .map(|row| row.pair.microbe)
                    .collect::<HashSet<_>>()
                    .len(),
            };
            let outcome = block_on(job.run(&Context::quiet()));
            if groups < 2 {
                assert!(matches!(outcome, Err(Error::Refused(_))), "{case}, {split}");
                continue;
            }
            for row in outcome.unwrap_or_else(|error| panic!("{case}, {split}: {error}")).rows {
                let fold = row.finished().next().unwrap();
                let mut figures =
                    Metric::VARIANTS.iter().filter_map(|&metric| fold.get(metric).ok());
                assert!(
                    figures.all(|figure| (0.0..=1.0).contains(&figure)),
                    "{case}: {}",
                    row.name()
                );
            }
        }
    }
}

#[test]
fn the_manuals_example_is_the_method_that_is_compiled() {
    let read =
        |path| std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(path)).unwrap();
    assert!(read("../../docs/architecture.md").contains(&read("src/methods/degree.rs")));
}

#[test]
fn scores_repeat_on_any_number_of_threads() {
    for model in models() {
        let job = job(&made_up(40, 12, 0.2), model);
        let on = |threads| block_on(job.run(&Context::new(Executor::Threads(threads), |_| {})));
        assert_eq!(on(1).unwrap(), on(3).unwrap(), "{:?}", job.model);
    }
}

#[test]
fn data_without_links_is_refused() {
    for model in models() {
        assert!(matches!(predict(&drawn(&["00", "00"]), model), Err(Error::Refused(_))));
    }
}

#[test]
fn a_gap_in_a_full_block_outranks_an_unrelated_pair() {
    let in_block = |(microbe, disease)| microbe < 20 && disease < 8;
    let dataset = dataset(40, 16, |pair| match pair.cell() {
        (0, 0) => false,
        cell @ (microbe, disease) => in_block(cell) || microbe >= 20 && disease == 8 + microbe % 8,
    });
    for model in models() {
        let scores = predict(&dataset, model.clone()).unwrap();
        assert!(scores[(0, 0)] > scores[(30, 0)], "{model:?}");
    }
}

#[test]
fn every_default_is_allowed_and_written_in_its_one_form() {
    for parameter in METHODS.iter().flat_map(|method| method.parameters) {
        assert_eq!(parameter.check(parameter.default).unwrap(), parameter.default);
    }
}

#[test]
fn minus_zero_is_the_same_setting_as_zero() {
    assert_eq!(model("mnnmda", "tol1=-0"), model("mnnmda", "tol1=0"));
}

#[test]
fn the_ends_of_every_range_give_scores() {
    let dataset = drawn(&["110", "011", "000", "110"]);
    for model in models() {
        for parameter in model.description().parameters {
            let values = match parameter.kind {
                Kind::Real(least, most) => vec![least.to_string(), most.to_string()],
                // The top of a count only costs time.
                Kind::Whole(least, _) => vec![least.to_string()],
                Kind::Switch => vec!["true".into(), "false".into()],
                Kind::Choice(choices) => choices.iter().map(ToString::to_string).collect(),
            };
            for value in values {
                let scores = predict(&dataset, model.clone().with(parameter.key, &value).unwrap());
                assert_eq!(scores.map(|s| s.shape()), Ok((4, 3)), "{}={value}", parameter.key);
            }
        }
    }
}

#[test]
fn a_bad_setting_is_refused_by_name() {
    for model in models() {
        let keys = model.description().parameters.iter().map(|parameter| parameter.key);
        for key in keys.chain(["unheard-of"]) {
            for value in ["", "NaN", "inf", "-1e30", "maybe"] {
                assert!(model.clone().with(key, value).unwrap_err().to_string().contains(key));
            }
        }
    }
}

#[test]
fn degree_multiplies_link_counts_and_still_ranks_for_an_empty_disease() {
    let scores = predict(&drawn(&["110", "100", "000"]), model("degree", "")).unwrap();
    assert_eq!(scores, Scores::from_row_slice(3, 3, &[4., 2., 2., 2., 1., 1., 0., 0., 0.]));
}
