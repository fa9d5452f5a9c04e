use commensal_data::export::{self, Format};
use commensal_data::import::Names;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::{counts, file, links, load, read};

/// Pieces that lead random files deep into the importer.
const PIECES: &[&str] = &[
    ",", ",", ",", "\n", "\n", "\r", "\t", ";", "\"", "'", " ", "0", "1", "0.5", "1e99", "microbe",
    "disease", "label", "taxid", "gout", "asthma", "Dorea", "é", "\u{feff}",
];

fn bytes() -> impl Strategy<Value = Vec<u8>> {
    let table = vec(select(PIECES), 0..40).prop_map(|pieces| pieces.concat().into_bytes());
    prop_oneof![1 => vec(any::<u8>(), 0..200), 4 => table]
}

const NAME: &str = "[ '=+@\"-]{0,2}[a-cAé][a ,;\t\n\"'_]{0,4}";

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_bytes_give_links_or_an_error_that_names_the_file(files in vec(bytes(), 1..3)) {
        let files: Vec<_> = files.iter().map(|bytes| file("a.csv", bytes)).collect();
        match load(&files, Names::Resolve) {
            Ok(imported) => prop_assert!(!imported.dataset.links().is_empty()),
            Err(error) => prop_assert!(error.to_string().starts_with("a.csv"), "{}", error),
        }
    }

    #[test]
    fn export_then_import_changes_no_link(
        pairs in vec((NAME, NAME), 1..8),
        format in select(&[Format::Csv, Format::Tsv][..]),
        names in select(&[Names::Resolve, Names::Literal][..]),
    ) {
        let rows = pairs.iter().map(|(microbe, disease)| [microbe.into(), disease.into()]);
        let typed = export::table(format, ["microbe", "disease"], rows);
        let first = load(&[file("a", typed)], names).unwrap().dataset;
        if names == Names::Literal {
            prop_assert_eq!(links(&first), pairs.iter().map(|(m, d)| format!("{m} > {d}")).collect());
        }
        let second = load(&[file("a", export::links(&first, format))], names).unwrap().dataset;
        prop_assert_eq!((counts(&first), links(&first)), (counts(&second), links(&second)));
    }
}

#[test]
fn a_name_is_never_exported_as_a_formula() {
    let exported = export::links(&read("microbe,disease\n=1+1,@x"), Format::Csv);
    assert_eq!(exported, b"microbe,disease,taxid,doid\n'=1+1,'@x,,\n");
}
