//! The four splits, and folds read from a file.

use commensal_data::{Dataset, Evidence, Pair, Study};
use commensal_engine::evaluation::{Folds, Plan, Split};
use commensal_engine::run::Seed;

use super::{folds_in, folds_of};
use crate::support::{drawn, made_up};

const DEALT: [Split; 3] = [Split::Links, Split::Diseases, Split::Microbes];

fn cut(dataset: &Dataset, split: Split) -> Folds {
    Folds::new(dataset, &Plan { split, folds: 5, ..Plan::default() }).unwrap()
}

fn refusal(dataset: &Dataset, plan: &Plan) -> String {
    Folds::new(dataset, plan).unwrap_err().to_string()
}

#[test]
fn every_link_is_held_out_once_against_as_many_unknown_pairs() {
    let dataset = made_up(40, 12, 0.2);
    let links = dataset.links();
    for split in DEALT {
        let folds = cut(&dataset, split).folds;
        let mut held_out: Vec<_> = folds.iter().flat_map(|fold| fold.held_out.clone()).collect();
        held_out.sort();
        assert_eq!(held_out, links.pairs().collect::<Vec<_>>(), "{split}");
        for fold in folds {
            assert_eq!(fold.negatives.len(), fold.held_out.len(), "{split}");
            assert!(fold.negatives.iter().all(|&pair| !links.contains(pair)), "{split}");
        }
    }
}

#[test]
fn a_split_of_nodes_tests_only_nodes_with_no_training_link() {
    let dataset = made_up(40, 12, 0.2);
    for split in [Split::Diseases, Split::Microbes] {
        let folds = cut(&dataset, split);
        let links = folds.training(&dataset, 1).unwrap().links;
        let is_new = |pair: &Pair| match split {
            Split::Diseases => links.microbes_of(pair.disease).is_empty(),
            _ => links.diseases_of(pair.microbe).is_empty(),
        };
        assert!(folds.tested(1).iter().all(is_new), "{split}");
    }
}

#[test]
fn the_seed_chooses_the_folds() {
    let dataset = made_up(40, 12, 0.2);
    let key = |seed| Folds::new(&dataset, &Plan { seed, ..Plan::default() }).unwrap().key();
    assert_eq!(key(Seed(1)), key(Seed(1)));
    assert_ne!(key(Seed(1)), key(Seed(2)));
}

#[test]
fn written_folds_read_back_with_their_split() {
    let mut dataset = made_up(40, 12, 0.2);
    for (microbe, name) in dataset.microbes[5..].iter_mut().zip(["=1+1", "a, \"b\"", " m9", "M9"]) {
        microbe.name = name.into();
    }
    for split in DEALT {
        let folds = cut(&dataset, split);
        let read = Folds::new(&dataset, &folds_in(folds.table(&dataset))).unwrap();
        assert_eq!(read.key(), folds.key(), "{split}");
    }
}

#[test]
fn bad_folds_are_refused_with_their_place() {
    let mut dataset = drawn(&["110", "011", "111"]);
    dataset.microbes[0].spellings.push("alias".into());
    for (rows, message) in [
        (
            "0,m0,d0,1 1,alias,d0,1",
            "row 3: \"m0\" with \"d0\" is in fold 1, and in fold 0 at row 2",
        ),
        ("0,m0,d2,1", "row 2: \"m0\" with \"d2\" is not a link"),
        ("0,m0,d0,0", "row 2: \"m0\" with \"d0\" has the label 0, but is a link"),
        ("0,m0,d0,2", "row 2: the label is neither"),
        ("-1,m0,d0,1", "row 2: the fold is not a whole number"),
        ("0,other,d0,1", "row 2: the data has no microbe named \"other\""),
        ("0,m0,d0,1 4,m0,d2,0", "fold 4 holds out no link"),
        ("", "it has 0 folds"),
    ] {
        let refusal = refusal(&dataset, &folds_of(rows));
        assert!(refusal.starts_with("folds.csv") && refusal.contains(message), "{refusal}");
    }
    assert!(refusal(&dataset, &folds_in("a,b\n1,2")).contains("need the columns"));
    let partial = Plan { split: Split::Diseases, ..folds_of("0,m0,d0,1") };
    assert!(refusal(&dataset, &partial).contains("do not hold out whole diseases"));
}

#[test]
fn impossible_plans_are_refused() {
    let dataset = drawn(&["110", "011"]);
    for (split, folds, message) in [
        (Split::Links, 1, "2 to 100 folds"),
        (Split::Links, 5, "at least 5 links, but the data has 4"),
        (Split::Microbes, 3, "at least 3 microbes with links"),
        (Split::Year, 10, "the data has none"),
    ] {
        let refusal = refusal(&dataset, &Plan { split, folds, ..Plan::default() });
        assert!(refusal.contains(message), "{refusal}");
    }
}

#[test]
fn the_year_split_hides_later_links_and_later_reports_of_earlier_ones() {
    let mut dataset = drawn(&["11", "11"]);
    dataset.studies =
        [None, Some(2010), Some(2020)].map(|year| Study { year, ..Study::default() }).into();
    let reports = [(0, 0, 1), (0, 0, 2), (0, 1, 2), (1, 0, 0), (1, 0, 2), (1, 1, 1)];
    let report = |(m, d, study)| Evidence { pair: Pair::new(m, d), study, ..dataset.evidence[0] };
    dataset.evidence = reports.map(report).into();

    let plan = |year| Plan { split: Split::Year, year, ..Plan::default() };
    let folds = Folds::new(&dataset, &plan(None)).unwrap();
    assert_eq!((folds.year, folds.count()), (Some(2010), 1));
    assert_eq!(folds.folds[0].held_out, [Pair::new(0, 1)]);
    let training = folds.training(&dataset, 0).unwrap();
    assert_eq!(training.links.len(), 3);
    assert!(training.dataset.studies.iter().all(|study| study.year != Some(2020)));
    assert!(refusal(&dataset, &plan(Some(2020))).contains("no link was first reported after 2020"));
}
