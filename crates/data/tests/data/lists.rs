use commensal_data::import::Names;
use commensal_data::{Direction, Study};

use crate::{assert_links, counts, file, load, read};

const LINKS: &[&str] = &["Blautia > asthma", "Dorea > obesity"];

#[test]
fn delimiters_and_line_ends_change_nothing() {
    for delimiter in [",", "\t", ";"] {
        for end in ["\n", "\r\n", "\r"] {
            let text = "microbe,disease\nBlautia,asthma\n\nDorea,obesity\n";
            assert_links(text.replace(',', delimiter).replace('\n', end), LINKS);
        }
    }
}

#[test]
fn headings_name_the_columns_in_any_order_below_a_title() {
    assert_links("My links\n\nnote,Disease name,Taxon\nx,asthma,Blautia\n,obesity,Dorea", LINKS);
}

#[test]
fn without_a_header_the_ontology_finds_the_disease_column() {
    assert_links("Blautia,asthma\nDorea,obesity", LINKS);
    assert_links("asthma,Blautia\nobesity,Dorea", LINKS);
}

#[test]
fn a_first_link_of_bacteria_is_not_a_header() {
    assert_links("Bacteria,asthma\nDorea,obesity", &["Bacteria > asthma", "Dorea > obesity"]);
}

#[test]
fn an_edge_lists_header_is_not_a_link() {
    assert_links("source,target\nBlautia,asthma\nDorea,obesity", LINKS);
}

#[test]
fn a_repeated_header_is_not_a_link() {
    assert_links("microbe,disease\nBlautia,asthma\nmicrobe,disease\nDorea,obesity", LINKS);
}

#[test]
fn commas_in_names_do_not_split_them() {
    let expected = &["Blautia > colitis, ulcerative"];
    assert_links("Blautia\tcolitis, ulcerative", expected);
    assert_links("Blautia,\"colitis, ulcerative\"", expected);
}

#[test]
fn utf_16_and_windows_text_keep_their_letters() {
    let text = "\u{feff}microbe,disease\nBlautia,Sjögren’s syndrome";
    let expected = &["Blautia > Sjögren’s syndrome"];
    assert_links(text, expected);
    assert_links(text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>(), expected);
    assert_links(b"microbe,disease\nBlautia,Sj\xf6gren\x92s syndrome", expected);
}

#[test]
fn a_label_of_zero_adds_the_names_but_no_link() {
    assert_eq!(counts(&read("microbe,disease,label\nBlautia,asthma,1\nDorea,gout,0")), (2, 2, 1));
}

#[test]
fn each_report_of_a_link_is_kept_as_evidence() {
    let dataset = read(
        "microbe,disease,direction,pmid,year,body site\n\
         Blautia,asthma,Increased,11,2019,gut\nBlautia,asthma,down,12,,",
    );
    assert_eq!(counts(&dataset), (1, 1, 1));
    let directions: Vec<_> = dataset.evidence.iter().map(|evidence| evidence.direction).collect();
    assert_eq!(directions, [Some(Direction::Raised), Some(Direction::Lowered)]);
    let study = Study {
        source: "links.csv".into(),
        publication: Some("11".into()),
        year: Some(2019),
        body_site: Some("gut".into()),
        ..Study::default()
    };
    assert_eq!(dataset.study(&dataset.evidence[0]), &study);
}

#[test]
fn hiding_a_link_removes_its_studies_and_keeps_its_nodes() {
    let dataset = read("microbe,disease,pmid\nBlautia,asthma,11\nDorea,gout,12");
    let rest = dataset.without(|pair| pair.cell() == (0, 0));
    assert_eq!((counts(&rest), rest.studies.len()), ((2, 2, 1), 1));
    assert_eq!(rest.study(&rest.evidence[0]).publication.as_deref(), Some("12"));
}

#[test]
fn a_list_and_a_matrix_are_merged() {
    let files = [file("a", "Blautia,asthma"), file("b", ",Asthma,gout\nblautia,1,1\nDorea,0,1")];
    assert_eq!(counts(&load(&files, Names::Resolve).unwrap().dataset), (2, 2, 3));
}

#[test]
fn a_direction_that_is_not_understood_is_noted() {
    let text = "microbe,disease,logFC\nDorea,gout,0\nBlautia,gout,#DIV/0!\nRothia,gout,NA";
    let notes = load(&[file("a.csv", text)], Names::Resolve).unwrap().report.notes;
    assert_eq!(notes, ["a.csv, row 3: kept with no direction, as none was understood."]);
}
