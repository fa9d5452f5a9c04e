//! Worked examples of the similarities.

use commensal_data::names::Term;
use commensal_data::{Dataset, DiseaseSimilarity};
use commensal_engine::similarity::{Fused, Kernel, Profiles, disease_prior, functional};
use commensal_engine::{Matrix, Training};

use crate::support::{assert_within, drawn, supplied};

/// Microbes have 2, 1 and 0 links; diseases have 2 and 1.
fn example() -> Dataset {
    let disease_similarity = DiseaseSimilarity::Supplied(supplied(&prior()));
    Dataset { disease_similarity, ..drawn(&["11", "10", "00"]) }
}

fn prior() -> Matrix {
    square([[1.0, 0.4], [0.4, 1.0]])
}

fn square<const N: usize>(rows: [[f32; N]; N]) -> Matrix {
    Matrix::from_row_slice(N, N, rows.as_flattened())
}

#[track_caller]
fn check<const N: usize>(actual: &Matrix, expected: [[f32; N]; N]) {
    assert_within(1e-6, actual, &square(expected), "similarity");
}

fn on_both_sides(kernel: Kernel) -> (Matrix, Matrix) {
    let links = example().links();
    (Profiles::of_microbes(&links).kernel(kernel), Profiles::of_diseases(&links).kernel(kernel))
}

#[test]
fn the_gaussian_kernel_scales_distance_by_the_mean_degree() {
    let (microbes, diseases) = on_both_sides(Kernel::Gaussian);
    let [near, far, across] = [-1.0, -2.0, -1.0 / 1.5].map(f32::exp);
    check(&microbes, [[1.0, near, far], [near, 1.0, near], [far, near, 1.0]]);
    check(&diseases, [[1.0, across], [across, 1.0]]);
}

#[test]
fn the_cosine_of_an_empty_profile_is_zero_even_with_itself() {
    let (microbes, diseases) = on_both_sides(Kernel::Cosine);
    let cosine = 0.5_f32.sqrt();
    check(&microbes, [[1.0, cosine, 0.0], [cosine, 1.0, 0.0], [0.0; 3]]);
    check(&diseases, [[1.0, cosine], [cosine, 1.0]]);
}

#[test]
fn the_sigmoid_kernel_divides_by_the_nodes_of_its_own_side() {
    let (microbes, diseases) = on_both_sides(Kernel::Sigmoid);
    let [third, two_thirds, half, whole] = [1.0 / 3.0, 2.0 / 3.0, 0.5, 1.0].map(f32::tanh);
    check(&microbes, [[two_thirds, third, 0.0], [third, third, 0.0], [0.0; 3]]);
    check(&diseases, [[whole, half], [half, half]]);
}

#[test]
fn functional_similarity_averages_the_best_matches_both_ways() {
    // (1 + 0.4 one way, and 1 back) / 3 links.
    let expected = [[1.0, 0.8, 0.0], [0.8, 1.0, 0.0], [0.0, 0.0, 1.0]];
    check(&functional(&example().links(), &prior()), expected);
}

#[test]
fn semantic_similarity_halves_with_each_step_to_a_shared_ancestor() {
    let mut dataset = drawn(&["1111"]);
    let lines = [&["a", "parent", "root"][..], &["b", "parent", "root"], &["c", "root"]];
    for (disease, line) in dataset.diseases.iter_mut().zip(lines) {
        let ancestors = line.iter().map(ToString::to_string).zip(0..).collect();
        disease.term = Some(Term { id: line[0].into(), name: line[0].into(), ancestors });
    }
    let (siblings, distant) = ((0.75 + 0.75) / (1.75 + 1.75), (0.25 + 0.5) / (1.75 + 1.5));
    let expected = [
        [1.0, siblings, distant, 0.0],
        [siblings, 1.0, distant, 0.0],
        [distant, distant, 1.0, 0.0],
        [0.0, 0.0, 0.0, 1.0],
    ];
    check(&disease_prior(&dataset), expected);

    dataset.disease_similarity = DiseaseSimilarity::None;
    assert_eq!(disease_prior(&dataset), Matrix::identity(4, 4));
}

#[test]
fn fusion_is_the_mean_of_the_prior_and_three_kernels() {
    let fused = Fused::new(&Training::new(example()).unwrap());
    // (0.8 + e⁻¹ + √½ + tanh ⅓) / 4, and (0.4 + e^(-⅔) + √½ + tanh ½) / 4.
    assert!((fused.microbes[(0, 1)] - 0.549_124_7).abs() < 1e-6);
    assert!((fused.diseases[(0, 1)] - 0.520_660_3).abs() < 1e-6);
    assert_eq!(fused.microbes[(2, 2)], 0.5);
}

#[test]
fn a_supplied_microbe_similarity_replaces_the_functional_one() {
    let microbe_similarity = Some(supplied(&Matrix::identity(3, 3)));
    let fused = Fused::new(&Training::new(Dataset { microbe_similarity, ..example() }).unwrap());
    // (0 + e⁻¹ + √½ + tanh ⅓) / 4
    assert!((fused.microbes[(0, 1)] - 0.349_124_7).abs() < 1e-6);
}
