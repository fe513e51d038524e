use cooccur_nbmodel::{Concern, Estimator, Fit, FitError, NbFit, NbModel, Scale, Trim};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use statrs::distribution::{Discrete, NegativeBinomial};

const ESTIMATORS: [Estimator; 2] = [Estimator::Em, Estimator::Mle];

fn fit(counts: &[u32], trim: f64, estimator: Estimator) -> Result<Fit, FitError> {
    NbFit::new().trim(Trim::Share(trim)).estimator(estimator).check().unwrap().fit(counts)
}

fn mass(k: f64, mean: f64) -> impl Fn(u32) -> f64 {
    let distribution = NegativeBinomial::new(k, k / (k + mean)).unwrap();
    move |count| distribution.pmf(count.into())
}

/// Evenly spaced quantiles, zeros included: a sample without sampling error.
fn ideal_counts(k: f64, mean: f64, items: u32) -> Vec<u32> {
    let mass = mass(k, mean);
    let (mut count, mut within) = (0, mass(0));
    let quantile = |item: u32| {
        while within < (f64::from(item) + 0.5) / f64::from(items) {
            count += 1;
            within += mass(count);
        }
        count
    };
    (0..items).map(quantile).collect()
}

#[test]
fn both_estimators_recover_the_distribution_and_its_unseen_items() {
    for (k, mean) in [(0.4, 20.0), (1.0, 300.0), (6.0, 4.0)] {
        for estimator in ESTIMATORS {
            let fit = fit(&ideal_counts(k, mean, 20_000), 0.0, estimator).unwrap();
            let model = fit.model;
            let ratios = [model.k() / k, model.mean() / mean, f64::from(model.n()) / 20_000.0];
            assert!(ratios.iter().all(|ratio| (ratio - 1.0).abs() < 0.01), "{model:?}");
            assert_eq!(fit.diagnose(Scale::Paper), []);
        }
    }
}

#[test]
fn em_ends_on_the_moments_of_the_counts_with_their_zero_class() {
    let mut counts = vec![1, 1, 1, 1, 2, 2, 3, 5, 8, 13, 21, 34];
    let fit = fit(&counts, 0.0, Estimator::Em).unwrap();
    assert_eq!(fit.trace.last().unwrap().k, fit.model.k());

    counts.resize(fit.model.n() as usize, 0);
    let n = counts.len() as f64;
    let mean = f64::from(counts.iter().sum::<u32>()) / n;
    let variance = counts.iter().map(|&c| (f64::from(c) - mean).powi(2)).sum::<f64>() / (n - 1.0);
    assert_eq!(fit.model.mean(), mean);
    assert!((fit.model.k() - mean * mean / (variance - mean)).abs() < 1e-12);
}

#[test]
fn no_neighbour_of_the_likeliest_model_is_likelier() {
    let counts = [1, 2, 2, 3, 5, 8, 9, 13, 21, 34, 40];
    let likelihood = |k: f64, mean: f64| -> f64 {
        let mass = mass(k, mean);
        counts.iter().map(|&count| (mass(count) / (1.0 - mass(0))).ln()).sum()
    };
    let fit = fit(&counts, 0.0, Estimator::Mle).unwrap();
    let (k, mean) = (fit.model.k(), fit.model.mean());
    assert!((likelihood(k, mean) - fit.log_likelihood).abs() < 1e-9);
    for factor in [0.999, 1.001] {
        assert!(likelihood(k * factor, mean) < fit.log_likelihood);
        assert!(likelihood(k, mean * factor) < fit.log_likelihood);
    }
}

#[test]
fn a_trim_takes_tied_items_together_and_keeps_their_incidences() {
    let fit = fit(&[90, 50, 50, 50, 20, 9, 4, 2, 1, 1], 0.15, Estimator::Em).unwrap();
    assert_eq!((fit.trimmed, fit.fitted, fit.model.incidences()), (4, 6, 277));
}

#[test]
fn the_automatic_trim_removes_outliers_and_no_more() {
    let auto = NbFit::new().trim(Trim::Auto).check().unwrap();
    let mut counts = ideal_counts(2.0, 100.0, 970);
    assert_eq!(auto.fit(&counts).unwrap().trimmed, 0);
    counts.extend(5000..5030);
    assert_eq!(auto.fit(&counts).unwrap().trimmed, 30);
}

#[test]
fn classes_and_frequencies_agree_with_summed_masses() {
    let fit = fit(&ideal_counts(0.7, 25.0, 300), 0.1, Estimator::Em).unwrap();
    let mass = mass(fit.model.k(), fit.model.mean());
    let expected = |first: u32, last: Option<u32>| {
        let summed: f64 = (first..=last.unwrap_or(5000)).map(&mass).sum();
        f64::from(fit.fitted) * summed / (1.0 - mass(0))
    };
    let test = fit.test.as_ref().unwrap();
    assert_eq!(test.degrees_of_freedom as usize, test.classes.len() - 3);
    for class in &test.classes {
        assert!((class.expected - expected(class.first, class.last)).abs() < 1e-8);
    }
    let frequencies = fit.frequencies();
    assert_eq!(frequencies[0].observed_at_least, fit.fitted);
    for at in frequencies {
        assert!((at.expected - expected(at.count, Some(at.count))).abs() < 1e-8);
        assert!((at.expected_at_least - expected(at.count, None)).abs() < 1e-8);
    }
}

#[test]
fn each_concern_is_raised_by_its_cause() {
    let two_humps = [ideal_counts(20.0, 10.0, 200), ideal_counts(20.0, 500.0, 200)].concat();
    let concerns = |counts: &[u32]| fit(counts, 0.0, Estimator::Em).unwrap().diagnose(Scale::Paper);
    assert!(matches!(concerns(&two_humps)[..], [Concern::PoorFit { .. }]));
    assert_eq!(concerns(&[3, 9, 40]), [Concern::Untested]);

    let model = |k, incidences| NbModel::new(k, 10.0, 100, incidences).unwrap();
    assert_eq!(model(0.5, 1000).diagnose(Scale::Arules), [Concern::WrongScale { factor: 0.25 }]);
    assert_eq!(model(0.99, 1000).diagnose(Scale::Arules), []);
    assert_eq!(model(0.5, 2000).diagnose(Scale::Paper), [Concern::HeavyTrim { share: 0.5 }]);
}

#[test]
fn degenerate_counts_get_the_error_that_names_their_cause() {
    for estimator in ESTIMATORS {
        let error = |counts: &[u32], trim| fit(counts, trim, estimator).unwrap_err();
        assert_eq!(error(&[], 0.0), FitError::TooFewItems { items: 0 });
        assert_eq!(error(&[0, 7], 0.01), FitError::TooFewItems { items: 1 });
        assert_eq!(error(&[5; 9], 0.01), FitError::TrimmedAway { trim: 0.01, left: 0, items: 9 });
        for even in [&[1; 50][..], &[40; 50], &[98, 99, 100, 101, 102]] {
            assert!(matches!(error(even, 0.0), FitError::TooEven { .. }), "{even:?}");
        }
    }
    let zipf: Vec<u32> = (1..=5000).map(|rank| 5000 / rank).collect();
    assert_eq!(fit(&zipf, 0.0, Estimator::Mle), Err(FitError::TooSkewed));
}

#[test]
fn settings_out_of_range_are_refused() {
    for share in [-0.1, 1.0, f64::NAN, f64::INFINITY] {
        assert_eq!(NbFit::new().trim(Trim::Share(share)).check().unwrap_err().name, "trim");
    }
    assert_eq!(NbFit::new().bins(3).check().unwrap_err().name, "bins");
    assert_eq!(["auto", "0.1"].map(str::parse), [Ok(Trim::Auto), Ok(Trim::Share(0.1))]);
    assert!("ten".parse::<Trim>().is_err());
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_counts_give_an_error_or_a_sound_fit(
        counts in prop::collection::vec((any::<u32>(), 0..32_u32), 0..120),
        shift in 0..32_u32,
        trim in 0.0..0.6,
        estimator in prop::sample::select(&ESTIMATORS[..]),
    ) {
        let counts: Vec<u32> = counts.iter().map(|(bits, own)| bits >> own.max(&shift)).collect();
        if let Ok(fit) = fit(&counts, trim, estimator) {
            prop_assert!(fit.log_likelihood.is_finite());
            prop_assert!(fit.frequencies().iter().all(|at| at.expected_at_least >= 0.0));
            prop_assert!(fit.original_test().is_none_or(|test| test.p_value <= 1.0));
            if let Some(test) = fit.test {
                prop_assert!((0.0..=1.0).contains(&test.p_value));
                prop_assert!(test.classes.iter().all(|class| class.expected >= 5.0));
                prop_assert_eq!(test.classes.iter().map(|c| c.observed).sum::<u32>(), fit.fitted);
            }
        }
    }
}
