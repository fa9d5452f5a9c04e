use commensal_data::DiseaseSimilarity;
use commensal_data::import::{self, Input, Names, Options, Summary};

use crate::shapes::answered;
use crate::{VOCABULARY, counts, file, load};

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
fn nearly_all_of_mdaids_names_resolve() {
    let summary = Summary::of(&load(&[real("mdaid/MD_A.csv")], Names::Literal).unwrap().dataset);
    assert!(summary.microbes_in_taxonomy * 100 >= 1177 * 94);
    assert!(summary.diseases_in_ontology * 100 >= 134 * 97);
}

type Case<'a> = (&'a [&'a str], &'a [(&'a str, &'a str)], (usize, usize, usize));

/// Compares microbes, diseases and links under literal names, with nothing left out.
fn assert_counts(cases: &[Case]) {
    let options = Options { names: Names::Literal, keep_all: true, ..Options::default() };
    let wrong = cases.iter().filter_map(|&(paths, answers, expected)| {
        let inputs: Vec<_> = paths.iter().map(|path| answered(real(path), answers)).collect();
        let found = import::import(&inputs.iter().collect::<Vec<_>>(), &options, &VOCABULARY);
        let found = found.map(|found| counts(&found.dataset)).map_err(|error| error.to_string());
        (found != Ok(expected)).then(|| format!("{paths:?}: {found:?}, not {expected:?}"))
    });
    let wrong: Vec<_> = wrong.collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
#[ignore = "needs COMMENSAL_DATA"]
fn exports_have_their_published_counts() {
    assert_counts(&[
        (&["bugsigdb/full_dump_head_2025.csv"], &[], (6, 2, 6)),
        (&["bugsigdb/full_dump_sample_2022.csv"], &[], (797, 62, 1854)),
        (&["disbiome/disbiome.xlsx"], &[], (1058, 223, 4500)),
        (&["disbiome/disbiome_microbe_disease.csv"], &[], (1513, 354, 8469)),
        (&["microphenodb/core_table.txt"], &[], (1774, 500, 5511)),
        (&["peryton/Peryton-results.tsv"], &[], (1396, 43, 4172)),
    ]);
}

#[test]
#[ignore = "needs COMMENSAL_DATA"]
fn hmdad_has_its_published_counts_in_every_shape() {
    let (microbes, diseases, all) = ("hmdad/microbes.xlsx", "hmdad/diseases.xlsx", (292, 39, 450));
    assert_counts(&[
        (&["hmdad/links.tsv"], &[], all),
        (&["hmdad/adj.txt"], &[("disease-column", "1")], all),
        (&["hmdad/interaction.mat"], &[("rows", "diseases")], all),
        (&["hmdad/adj.txt", microbes, diseases], &[], all),
        (&["hmdad/disease_microbe_associations.xlsx", microbes, diseases], &[], all),
        (&["hmdad/interaction.mat", "hmdad/adj.txt", microbes, diseases], &[], all),
    ]);
}

#[test]
#[ignore = "needs COMMENSAL_DATA"]
fn other_benchmarks_have_their_published_counts() {
    let [matrix, numbered, named, microbes, diseases, similarity] = [
        "interaction.mat",
        "adj.txt",
        "disease_microbe_associations.xlsx",
        "microbes.xlsx",
        "diseases.xlsx",
        "disease_features.txt",
    ]
    .map(|name| format!("mnnmda/Disbiome/{name}"));
    let all = (1052, 218, 4351);
    assert_counts(&[
        (&["bnnr/Fdataset.mat"], &[], (593, 313, 1933)),
        (&["hmdd32/m_d.csv"], &[("rows", "microbes")], (853, 591, 12446)),
        (&["hmdd32/m_d.csv", "hmdd32/d_ss.csv"], &[], (853, 591, 12446)),
        (&["mdaid/MD_A.csv", "mdaid/DID.csv"], &[], (1177, 134, 4499)),
        (&[&matrix, &similarity], &[], all),
        (&[&numbered, &microbes, &diseases, &similarity], &[], all),
        // One disease is spelt in two letter cases.
        (&[&named], &[], (1052, 219, 4351)),
    ]);
}

#[test]
#[ignore = "needs COMMENSAL_DATA"]
fn programs_taxon_lists_are_sheets_about_one_disease() {
    let gout = ("about", "gout");
    let lefse = [gout, ("group", "Low_O2")];
    assert_counts(&[
        (&["taxon-lists/metaphlan4_merged_abundance_table.txt"], &[gout], (77, 1, 77)),
        (&["taxon-lists/lefse_hmp_small_aerobiosis.results"], &lefse, (51, 1, 51)),
        (&["taxon-lists/qiime2_taxonomy.tsv"], &[gout], (385, 1, 385)),
        (&["taxon-lists/gtdbtk_minigut.bac120.summary.tsv"], &[gout], (4, 1, 4)),
    ]);
}
