//! Whatever similarity import accepts, every method must score with.

use commensal_data::DiseaseSimilarity;
use commensal_engine::Matrix;
use commensal_engine::methods::METHODS;

use crate::support::{made_up, predict, quick, supplied};

#[test]
fn odd_similarities_give_finite_scores() {
    type Cell = fn(usize, usize) -> f32;
    let similarities: [(&str, Cell); 5] = [
        ("zeros", |_, _| 0.0),
        ("ones", |_, _| 1.0),
        ("distances", |a, b| f32::from(a != b)),
        ("indefinite", |a, b| f32::from(a.abs_diff(b) <= 1)),
        ("tiny", |_, _| 1e-44),
    ];
    for (name, cell) in similarities {
        let mut dataset = made_up(9, 6, 0.5);
        let square = |order| supplied(&Matrix::from_fn(order, order, cell));
        dataset.microbe_similarity = Some(square(9));
        dataset.disease_similarity = DiseaseSimilarity::Supplied(square(6));
        for method in METHODS {
            let scores = predict(&dataset, quick(method.name));
            let is_finite = scores.map(|scores| scores.iter().all(|score| score.is_finite()));
            assert_eq!(is_finite, Ok(true), "{} with {name}", method.name);
        }
    }
}
