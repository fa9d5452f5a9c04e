//! From scores to candidates.

use commensal_data::export::Format;
use commensal_data::names::Rank;
use commensal_data::{Dataset, DiseaseId, MicrobeId, Pair};
use commensal_engine::Scores;
use commensal_engine::ranking::{self, Candidate, Focus, Order, Query, Table};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::support::{dataset, drawn, listed, made_up};

fn candidates(scores: &Scores, dataset: &Dataset, query: Query) -> Vec<Candidate> {
    ranking::candidates(scores, dataset, &dataset.links(), &query)
}

fn scores() -> Scores {
    Scores::from_row_slice(4, 2, &[9.0, 0.5, 2.0, 8.0, 2.0, 3.0, 1.0, 0.25])
}

const LINKS: [&str; 4] = ["10", "01", "00", "00"];

#[test]
fn known_links_are_left_out_and_ties_share_a_rank() {
    let ranked = |focus| -> Vec<_> {
        let ranked = candidates(&scores(), &drawn(&LINKS), Query::new(focus, 3));
        ranked.iter().map(|candidate| (candidate.rank, candidate.pair.cell())).collect()
    };
    assert_eq!(ranked(Focus::Disease(DiseaseId::new(0))), [(1, (1, 0)), (1, (2, 0)), (3, (3, 0))]);
    assert_eq!(ranked(Focus::Microbe(MicrobeId::new(2))), [(1, (2, 1)), (2, (2, 0))]);
    assert_eq!(ranked(Focus::Overall), [(1, (2, 1)), (2, (1, 0)), (2, (2, 0))]);
}

#[test]
fn the_table_marks_candidates_that_another_source_lists() {
    let (dataset, other) = (drawn(&LINKS), drawn(&["00", "10", "00", "00"]).links());
    let ranked = candidates(&scores(), &dataset, Query::new(Focus::Overall, 2));
    let table = Table {
        dataset: &dataset,
        links: &dataset.links(),
        predicted: &scores().into(),
        marks: &[("seen".into(), other)],
        hit_rates: None,
    };
    assert_eq!(
        String::from_utf8(table.write(&ranked, Format::Csv)).unwrap(),
        "disease,rank,microbe,score,seen,context,known_kin,in_other_diseases\n\
         d1,1,m2,3,no,,,\n\
         d0,2,m1,2,yes,\"Known in 1 of the 2 diseases, more than the average microbe\",,\n"
    );
}

#[test]
fn a_rank_narrows_the_candidates_and_renumbers_them() {
    let dataset = listed("Dorea,gout\nRothia,asthma\nEscherichia coli,asthma\nno such germ,asthma");
    let scores = Scores::from_fn(4, 2, |microbe, _| microbe as f32);
    let all = Query::new(Focus::Disease(DiseaseId::new(0)), 9);
    let genera = candidates(&scores, &dataset, Query { rank: Some(Rank::Genus), ..all });
    assert_eq!(genera, [Candidate { pair: Pair::new(1, 0), rank: 1, score: 1.0 }]);
    assert_eq!(ranking::place(&scores, &dataset.links(), Pair::new(1, 0)), 3);
}

#[test]
fn a_place_skips_known_links_and_is_the_middle_of_a_tie() {
    let links = drawn(&["1", "0", "0", "0", "0"]).links();
    let scores = Scores::from_vec(5, 1, vec![9.0, 5.0, 1.0, 1.0, 1.0]);
    assert_eq!([1, 2, 4].map(|row| ranking::place(&scores, &links, Pair::new(row, 0))), [1, 3, 3]);
}

#[test]
fn the_specific_order_lifts_a_rare_microbe_that_scores_well() {
    // Scores follow the link counts, except that the rarest of the 20 microbes comes third:
    // √(20 + 10) / (3 + 10) = 0.42 for it, against √(1 + 10) / (1 + 10) = 0.30 for the first.
    let dataset = dataset(20, 21, |pair| pair.disease.index() > pair.microbe.index());
    let scores = Scores::from_fn(20, 21, |row, _| if row == 19 { -1.5 } else { -(row as f32) });
    let top = |order| -> Vec<_> {
        let query = Query { order, ..Query::new(Focus::Disease(DiseaseId::new(0)), 3) };
        let ranked = candidates(&scores, &dataset, query);
        ranked.iter().map(|candidate| (candidate.pair.microbe.index(), candidate.score)).collect()
    };
    assert_eq!(top(Order::Score), [(0, 0.0), (1, -1.0), (19, -1.5)]);
    assert_eq!(top(Order::Specific), [(19, -1.5), (0, 0.0), (1, -1.0)]);
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(0),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_short_ranking_is_the_start_of_the_full_one(
        values in prop::collection::vec(0..6_u8, 40),
        top in 0..50_usize,
        order in prop::sample::select(&[Order::Score, Order::Specific]),
    ) {
        let scores = Scores::from_iterator(8, 5, values.into_iter().map(f32::from));
        let dataset = made_up(8, 5, 0.4);
        let query = |top| Query { order, ..Query::new(Focus::Overall, top) };
        let mut full = candidates(&scores, &dataset, query(usize::MAX));
        full.truncate(top);
        prop_assert_eq!(candidates(&scores, &dataset, query(top)), full);
    }
}
