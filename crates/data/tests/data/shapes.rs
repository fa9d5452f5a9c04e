use commensal_data::import::{self, Imported, Input, Names, Options, QUESTIONS};
use commensal_data::{Direction, DiseaseSimilarity, assets};

use crate::{VOCABULARY, assert_links, counts, file, links, load, read};

const LINKS: &[&str] = &["Blautia > asthma", "Dorea > asthma", "Dorea > gout"];

pub fn answered(mut input: Input, answers: &[(&str, &str)]) -> Input {
    input.answers.extend(answers.iter().map(|&(key, answer)| (key.into(), answer.into())));
    input
}

fn found(inputs: &[Input]) -> Vec<String> {
    links(&load(inputs, Names::Resolve).unwrap().dataset).into_iter().collect()
}

/// Each answer must be asked for, in this order.
#[track_caller]
fn after_asking(text: &str, answers: &[(&str, &str)]) -> Vec<String> {
    for (given, (key, _)) in answers.iter().enumerate() {
        let input = answered(file("a", text), &answers[..given]);
        let error = load(&[input], Names::Resolve).unwrap_err();
        let question = error.question().unwrap_or_else(|| panic!("{error}"));
        assert_eq!((&*question.file, &*question.key), ("a", *key));
        assert!(QUESTIONS.iter().any(|known| known.0 == *key) && !question.preview.is_empty());
    }
    found(&[answered(file("a", text), answers)])
}

#[test]
fn a_matrix_may_have_its_names_last_or_a_column_of_remarks() {
    assert_links("asthma,gout,microbe\n1,0,Blautia\n1,1,Dorea", LINKS);
    assert_links("name,note,asthma,gout\nBlautia,seen twice,1,0\nDorea,new,1,1", LINKS);
    assert_links(",microbe,asthma,gout\n0,Blautia,1,0\n1,Dorea,1,1", LINKS);
}

#[test]
fn a_wide_list_needs_no_header_where_its_names_are_known() {
    assert_links("gut,Blautia,asthma\ngut,Dorea,asthma\nskin,Dorea,gout", LINKS);
    assert_links("Blautia,asthma,1\nDorea,asthma,1\nDorea,gout,1\nBlautia,gout,0", LINKS);
}

#[test]
fn unknown_names_are_asked_about() {
    assert_eq!(after_asking(",qa,qb\nxa,0,1", &[("rows", "diseases")]), ["qb > xa"]);
    let answers = [("header", "yes"), ("disease-column", "qa")];
    assert_eq!(after_asking("qa,qb\nxa,xb", &answers), ["xb > xa"]);
}

#[test]
fn a_score_needs_a_threshold() {
    let text = ",asthma,gout\nBlautia,0.9,0.37\nDorea,0.5,1";
    assert_eq!(after_asking(text, &[("threshold", "0,5")]), LINKS);
    let text = "microbe,disease,score\nBlautia,gout,-2\nDorea,gout,0";
    assert_eq!(after_asking(text, &[("threshold", "nonzero")]), ["Blautia > gout"]);
}

#[test]
fn a_sheet_of_microbes_needs_its_disease() {
    for text in ["Blautia\nDorea", "taxon,change,p\nBlautia,up,0.01\nDorea,down,0.02"] {
        assert_eq!(after_asking(text, &[("about", "gout")]), ["Blautia > gout", "Dorea > gout"]);
    }
}

#[test]
fn a_sheet_adds_to_the_example() {
    let example = Input::from(assets::example());
    let before = counts(&load(std::slice::from_ref(&example), Names::Resolve).unwrap().dataset);
    let sheet = answered(file("a", "Blautia\nDorea"), &[("about", "our syndrome")]);
    let after = counts(&load(&[example, sheet], Names::Resolve).unwrap().dataset);
    assert_eq!(after, (before.0, before.1 + 1, before.2 + 2));
}

#[test]
fn only_lefses_hits_are_links() {
    let text = "Blautia\t4.1\till\t3.2\t0.01\nDorea\t2.0\t\t\t-\nRothia\t4\twell\t3\t0.02";
    let answers = [("about", "gout"), ("group", "ill")];
    assert_eq!(after_asking(text, &answers), ["Blautia > gout", "Rothia > gout"]);
}

#[test]
fn a_nameless_matrix_is_named_by_the_lists_beside_it() {
    let text = "1,1,0\n0,1,0";
    let lists = [file("b", "Blautia\nDorea\nRothia"), file("c", "asthma\ngout"), file("a", text)];
    assert_eq!(found(&lists), LINKS);
    assert_eq!(after_asking(text, &[("rows", "diseases")])[2], "microbe 2 > disease 2");
}

#[test]
fn numbered_links_are_named_by_the_lists_beside_them() {
    let (microbes, diseases) = ("1,Blautia\n2,Rothia\n3,Dorea", "asthma\ngout");
    let with = |links| [file("a", links), file("b", microbes), file("c", diseases)];
    assert_eq!(found(&with("1,1\n1,3\n2,3")), LINKS);
    assert_eq!(found(&with("1,1,1\n3,1,1\n3,2,1\n2,2,0")), LINKS);
    let lost = answered(file("a", "1,9"), &[("disease-column", "1")]);
    let error = load(&[lost, file("b", microbes)], Names::Resolve).unwrap_err();
    assert_eq!(error.to_string(), "a: b has no microbe number 9");
}

#[test]
fn a_nameless_similarity_goes_to_the_side_of_its_size() {
    let matrix = file("a", ",asthma,gout\nBlautia,1,0\nDorea,1,1\nRothia,0,1");
    let dataset = load(&[file("b", "1,0.25\n0.25,1"), matrix], Names::Resolve).unwrap().dataset;
    let DiseaseSimilarity::Supplied(supplied) = dataset.disease_similarity else { panic!() };
    assert_eq!(supplied.values, [1.0, 0.25, 0.25, 1.0]);
}

#[test]
fn other_kinds_of_links_are_read() {
    assert_links("miRNA,disease\nhsa-mir-21,gout", &["hsa-mir-21 > gout"]);
    assert_links("gout\tDB00007\nasthma\tDB00010", &["DB00007 > gout", "DB00010 > asthma"]);
}

fn signatures(keep_all: bool) -> Imported {
    let text = "PMID,Host species,Condition,Group 0 name,Group 1 name,Abundance in Group 1,\
        MetaPhlAn taxon names,NCBI Taxonomy IDs\n\
        1,Homo sapiens,gout,Healthy controls,ill,increased,\"k__Bacteria|g__Dorea,g__Rothia\",NA\n\
        2,Homo sapiens,asthma,ill,healthy,increased,g__Blautia,2|572511\n\
        3,Mus musculus,gout,controls,ill,increased,g__Blautia,2|572511\n\
        4,Homo sapiens,asthma,mild,severe,increased,g__Dorea,NA\n\
        5,Homo sapiens,diet,controls,vegans,increased,g__Dorea,NA\n\
        6,Homo sapiens,gout,controls,ill,increased,NA,NA";
    let options = Options { keep_all, ..Options::default() };
    import::import(&[&file("a", text)], &options, &VOCABULARY).unwrap()
}

#[test]
fn the_default_keeps_human_diseases_against_healthy_controls() {
    let Imported { dataset, report } = signatures(false);
    assert!(links(&dataset).iter().eq(["Blautia > asthma", "Dorea > gout", "Rothia > gout"]));
    let file = &report.files[0];
    assert_eq!((file.rows, file.kept, file.left_out.len()), (6, 2, 4));
    assert_eq!(signatures(true).report.files[0].kept, 5);
}

#[test]
fn the_direction_is_turned_where_the_healthy_are_group_1() {
    let dataset = signatures(false).dataset;
    let turned = &dataset.evidence[2];
    assert_eq!(turned.direction, Some(Direction::Lowered));
    assert_eq!(dataset.study(turned).controls.as_deref(), Some("healthy"));
}

#[test]
fn a_publication_is_one_however_it_is_cited() {
    let dataset = read(
        "microbe,disease,pmid\nDorea,gout,123\nRothia,gout,PMID: 123\n\
         Blautia,gout,https://www.ncbi.nlm.nih.gov/pubmed/123",
    );
    assert_eq!(dataset.studies.len(), 1);
}

#[test]
fn disbiomes_json_is_known_by_its_fields() {
    let text = r#"[{"qualitative_outcome": "Reduced", "disease_name": "Gout", "host_type": "Human",
        "organism_name": "Dorea", "control_name": "Healthy control", "sample_name": "Faeces"}]"#;
    let dataset = read(text);
    assert_eq!(dataset.evidence[0].direction, Some(Direction::Lowered));
    assert_eq!(dataset.studies[0].body_site.as_deref(), Some("Faeces"));
}
