//! The tests of correlation.

use cooccur_dig::Coefficient::{Kendall, Pearson, Spearman};
use cooccur_dig::{Alternative, Conditions, Control, CorrelationTest, Correlations};
use cooccur_table::{Column, Table, Values};
use proptest::prelude::*;

/// The sizes lie on either side of each change of method.
#[test]
fn estimates_and_p_values_are_those_of_r() {
    for (coefficient, n, [estimate, p_values @ ..]) in [
        (Pearson, 6, [5.153034704e-01, 2.954610350e-01, 8.522694825e-01, 1.477305175e-01]),
        (Spearman, 6, [3.714285714e-01, 4.972222222e-01, 7.902777778e-01, 2.486111111e-01]),
        (Kendall, 6, [3.333333333e-01, 4.694444444e-01, 8.638888889e-01, 2.347222222e-01]),
        (Spearman, 9, [3.000000000e-01, 4.366236772e-01, 7.949597663e-01, 2.183118386e-01]),
        (Spearman, 10, [5.454545455e-02, 8.916388440e-01, 5.676232356e-01, 4.458194220e-01]),
        (Kendall, 49, [-9.183673469e-02, 3.582671345e-01, 1.791335673e-01, 8.253373270e-01]),
        (Pearson, 50, [-1.262762570e-01, 3.822113464e-01, 1.911056732e-01, 8.088943268e-01]),
        (Kendall, 50, [-1.248979592e-01, 2.006073090e-01, 1.003036545e-01, 8.996963455e-01]),
        (Spearman, 1290, [1.892767812e-02, 4.969482328e-01, 7.515259472e-01, 2.484741164e-01]),
        (Spearman, 1291, [2.112377214e-02, 4.482493513e-01, 7.758753243e-01, 2.241246757e-01]),
        (Pearson, 300000, [3.053082003e-03, 9.447723988e-02, 9.527613801e-01, 4.723861994e-02]),
        (Pearson, 500000, [3.066164323e-03, 3.015067867e-02, 9.849246607e-01, 1.507533934e-02]),
    ] {
        let pair = |i: u64| (i as f64, (i * i * 7919 % 10007) as f64 + i as f64 * 30.0 / n as f64);
        let alternatives = [Alternative::TwoSided, Alternative::Less, Alternative::Greater];
        for (alternative, p_value) in alternatives.into_iter().zip(p_values) {
            let ours =
                CorrelationTest { coefficient, alternative, exact: None }.of((0..n).map(pair));
            let gap = (ours.estimate / estimate - 1.0).abs() + (ours.p_value / p_value - 1.0).abs();
            assert!(gap < 1e-7, "{coefficient:?} {alternative:?}: {ours:?} against {p_value}");
        }
    }
}

#[test]
fn gaps_are_dropped_by_pair_and_too_little_data_has_no_estimate() {
    let numbers = |name, values: [f64; 5]| Column::new(name, Values::Numeric(values.into()));
    let rare = Values::Boolean([true, true, false, false, false].map(Some).into_iter().collect());
    let table = Table::new(vec![
        numbers("x", [1.0, 2.0, 3.0, 4.0, 5.0]),
        numbers("y", [2.0, 4.0, 6.0, f64::NAN, 10.0]),
        numbers("flat", [0.1; 5]),
        Column::new("rare", rare),
    ]);
    let search = Correlations::new(Conditions::default()).check().unwrap();
    let found = search.mine(&table.unwrap(), &Control::new()).unwrap().found;
    let shown = |it: &cooccur_dig::Correlation| {
        format!("{}{} {} {}", it.x, it.y, it.tested.n, it.tested.estimate)
    };
    let expected = ["01 4 1", "02 5 NaN", "12 4 NaN", "01 2 NaN", "02 2 NaN", "12 2 NaN"];
    assert_eq!(found.iter().map(shown).collect::<Vec<_>>(), expected);
}

proptest! {
    #[test]
    fn tau_b_equals_the_count_of_all_pairs(rows in prop::collection::vec((0..6_i32, 0..9_i32), 0..60)) {
        let (mut excess, mut untied_x, mut untied_y) = (0, 0, 0);
        for (a, b) in rows.iter().flat_map(|a| rows.iter().map(move |b| (a, b))) {
            let (x, y) = ((a.0 - b.0).signum(), (a.1 - b.1).signum());
            (excess, untied_x, untied_y) = (excess + x * y, untied_x + x * x, untied_y + y * y);
        }
        let tau = f64::from(excess) / f64::from(untied_x * untied_y).sqrt();
        let test = CorrelationTest { coefficient: Kendall, ..CorrelationTest::default() };
        let ours = test.of(rows.iter().map(|&(x, y)| (x.into(), y.into()))).estimate;
        prop_assert!((ours - tau).abs() < 1e-12 || (ours.is_nan() && tau.is_nan()));
    }
}

#[test]
fn huge_and_tiny_values_correlate_like_any_others() {
    let pairs = (0..200).map(f64::from).map(|at| (at * 1e305, at * 1e-200));
    assert!((CorrelationTest::default().of(pairs).estimate - 1.0).abs() < 1e-12);
}
