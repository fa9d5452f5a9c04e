use std::collections::HashSet;

use commensal_data::assets;
use commensal_data::import::{self, Names, Options, Summary};
use commensal_data::names::Vocabulary;

use crate::{VOCABULARY, counts, file, load, read};

fn doid(name: &str) -> Option<String> {
    VOCABULARY.ontology.find(name).map(|term| term.id)
}

#[test]
fn a_disease_is_found_by_name_synonym_doid_or_cross_reference() {
    for name in ["Angiosarcoma ", "hemangiosarcoma", "doid:0001816", "DOID:267", "MESH:D006394"] {
        assert_eq!(doid(name).as_deref(), Some("DOID:0001816"), "{name}");
    }
    assert_eq!(doid("Crohn’s_Disease").as_deref(), Some("DOID:8778"));
    assert_eq!(doid("angiosarcomma"), None);
}

#[test]
fn a_synonym_that_names_another_disease_does_not_match() {
    assert_eq!(doid("Cushing syndrome"), None, "listed under primary hyperaldosteronism");
    assert_eq!(doid("ovarian neoplasm"), None, "listed under ovarian cancer");
}

#[test]
fn plurals_infections_and_usual_names_match() {
    for (name, term) in [
        ("Autism spectrum disorders", "autism spectrum disorder"),
        ("Alzheimers disease", "Alzheimer's disease"),
        ("Kidney stone", "nephrolithiasis"),
        ("Respiratory syncytial virus infection", "respiratory syncytial virus infectious disease"),
        ("Type 1 diabetes", "type 1 diabetes mellitus"),
        ("Caries", "dental caries"),
    ] {
        assert_eq!(VOCABULARY.ontology.find(name).map(|term| term.name).as_deref(), Some(term));
    }
    assert_eq!(doid("AID"), None);
}

#[test]
fn a_mesh_id_is_the_widest_of_its_terms_and_no_benign_one() {
    assert_eq!(doid("MESH:D003424"), doid("Crohn's disease"));
    assert_eq!(doid("MESH:D015179"), doid("colorectal cancer"));
    assert_eq!(doid("MESH:D008175"), doid("lung cancer"));
}

#[test]
fn a_former_name_is_shown_with_its_capital_if_any_file_has_that() {
    assert_eq!(read("firmicutes,gout\nFirmicutes,acne").microbes[0].name, "Firmicutes");
}

#[test]
fn one_lineage_with_two_ids_matches_both() {
    let dataset =
        read("family,genus,taxid,disease\nBacillaceae,,1386,gout\nBacillaceae,,186817,acne");
    assert!(dataset.microbes.iter().all(|microbe| microbe.taxon.is_some()), "{dataset:?}");
    assert_eq!(
        VOCABULARY.taxonomy.resolve("Bacillus_sp._(in:_firmicutes)", None).unwrap().id,
        1386
    );
}

#[test]
fn an_acronym_is_the_virus_of_people() {
    let name = VOCABULARY.taxonomy.resolve("CMV", None).map(|taxon| taxon.name);
    assert_eq!(name.as_deref(), Some("Human betaherpesvirus 5"));
}

#[test]
fn leading_zeros_tell_doids_apart() {
    assert_eq!(doid("withdrawal disorder").as_deref(), Some("DOID:0060001"));
    assert_eq!(doid("pulmonary artery disease").as_deref(), Some("DOID:60001"));
    assert_eq!(counts(&read("Dorea,DOID:0060001\nDorea,DOID:60001")), (1, 2, 2));
}

#[test]
fn spellings_are_merged_unless_names_are_literal() {
    let text = "Dorea  sp,Crohn's disease\ndorea_sp ,Crohn disease";
    let merged = read(text);
    assert_eq!(counts(&merged), (1, 1, 1));
    assert_eq!(merged.microbes[0].name, "Dorea sp");
    assert_eq!(merged.microbes[0].spellings, ["Dorea  sp", "dorea_sp "]);

    let literal = load(&[file("a", text)], Names::Literal).unwrap().dataset;
    assert_eq!(counts(&literal), (2, 2, 2));
    assert_eq!(literal.microbes[1].name, "dorea_sp ");
    assert_eq!(Summary::of(&literal).diseases_in_ontology, 2);
}

#[test]
fn accents_wide_letters_and_a_final_stop_make_no_new_name() {
    let dataset =
        read("Dorea,Behçet disease\nDorea.,Behc\u{327}et disease\nＤｏｒｅａ,Behcet disease");
    assert_eq!(counts(&dataset), (1, 1, 1));
    assert_eq!(doid("Behçet disease").as_deref(), Some("DOID:13241"));
}

#[test]
fn a_mistyped_disease_gets_a_suggestion() {
    let error = read("Dorea,asthma").find_disease("astma").unwrap_err();
    assert_eq!(
        error.to_string(),
        "the data has no disease named \"astma\"; did you mean \"asthma\"?"
    );
}

#[test]
fn the_example_has_its_documented_counts_and_every_id() {
    let dataset = load(&[assets::example().into()], Names::Resolve).unwrap().dataset;
    assert_eq!(counts(&dataset), (1132, 88, 4375));
    let mut merged = dataset.microbes.iter().filter(|microbe| microbe.spellings.len() > 1);
    assert!(merged.all(|microbe| microbe.spellings.contains(&format!("{} sp.", microbe.name))));
    let summary = Summary::of(&dataset);
    assert_eq!((summary.microbes_in_taxonomy, summary.diseases_in_ontology), (1132, 88));
    assert_eq!(dataset.evidence.iter().filter(|row| row.direction.is_some()).count(), 5516);
    let studies: HashSet<_> = dataset.studies.iter().flat_map(|study| &study.publication).collect();
    assert_eq!(studies.len(), 272);
}

#[test]
fn the_example_reads_alike_with_its_own_vocabulary_and_the_full_one() {
    let (example, own) = (assets::example().into(), Vocabulary::of_example().unwrap());
    let with = |vocabulary| import::import(&[&example], &Options::default(), vocabulary).unwrap();
    assert!(with(&own) == with(&VOCABULARY));
}
