//! Microbes' names. The expected ids are NCBI's.

use commensal_data::names::{Rank, Taxonomy, display_name};
use proptest::prelude::*;

use crate::VOCABULARY;

fn id(name: &str, hint: Option<u32>) -> Option<u32> {
    VOCABULARY.taxonomy.resolve(name, hint).map(|taxon| taxon.id)
}

#[track_caller]
fn assert_all(names: &[&str], expected: Option<u32>) {
    for name in names {
        assert_eq!(id(name, None), expected, "{name}");
    }
}

#[test]
fn former_names_and_ids_give_the_current_taxon() {
    assert_all(&["Clostridium difficile", "Clostridioides difficile", "1496"], Some(1496));
    assert_all(&["txid1496", "NCBITaxon:1496", "Peptoclostridium difficile"], Some(1496));
    assert_all(&["Firmicutes", "Bacillota"], Some(1239));
    assert_all(&["Propionibacterium acnes", "Cutibacterium acnes"], Some(1747));
    assert_all(&["Ruminococcaceae", "Oscillospiraceae", "541000"], Some(216572));
}

#[test]
fn a_taxon_has_its_rank_and_lineage() {
    let taxon = VOCABULARY.taxonomy.resolve("Prevotella copri", None).unwrap();
    assert_eq!((taxon.name.as_str(), taxon.rank), ("Segatella copri", Rank::Species));
    let lineage: Vec<_> = taxon.lineage.iter().map(|above| above.name.as_str()).collect();
    assert_eq!(
        lineage.join(" "),
        "Segatella Prevotellaceae Bacteroidales Bacteroidia Bacteroidota Bacteria"
    );
}

#[test]
fn archaea_fungi_protists_and_viruses_are_known_but_animals_are_not() {
    for name in ["Methanobrevibacter smithii", "Candida albicans", "Giardia lamblia", "HSV-1"] {
        assert!(VOCABULARY.taxonomy.knows(name), "{name}");
    }
    for name in ["Homo sapiens", "asthma", "1496", "", "hsa-mir-21", "Unassigned"] {
        assert!(!VOCABULARY.taxonomy.knows(name), "{name}");
    }
}

#[test]
fn punctuation_and_letter_case_do_not_matter() {
    let names = [
        "[Ruminococcus] gnavus",
        "Ruminococcus_gnavus",
        "Ruminococcus.gnavus",
        " ruminococcus  GNAVUS\t",
        "s__Ruminococcus_gnavus",
    ];
    assert_all(&names, Some(33038));
}

#[test]
fn each_profilers_lineage_gives_its_last_named_level() {
    let species = [
        "k__Bacteria|p__Firmicutes|g__Dorea|s__Dorea_longicatena",
        "k__Bacteria; p__Firmicutes; f__Lachnospiraceae; g__Dorea; s__longicatena",
        "D_0__Bacteria;D_1__Firmicutes;D_5__Dorea;D_6__Dorea longicatena",
        "d__Bacteria;p__Bacillota_A;g__Dorea_A;s__Dorea_A longicatena_B",
        "k__Bacteria.p__Firmicutes.g__Dorea.s__longicatena",
        "Bacteria.Firmicutes.Clostridia.Clostridiales.Lachnospiraceae.Dorea.longicatena",
    ];
    assert_all(&species, Some(88431));
    let genus = [
        "k__Bacteria; f__Lachnospiraceae; g__Dorea; s__",
        "d__Bacteria;g__Dorea;s__uncultured_bacterium",
        "Bacteria;Firmicutes;Clostridia;Lachnospirales;Lachnospiraceae;Dorea;",
        "k__Bacteria|g__Dorea|s__Dorea_unclassified",
        "k__Bacteria;g__Dorea;__",
    ];
    assert_all(&genus, Some(189330));
}

#[test]
fn a_bare_sp_is_the_genus_whatever_its_id() {
    for name in ["Prevotella sp.", "Prevotella spp.", "Prevotella.unclassified", "Prevotella sp"] {
        for hint in [None, Some(59823), Some(562)] {
            assert_eq!(id(name, hint), Some(838), "{name} {hint:?}");
        }
    }
}

#[test]
fn a_species_or_strain_never_becomes_its_genus() {
    assert_eq!(id("Bacteroides sp. D20", None), Some(585543));
    assert_eq!(id("Bacteroides sp. XQ77", None), None);
    assert_eq!(id("Bacteroides sp. XQ77", Some(816)), None);
    assert_eq!(id("Bacteroides fragilis", Some(816)), Some(817));
    assert_eq!(id("g__Streptococcus|s__Streptococcus_mitis|t__SGB8168", None), None);
    assert_eq!(id("g__Bacteroides;s__Bacteroides sp947646015", None), None);
}

#[test]
fn an_id_names_a_microbe_whose_name_is_unknown() {
    assert_eq!(id("the colon bacillus", Some(562)), Some(562));
    assert_eq!(id("Escherichia coli", Some(u32::MAX)), Some(562));
}

#[test]
fn a_known_rank_tells_a_phylum_from_a_class_of_the_same_name() {
    assert_all(&["Actinobacteria", "p__Actinobacteria", "Bacteria.Actinobacteria"], Some(201174));
    let class = [
        "p__Actinobacteria;c__Actinobacteria",
        "Actinobacteria (class)",
        "Bacteria.Actinobacteria.Actinobacteria",
    ];
    assert_all(&class, Some(1760));
    assert_eq!(id("Actinobacteria", Some(1760)), Some(1760));
    assert_all(&["c__Firmicutes", "Bacteria.Firmicutes.Firmicutes"], None);
}

#[test]
fn a_lineage_that_does_not_resolve_is_shown_by_its_last_level() {
    for (name, shown) in [
        ("g__Streptococcus|s__Streptococcus_mitis|t__SGB8168", "Streptococcus mitis SGB8168"),
        ("k__Bacteria|g__GGB1535|s__GGB1535_SGB2118", "GGB1535 SGB2118"),
        ("p__Firmicutes;c__Firmicutes;o__", "Firmicutes (class)"),
        (" my_own  name", "my_own name"),
    ] {
        assert_eq!(display_name(name), shown);
    }
}

#[test]
fn a_near_miss_is_only_suggested() {
    for (typed, meant) in [
        ("Faecalibacterium prausnitzi", "Faecalibacterium prausnitzii"),
        ("Akermansia muciniphila", "Akkermansia muciniphila"),
        ("Clostridium dificile", "Clostridioides difficile"),
        ("Prevotella_9", "Prevotella"),
    ] {
        assert_eq!(id(typed, None), None, "{typed}");
        assert_eq!(VOCABULARY.taxonomy.suggest(typed)[0], meant);
    }
    assert_eq!(VOCABULARY.ontology.suggest("ulcerative collitis")[0], "ulcerative colitis");
    assert_eq!(VOCABULARY.ontology.suggest("very mild psoriasis"), ["psoriasis"]);
}

#[test]
fn a_disease_is_found_however_it_is_written_but_a_subtype_is_not_its_parent() {
    let doid = |name| VOCABULARY.ontology.find(name).map(|term| term.id);
    for name in ["Colitis, Ulcerative", "Ulcerative colitis (UC)", "http://x.org/obo/DOID_8577"] {
        assert_eq!(doid(name).as_deref(), Some("DOID:8577"), "{name}");
    }
    assert_eq!(doid("Type II diabetes").as_deref(), Some("DOID:9352"));
    assert_eq!(doid("iron deficiency anaemia").as_deref(), Some("DOID:11758"));
    for name in ["Pediatric Crohn's disease", "Irritable bowel syndrome (IBS-D)", "asthma (mild)"] {
        assert_eq!(doid(name), None, "{name}");
    }
}

#[test]
fn a_damaged_taxonomy_is_refused() {
    for bytes in ["", "<html>", "name\tid\tparent\trank\nDorea\tx\t0\tgenus"] {
        assert!(Taxonomy::read(bytes.as_bytes()).is_err(), "{bytes}");
    }
}

#[test]
#[ignore = "needs COMMENSAL_DATA"]
fn real_data_of_mdaid_resolves_from_names_alone() {
    let folder = std::env::var("COMMENSAL_DATA").expect("COMMENSAL_DATA names the data folder");
    let text = std::fs::read_to_string(format!("{folder}/mdaid/MD_A.csv")).unwrap();
    let (header, rows) = text.split_once('\n').unwrap();
    let diseases = header.split(',').skip(1).filter(|name| VOCABULARY.ontology.knows(name));
    assert!(diseases.count() * 100 >= 134 * 97);
    let microbes = rows.lines().filter_map(|row| id(row.split(',').next()?, None));
    assert!(microbes.count() * 100 >= 1177 * 94);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 300,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn whatever_resolves_is_a_taxon_that_its_own_id_gives(
        name in r"(Bacteria|Dorea|sp|sk|[gsD]_|_|[.;|, (\)é１]|12|\PC){0,10}",
    ) {
        VOCABULARY.taxonomy.suggest(&name);
        VOCABULARY.ontology.find(&name);
        if let Some(taxon) = VOCABULARY.taxonomy.resolve(&name, None) {
            prop_assert_eq!(VOCABULARY.taxonomy.by_id(taxon.id), Some(taxon));
        }
    }

    #[test]
    fn every_current_name_finds_its_taxon_in_the_sorted_table(taxid in 1..3000_u32) {
        if let Some(taxon) = VOCABULARY.taxonomy.by_id(taxid) {
            prop_assert!(VOCABULARY.taxonomy.knows(&taxon.name), "{}", taxon.name);
        }
    }
}
