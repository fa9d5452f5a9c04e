//! From scores to candidates.

use commensal_data::export::Format;
use commensal_data::{DiseaseId, MicrobeId};
use commensal_engine::Scores;
use commensal_engine::ranking::{self, Focus, Mark, candidates};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::support::{drawn, made_up};

fn scores() -> Scores {
    Scores::from_row_slice(4, 2, &[9.0, 0.5, 2.0, 8.0, 2.0, 3.0, 1.0, 0.25])
}

const LINKS: [&str; 4] = ["10", "01", "00", "00"];

#[test]
fn known_links_are_left_out_and_ties_share_a_rank() {
    let ranked = |focus| -> Vec<_> {
        let ranked = candidates(&scores(), &drawn(&LINKS).links(), focus, 3);
        ranked.iter().map(|candidate| (candidate.rank, candidate.pair.cell())).collect()
    };
    assert_eq!(ranked(Focus::Disease(DiseaseId::new(0))), [(1, (1, 0)), (1, (2, 0)), (3, (3, 0))]);
    assert_eq!(ranked(Focus::Microbe(MicrobeId::new(2))), [(1, (2, 1)), (2, (2, 0))]);
    assert_eq!(ranked(Focus::Overall), [(1, (2, 1)), (2, (1, 0)), (2, (2, 0))]);
}

#[test]
fn the_table_marks_candidates_that_another_source_lists() {
    let (dataset, other) = (drawn(&LINKS), drawn(&["00", "10", "00", "00"]).links());
    let ranked = candidates(&scores(), &dataset.links(), Focus::Overall, 2);
    let marks = [Mark { heading: "seen", links: &other }];
    let table = ranking::table(&dataset, &ranked, &marks, Format::of("ranking.tsv"));
    assert_eq!(
        String::from_utf8(table).unwrap().lines().collect::<Vec<_>>(),
        ["disease\trank\tmicrobe\tscore\tseen", "d1\t1\tm2\t3\tno", "d0\t2\tm1\t2\tyes"]
    );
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
    ) {
        let scores = Scores::from_iterator(8, 5, values.into_iter().map(f32::from));
        let links = made_up(8, 5, 0.4).links();
        let mut full = candidates(&scores, &links, Focus::Overall, usize::MAX);
        full.truncate(top);
        prop_assert_eq!(candidates(&scores, &links, Focus::Overall, top), full);
    }
}
