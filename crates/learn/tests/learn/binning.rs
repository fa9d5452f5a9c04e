use commensal_learn::Cuts;

fn bins(training: &[f32], values: &[f32]) -> Vec<u8> {
    let binned = Cuts::fit(training, 1).bin(values);
    (0..binned.len()).map(|row| binned.row(row)[0]).collect()
}

#[test]
fn few_values_are_cut_midway_and_a_value_on_a_cut_falls_below_it() {
    assert_eq!(bins(&[4.0, 1.0, 2.0, 2.0], &[-9.0, 1.5, 1.6, 3.0, 3.1]), [0, 0, 1, 1, 2]);
}

#[test]
fn many_values_are_cut_at_quantiles() {
    // Quantile k/255 of 0, 1, .., 510 is 2k.
    let training: Vec<_> = (0..=510).map(|value| value as f32).collect();
    assert_eq!(bins(&training, &[0.0, 2.0, 2.1, 508.0, 508.1, 1e9]), [0, 0, 1, 253, 254, 254]);
}

#[test]
fn neighbouring_floats_keep_their_own_bins() {
    let values = [1.0, 1.0_f32.next_up(), 1.0_f32.next_up().next_up()];
    assert_eq!(bins(&values, &values), [0, 1, 2]);
}

#[test]
fn values_that_are_not_finite_fall_in_the_outer_bins() {
    let values = [f32::NAN, f32::NEG_INFINITY, 0.0, 1.0, f32::INFINITY];
    assert_eq!(bins(&values, &values), [0, 0, 0, 1, 1]);
}
