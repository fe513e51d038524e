//! Fits of public data, against figures from arulesNBMiner and from independent calculations.

use std::collections::HashMap;
use std::fs::File;
use std::io::read_to_string;
use std::path::Path;

use cooccur_nbmodel::{Estimator, Fit, NbFit, Trim};
use flate2::read::GzDecoder;

const AGRAWAL: &str = "planted/agrawal.csv";
const EPUB: &str = "baskets/epub.csv.gz";
const GROCERIES: &str = "baskets/groceries.csv.gz";

fn fit(file: &str, trim: Trim, estimator: Estimator) -> Fit {
    let shared = std::env::var_os("COOCCUR_SHARED").expect("COOCCUR_SHARED is set");
    let stored = File::open(Path::new(&shared).join("data").join(file)).expect(file);
    let is_packed = file.ends_with(".gz");
    let text =
        if is_packed { read_to_string(GzDecoder::new(stored)) } else { read_to_string(stored) };
    let text = text.unwrap();
    let mut counts: HashMap<&str, u32> = HashMap::new();
    for item in text.lines().flat_map(|basket| basket.split(',')) {
        *counts.entry(item).or_default() += 1;
    }
    let counts: Vec<u32> = counts.into_values().collect();
    NbFit::new().trim(trim).estimator(estimator).check().unwrap().fit(&counts).unwrap()
}

/// Asserts that `actual` rounds to `figure`.
#[track_caller]
fn assert_rounds_to(actual: f64, figure: &str) {
    let decimals = figure.split_once('.').map_or(0, |(_, decimals)| decimals.len());
    assert_eq!(format!("{actual:.decimals$}"), figure);
}

#[test]
#[ignore = "needs the shared material"]
fn em_agrees_with_the_original() {
    for (file, trim, items, k, mean) in [
        (AGRAWAL, 0.0, (0, 3, 719), "0.9862909", "277.9777"),
        (EPUB, 0.04, (38, 41, 939), "1.035593", "20.42386"),
        (GROCERIES, 0.1, (17, 2, 154), "0.8636871", "152.5065"),
    ] {
        let fit = fit(file, Trim::Share(trim), Estimator::Em);
        assert_eq!((fit.trimmed, fit.zero_class, fit.model.n()), items);
        assert_rounds_to(fit.model.k(), k);
        assert_rounds_to(fit.model.mean(), mean);
    }
}

#[test]
#[ignore = "needs the shared material"]
fn maximum_likelihood_reaches_the_known_optimum() {
    for (file, k, mean, log_likelihood) in [
        (AGRAWAL, "0.92071", "277.69", "-4745.6783"),
        (EPUB, "0.66749", "25.259", "-4003.8839"),
        (GROCERIES, "0.57179", "248.66", "-1091.6401"),
    ] {
        let fit = fit(file, Trim::Share(0.0), Estimator::Mle);
        assert_rounds_to(fit.model.k(), k);
        assert_rounds_to(fit.model.mean(), mean);
        assert_rounds_to(fit.log_likelihood, log_likelihood);
    }
}

#[test]
#[ignore = "needs the shared material"]
fn both_chi_square_tests_give_the_known_figures() {
    let agrawal = fit(AGRAWAL, Trim::Share(0.0), Estimator::Em);
    assert_eq!(agrawal.trace.len(), 2);
    let original = agrawal.original_test().unwrap();
    assert_eq!(original.degrees_of_freedom, 9);
    assert_rounds_to(original.statistic, "5.778414");
    assert_rounds_to(original.p_value, "0.7618744");

    let binned = agrawal.test.unwrap();
    assert_rounds_to(binned.statistic, "11.6836");
    assert_rounds_to(binned.p_value, "0.111");

    let epub = fit(EPUB, Trim::Share(0.04), Estimator::Em);
    assert_rounds_to(epub.original_test().unwrap().statistic, "6.598895");
}

#[test]
#[ignore = "needs the shared material"]
fn the_automatic_trim_fits_real_baskets_better_than_none() {
    for file in [EPUB, GROCERIES] {
        let p_value = |trim| fit(file, trim, Estimator::Em).test.unwrap().p_value;
        assert!(p_value(Trim::Auto) > p_value(Trim::Share(0.0)), "{file}");
    }
}
