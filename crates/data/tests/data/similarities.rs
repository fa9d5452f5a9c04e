use commensal_data::import::{Imported, Input, Names, Side};
use commensal_data::{Dataset, DiseaseSimilarity};

use crate::{file, load};

const LINKS: &str = "Blautia,asthma\nDorea,gout\nDorea,obesity";
const DISEASES: &str =
    ",gout,Obesity,asthma\nobesity,0.5,1,0.25\nasthma,0.1,0.25,1\ngout,1,0.5,0.1";
const ALIGNED: [f32; 9] = [1.0, 0.1, 0.25, 0.1, 1.0, 0.5, 0.25, 0.5, 1.0];

fn with(links: &str, similarity: &str) -> Imported {
    load(&[file("links.csv", links), file("s.csv", similarity)], Names::Resolve).unwrap()
}

fn of_diseases(dataset: &Dataset) -> &[f32] {
    match &dataset.disease_similarity {
        DiseaseSimilarity::Supplied(supplied) => &supplied.values,
        other => panic!("not supplied: {other:?}"),
    }
}

#[test]
fn rows_and_columns_are_aligned_by_name() {
    assert_eq!(of_diseases(&with(LINKS, DISEASES).dataset), ALIGNED);
}

#[test]
fn content_says_which_file_is_which_in_any_order() {
    let microbes = ",Dorea,Blautia\nDorea,1,0.3\nBlautia,0.3,1";
    let mut files = [file("a", DISEASES), file("b", microbes), file("c", LINKS)];
    for _ in 0..files.len() {
        let dataset = load(&files, Names::Resolve).unwrap().dataset;
        assert_eq!(of_diseases(&dataset), ALIGNED);
        assert_eq!(dataset.microbe_similarity.unwrap().values, [1.0, 0.3, 0.3, 1.0]);
        files.rotate_left(1);
    }
}

#[test]
fn a_missing_disease_resembles_only_itself_and_is_noted() {
    let imported = with(LINKS, ",gout,asthma,acne\ngout,1,0.1,0.9\nasthma,0.1,1,0\nacne,0.9,0,1");
    assert_eq!(of_diseases(&imported.dataset), [1.0, 0.1, 0.0, 0.1, 1.0, 0.0, 0.0, 0.0, 1.0]);
    assert_eq!(
        imported.report.notes,
        ["s.csv lacks 1 of the 3 diseases; each of those resembles only itself."]
    );
}

#[test]
fn a_disease_is_found_by_its_doid() {
    let similarity = ",DOID:9970,DOID:2841\nDOID:9970,1,0.25\nDOID:2841,0.25,1";
    let dataset = with("Blautia,asthma\nDorea,obesity", similarity).dataset;
    assert_eq!(of_diseases(&dataset), [1.0, 0.25, 0.25, 1.0]);
}

#[test]
fn merged_spellings_get_the_mean_of_their_rows() {
    let similarity = ",gout,Gout,acne\ngout,1,0,0.25\nGout,0,1,0.75\nacne,0.25,0.75,1";
    let dataset = with("Blautia,gout\nDorea,Gout\nDorea,acne", similarity).dataset;
    assert_eq!(of_diseases(&dataset), [1.0, 0.5, 0.5, 1.0]);
}

#[test]
fn either_triangle_is_enough() {
    for triangle in
        ["asthma,1\ngout,0.1,1\nobesity,0.25,0.5,1", "asthma,,0.1,0.25\ngout,,,0.5\nobesity"]
    {
        let imported = with(LINKS, &format!(",asthma,gout,obesity\n{triangle}"));
        assert_eq!(of_diseases(&imported.dataset), ALIGNED);
        assert_eq!(imported.report.notes, [""; 0]);
    }
}

#[test]
fn a_pair_without_a_value_is_0_and_is_noted() {
    let imported = with("Blautia,asthma\nDorea,gout", ",asthma,gout\nasthma,1,NA\ngout,,1");
    assert_eq!(of_diseases(&imported.dataset), [1.0, 0.0, 0.0, 1.0]);
    assert_eq!(imported.report.notes, ["s.csv has no value for 1 of its pairs; those are 0."]);
}

#[test]
fn a_bad_similarity_without_names_is_not_taken_for_links() {
    let matrix = file("a", ",asthma,gout\nBlautia,1,0\nDorea,1,1\nRothia,0,1");
    for (text, cause) in [
        ("1,0.5\n0.2,1", "must be symmetric"),
        ("1,1.5\n1.5,1", "is not between 0 and 1"),
        ("1,nan\nnan,1", "\"nan\" under \"gout\" is not a number"),
    ] {
        let error = load(&[matrix.clone(), file("s.csv", text)], Names::Resolve).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn a_bad_similarity_is_refused_with_its_cause() {
    for (text, message) in [
        (",gout,acne\ngout,1,2\nacne,2,1", "row 2: the similarity 2 under \"acne\" is not between"),
        (",gout,acne\ngout,1,0.5\nacne,0.2,1", "row 3: the similarity 0.2 under \"gout\" differs"),
        (
            ",gout,acne\ngout,1,-0.1\nacne,-0.1,1",
            "row 2: the similarity -0.1 under \"acne\" is not",
        ),
        (",gout,acne\ngout,1,1e300\nacne,0,1", "row 2: the similarity 1e300 under \"acne\" is not"),
        (",gout,acne\ngout,1,NaN\nacne,NaN,1", "row 2: \"NaN\" under \"acne\" is not a number"),
        (",gout,acne\ngout,1,0\nacne,inf,1", "row 3: \"inf\" under \"gout\" is not a number"),
        (",gout,acne\ngout,1,0\nasthma,0,1", "row 3: \"asthma\" has a row but no column"),
        (",gout,acne\ngout,1,0", "must be square, but it has 1 rows and 2 columns"),
        (",Dorea\nDorea,1", "none of its names is a disease"),
    ] {
        let similarity = Input { similarity_of: Some(Side::Disease), ..file("s.csv", text) };
        let error = load(&[file("a", LINKS), similarity], Names::Resolve).unwrap_err().to_string();
        assert!(error.starts_with("s.csv") && error.contains(message), "{error}");
    }
}

#[test]
fn a_similarity_needs_links_and_no_rival() {
    let error = |files: &[Input]| load(files, Names::Resolve).unwrap_err().to_string();
    assert_eq!(
        error(&[file("a", DISEASES)]),
        "a: this is a similarity matrix; load it together with a file of links"
    );
    assert_eq!(
        error(&[file("a", DISEASES), file("b", DISEASES), file("c", LINKS)]),
        "b: a is a disease similarity too; load one"
    );
}
