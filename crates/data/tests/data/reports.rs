//! Tallies of directions, addresses, and data for a new disease.

use commensal_data::import::Names;
use commensal_data::reports::{self, Reports, url};
use commensal_data::{Dataset, DiseaseId, NewDisease, Pair, Study};

use crate::{VOCABULARY, file, links, load, read};

fn studied() -> Dataset {
    read(
        "microbe,disease,direction,pmid,body site,year,cases\n\
         Dorea,gout,lowered,11111,Feces,2015,men with gout\n\
         Dorea,gout,lowered,11111,Feces,2015,women with gout\n\
         Dorea,gout,raised,22222,feces,2020,\n\
         Dorea,gout,lowered,33333,\"Saliva,Feces\",2018,\n\
         Dorea,asthma,raised,44444,,2019,\n\
         Rothia,acne,raised,55555,Skin,2019,",
    )
}

#[test]
fn a_publication_counts_once_for_a_direction_and_site() {
    let dataset = studied();
    let tallies = Reports::new(&dataset).tallies(&dataset, Pair::new(0, 0));
    assert_eq!(reports::directions(&tallies), "Feces: 2 lowered, 1 raised; Saliva: 1 lowered");
}

#[test]
fn a_microbes_other_diseases_are_tallied_without_this_one() {
    let dataset = studied();
    let tallies = Reports::new(&dataset).tallies_elsewhere(&dataset, Pair::new(0, 0));
    assert_eq!(reports::directions(&tallies), "1 raised");
}

#[test]
fn a_links_studies_come_newest_first() {
    let dataset = studied();
    let reports = Reports::new(&dataset).of(&dataset, Pair::new(0, 0));
    let years: Vec<_> = reports.iter().filter_map(|report| dataset.study(report).year).collect();
    assert_eq!(years, [2020, 2018, 2015, 2015]);
}

#[test]
fn only_pubmed_ids_and_dois_become_addresses() {
    let address = |cited: &str| {
        url::publication(&Study { publication: Some(cited.into()), ..Study::default() })
    };
    assert_eq!(address("24629344").unwrap(), "https://pubmed.ncbi.nlm.nih.gov/24629344/");
    assert_eq!(address("10.1/a<b>#c").unwrap(), "https://doi.org/10.1/a%3Cb%3E%23c");
    assert_eq!(["javascript:alert(1)", "Smith 2020", "7"].map(address), [None, None, None]);
}

#[test]
fn names_stay_text_in_a_pubmed_search() {
    assert_eq!(
        url::pubmed_search(&read("microbe,disease\n[A] b&c=d,gout"), Pair::new(0, 0)),
        "https://pubmed.ncbi.nlm.nih.gov/?term=%28A%20b%26c%3Dd%29%20AND%20%28gout%29"
    );
}

#[test]
fn a_hidden_disease_takes_its_synonyms_links_with_it() {
    let text = "microbe,disease\nDorea,Crohn's disease\nRothia,Crohn disease\nBlautia,gout";
    let loaded = load(&[file("a.csv", text)], Names::Literal).unwrap().dataset;
    let new = NewDisease::hiding(&loaded, DiseaseId::new(0));
    assert_eq!(Vec::from_iter(links(&new.dataset)), ["Blautia > gout"]);
    assert_eq!(Vec::from_iter(new.hidden.unwrap().pairs()), [Pair::new(0, 0)]);
}

#[test]
fn a_term_is_added_unless_it_is_loaded() {
    let of = |name| NewDisease::of_term(&studied(), VOCABULARY.ontology.find(name).unwrap());
    assert_eq!((of("obesity").disease.index(), of("obesity").hidden), (3, None));
    assert_eq!((of("gout").disease.index(), of("gout").hidden.unwrap().len()), (0, 1));
}

#[test]
fn the_ontology_is_searched_by_name_word_starts_and_near_spelling() {
    let first = |query| VOCABULARY.ontology.search(query).first().map(|term| term.name.clone());
    for query in ["ulcerative colitis", "colit ulcer", "DOID:8577", "ulcerativ colitus"] {
        assert_eq!(first(query).as_deref(), Some("ulcerative colitis"), "{query}");
    }
    assert_eq!(first(" "), None);
}
