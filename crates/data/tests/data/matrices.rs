use crate::{assert_links, counts, read};

const LINKS: &[&str] = &["Blautia > asthma", "Dorea > asthma", "Dorea > gout"];

#[test]
fn a_labelled_matrix_is_read_as_csv_and_tsv() {
    let text = "Microbe,asthma,gout\nBlautia,1.0,0.0\nDorea,1,1\n";
    assert_links(text, LINKS);
    assert_links(text.replace(',', "\t"), LINKS);
    assert_links(text.replace(',', ";").replace('.', ","), LINKS);
}

#[test]
fn the_corner_may_be_blank_or_left_out() {
    assert_links(",asthma,gout\nBlautia,1,0\nDorea,1,1", LINKS);
    assert_links("asthma\tgout\nBlautia\t1\t0\nDorea\t1\t1", LINKS);
}

#[test]
fn a_blank_cell_is_no_link() {
    assert_links(",asthma,gout\nBlautia,1,\nDorea,1,1", LINKS);
}

#[test]
fn diseases_may_be_in_rows() {
    assert_links(",Blautia,Dorea\nasthma,1,1\ngout,0,1", LINKS);
    assert_links("Disease,m1,m2\nd1,0,1", &["m2 > d1"]);
}

#[test]
fn a_column_for_bacteria_does_not_make_a_matrix_a_list() {
    let text = "Disease,Bacteria,Dorea\nasthma,1,0\ngout,0,1";
    assert_links(text, &["Bacteria > asthma", "Dorea > gout"]);
}

#[test]
fn one_disease_is_still_a_matrix() {
    assert_links("microbe,asthma\nBlautia,1\nDorea,0", &["Blautia > asthma"]);
}

#[test]
fn empty_rows_and_columns_keep_their_places() {
    let dataset = read(",gout,asthma\nDorea,0,0\nBlautia,0,1");
    assert_eq!(counts(&dataset), (2, 2, 1));
    assert_eq!(dataset.evidence[0].pair.cell(), (1, 1));
}

#[test]
fn a_first_column_of_values_is_not_taken_for_names() {
    let matrix = "asthma,gout\n1,0\n0,1\n1,1";
    let expected = ["row 1 > asthma", "row 2 > gout", "row 3 > asthma", "row 3 > gout"];
    assert_links(matrix, &expected);
}
