use std::collections::BTreeSet;

use cooccur_patterns::Control;
use cooccur_synth::{GenerateError, Generated, Recipe, Sizes};
use cooccur_transactions::Transactions;

use crate::{assert_chance, assert_near, count, moments, on_threads};

fn generate(recipe: Recipe) -> Generated {
    recipe.generate(1, &Control::new()).unwrap()
}

fn recipe(toml: &str) -> Recipe {
    toml::from_str(toml).unwrap()
}

fn sizes(rows: &Transactions) -> impl Iterator<Item = usize> + Clone {
    rows.rows().iter().map(<[_]>::len)
}

fn labelled(rows: &Transactions) -> Vec<BTreeSet<&str>> {
    let label = |&item: &u32| rows.dictionary().label(item);
    rows.rows().iter().map(|row| row.iter().map(label).collect()).collect()
}

#[test]
fn only_the_seed_changes_the_data() {
    let on_one = on_threads(1, || generate(Recipe::default()));
    for threads in [2, 8] {
        assert_eq!(on_threads(threads, || generate(Recipe::default())), on_one);
    }
    let other = Recipe::default().generate(2, &Control::new()).unwrap();
    assert!(other.patterns != on_one.patterns && other.baskets != on_one.baskets);
}

#[test]
fn more_baskets_continue_fewer_from_the_same_patterns() {
    let [few, many] = ["baskets = 5000", "baskets = 9000"].map(recipe).map(generate);
    assert_eq!(few.patterns, many.patterns);
    assert_eq!(labelled(&few.baskets), labelled(&many.baskets)[..5000]);
    assert_ne!(labelled(&many.baskets)[..10], labelled(&many.baskets)[4096..4106]);
}

#[test]
fn the_defaults_resemble_the_data_of_arules_nb_miner() {
    // That data has 716 items and a mean size of 9.99.
    let baskets = generate(Recipe::default()).baskets;
    assert_near(baskets.dictionary().len() as f64, 716.0, 50.0);
    assert_near(moments(sizes(&baskets)).0, 9.99, 0.1);
    assert_eq!(baskets.size_counts()[0], 0);
}

#[test]
fn pattern_lengths_are_one_more_than_a_poisson() {
    let patterns = generate(recipe("baskets = 1\npatterns = 20000\npattern_length = 4")).patterns;
    let mut chance = (-3.0_f64).exp();
    for (length, &patterns) in (1..).zip(&patterns.size_counts()[1..10]) {
        assert_chance(patterns, 20_000, chance);
        chance *= 3.0 / f64::from(length);
    }
}

#[test]
fn correlation_sets_how_often_a_pattern_repeats_the_one_before() {
    for correlation in [0.0_f64, 0.5, 1.0] {
        let single = recipe("baskets = 1\npatterns = 9001\npattern_length = 1\nitems = 50000");
        let patterns = generate(Recipe { correlation, zipf: Some(0.0), ..single }).patterns;
        let repeats = patterns.rows().values().windows(2).filter(|two| two[0] == two[1]).count();
        // The item is taken over if `correlation × Exp(1)` rounds to 1 or more.
        assert_chance(repeats as u32, 9000, (-0.5 / correlation).exp() + 1.0 / 50_000.0);
    }
}

#[test]
fn sizes_have_the_mean_and_the_spread_of_their_distribution() {
    let lognormal = 81.0 * (0.25_f64.exp() - 1.0);
    let cases = [(Sizes::Poisson, 9.0), (Sizes::Exponential, 81.0), (Sizes::Lognormal, lognormal)];
    for (kind, variance) in cases {
        let exact = recipe("baskets = 50000\nnoise = 1\nsize_sigma = 0.5");
        let actual = moments(sizes(&generate(Recipe { sizes: kind, ..exact }).baskets));
        assert_near(actual.0, 10.0, 0.15);
        assert_near(actual.1 / variance, 1.0, 0.06);
    }
}

#[test]
fn zipf_weights_fall_with_the_rank() {
    let baskets = generate(recipe("items = 50\nzipf = 1.2\nbasket_size = 1\nnoise = 1")).baskets;
    let weight = |rank: u32| f64::from(rank).powf(-1.2);
    for rank in [1, 2, 5, 50] {
        let chance = weight(rank) / (1..=50).map(weight).sum::<f64>();
        assert_chance(count(&baskets, &[&format!("item{rank}")]), 20_000, chance);
    }
}

#[test]
fn exponential_weights_have_a_spread_equal_to_their_mean() {
    let baskets = generate(recipe("items = 4000\nbaskets = 100000\nnoise = 1")).baskets;
    let counts = baskets.item_counts().iter().map(|&count| count as usize);
    let (mean, variance) = moments(counts.chain(std::iter::repeat(0)).take(4000));
    assert_near(variance.sqrt() / mean, 1.0, 0.08);
}

#[test]
fn corruption_drops_a_geometric_number_of_uniformly_chosen_items() {
    // Each basket is one draw of the only pattern.
    let data = generate(recipe(
        "basket_size = 1\npatterns = 1\npattern_length = 6\ncorruption_mean = 0.7\n\
         corruption_variance = 0",
    ));
    let length = data.patterns.incidences();
    assert!(length >= 3);
    let mut mean = 0.0;
    for (kept, &baskets) in data.baskets.size_counts().iter().enumerate().skip(1) {
        let chance =
            0.3 * 0.7_f64.powi((length - kept) as i32) / (1.0 - 0.7_f64.powi(length as i32));
        assert_chance(baskets, 20_000, chance);
        mean += kept as f64 * chance;
    }
    for &count in data.baskets.item_counts() {
        assert_chance(count, 20_000, mean / length as f64);
    }
}

#[test]
fn settings_that_cannot_fill_a_basket_are_refused() {
    for settings in ["corruption_mean = 1\ncorruption_variance = 0", "patterns = 1"] {
        let error = recipe(settings).generate(1, &Control::new()).unwrap_err();
        assert!(matches!(error, GenerateError::Unfillable { .. }), "{error}");
    }
}

#[test]
fn settings_that_barely_fill_a_basket_finish() {
    for settings in [
        "corruption_mean = 0.999999999\ncorruption_variance = 0",
        "items = 12\nsizes = 'lognormal'\nsize_sigma = 3",
        "items = 300\nzipf = 3\npatterns = 50\npattern_length = 300",
        "items = 1\nbasket_size = 1\npattern_length = 1",
    ] {
        let baskets = generate(Recipe { baskets: 300, ..recipe(settings) }).baskets;
        assert_eq!((baskets.len(), baskets.size_counts()[0]), (300, 0));
    }
}

#[test]
fn a_bad_parameter_is_refused_by_name() {
    let counts = ["baskets", "items", "patterns"].map(|key| (key, ["0", "4000000000"]));
    let numbers = "basket_size size_sigma zipf pattern_length correlation corruption_mean \
                   corruption_variance noise";
    for (key, values) in numbers.split(' ').map(|key| (key, ["nan", "-1"])).chain(counts) {
        for value in values {
            let error = recipe(&format!("{key} = {value}")).generate(1, &Control::new());
            assert!(error.unwrap_err().to_string().starts_with(&format!("{key} must be")));
        }
    }
    let error = recipe("items = 5").generate(1, &Control::new());
    assert_eq!(error, Err(GenerateError::TooFewItems { name: "basket_size", items: 5 }));
    assert!(toml::from_str::<Recipe>("basket = 5").unwrap_err().to_string().contains("baskets"));
}

#[test]
fn a_stored_recipe_keeps_its_meaning() {
    let stored = include_str!("../fixtures/recipe.toml");
    let expected = Recipe {
        baskets: 7,
        basket_size: 2.5,
        sizes: Sizes::Lognormal,
        size_sigma: 1.5,
        items: 30,
        zipf: Some(0.9),
        patterns: 11,
        pattern_length: 3.0,
        correlation: 0.25,
        corruption_mean: 0.4,
        corruption_variance: 0.2,
        noise: 0.125,
        ..Recipe::default()
    };
    assert_eq!(recipe(stored), expected);
    assert_eq!(recipe(&toml::to_string(&expected).unwrap()), expected);
}

#[test]
fn generating_can_be_cancelled() {
    let control = Control::new();
    control.cancel();
    assert_eq!(Recipe::default().generate(1, &control), Err(GenerateError::Cancelled));
}
