use commensal_data::DiseaseSimilarity;
use commensal_data::import::{Input, Names};

use crate::{counts, file, load};

fn real(path: &str) -> Input {
    let folder = std::env::var("COMMENSAL_DATA").expect("COMMENSAL_DATA names the data folder");
    file(path, std::fs::read(format!("{folder}/{path}")).unwrap())
}

#[test]
#[ignore = "needs COMMENSAL_DATA"]
fn mdaid_has_its_published_counts_and_its_similarity() {
    let imported = load(&[real("mdaid/DS.csv"), real("mdaid/MD_A.csv")], Names::Literal).unwrap();
    assert_eq!(counts(&imported.dataset), (1177, 134, 4499));
    assert!(imported.report.notes.is_empty(), "{:?}", imported.report.notes);
    let DiseaseSimilarity::Supplied(supplied) = imported.dataset.disease_similarity else {
        panic!("DS.csv was not read as the disease similarity");
    };
    let rows = supplied.values.chunks(supplied.order).enumerate();
    let alone = rows.filter(|(i, row)| row.iter().enumerate().all(|(j, &s)| j == *i || s == 0.0));
    assert_eq!(alone.count(), 9);
}

#[test]
#[ignore = "needs COMMENSAL_DATA"]
fn mdaids_two_spellings_of_one_species_are_merged() {
    let dataset = load(&[real("mdaid/MD_A.csv")], Names::Resolve).unwrap().dataset;
    let microbe = dataset.find_microbe("Lactobacillus crispatus").unwrap();
    assert_eq!(dataset[microbe].spellings.len(), 2);
}

#[test]
#[ignore = "needs COMMENSAL_DATA"]
fn hmdad_has_its_published_counts() {
    let dataset = load(&[real("hmdad/links.tsv")], Names::Literal).unwrap().dataset;
    assert_eq!(counts(&dataset), (292, 39, 450));
}
