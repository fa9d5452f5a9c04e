//! The cheap rankers, against worked examples and their dense definitions.

use commensal_data::{Dataset, Pair};
use commensal_engine::Scores;
use nalgebra::DMatrix;

use crate::support::{assert_within, drawn, made_up, model, predict};

fn dense(dataset: &Dataset) -> DMatrix<f64> {
    let links = dataset.links();
    let (microbes, diseases) = links.shape();
    DMatrix::from_fn(microbes, diseases, |m, d| f64::from(links.contains(Pair::new(m, d))))
}

/// A disease without links gets each microbe's share of the others, as none is more like it.
fn completed(mut scores: DMatrix<f64>, links: &DMatrix<f64>) -> Scores {
    let sizes = links.row_sum();
    let shares = links.column_sum() / sizes.iter().filter(|&&size| size > 0.0).count() as f64;
    let unlinked = (0..links.ncols()).filter(|&disease| sizes[disease] == 0.0);
    unlinked.for_each(|disease| scores.set_column(disease, &shares));
    scores.cast()
}

#[test]
fn walk_divides_each_path_by_its_inner_degrees() {
    // The second microbe reaches the second disease only by d0 and m0, which have two links each.
    let scores = predict(&drawn(&["110", "100", "000"]), model("walk", "")).unwrap();
    let expected = [1.25, 0.75, 1.0, 0.75, 0.25, 0.5, 0.0, 0.0, 0.0];
    assert_eq!(scores, Scores::from_row_slice(3, 3, &expected));
}

#[test]
fn walk_equals_the_product_of_its_three_steps() {
    let rows_to_one = |matrix: &DMatrix<f64>| {
        let sums = matrix.column_sum();
        matrix.map_with_location(|row, _, entry| entry / sums[row].max(1.0))
    };
    let dataset = made_up(60, 20, 0.2);
    let links = dense(&dataset);
    let expected = &links * rows_to_one(&links.transpose()) * rows_to_one(&links);
    assert_within(
        1e-5,
        &predict(&dataset, model("walk", "")).unwrap(),
        &completed(expected, &links),
        "walk",
    );
}

#[test]
fn ease_equals_a_ridge_regression_of_each_disease_on_the_others() {
    for (dataset, ridge) in [
        (made_up(60, 20, 0.2), 100.0),
        (made_up(12, 40, 0.3), 1.0),
        (drawn(&["1101", "1100", "0011", "1110"]), 0.001),
    ] {
        let links = dense(&dataset);
        let mut expected = links.clone();
        for (disease, mut column) in expected.column_iter_mut().enumerate() {
            let others = links.clone().remove_column(disease);
            let penalty = DMatrix::identity(others.ncols(), others.ncols()) * ridge;
            let normal = (others.tr_mul(&others) + penalty).lu();
            let weights = normal.solve(&others.tr_mul(&column)).unwrap();
            column.copy_from(&(others * weights));
        }
        let setting = format!("ridge={ridge}");
        let scores = predict(&dataset, model("ease", &setting)).unwrap();
        assert_within(1e-5, &scores, &completed(expected, &links), &setting);
    }
}
