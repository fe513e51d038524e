use cooccur_synth::{Control, GenerateError, Generated, Recipe};

use crate::{assert_chance, assert_near, count, moments, on_threads};

fn try_kits(toml: &str) -> Result<Generated, GenerateError> {
    let recipe: Recipe = toml::from_str(&format!("model = 'kits'\n{toml}")).unwrap();
    recipe.generate(1, &Control::new())
}

fn kits(toml: &str) -> Generated {
    try_kits(toml).unwrap()
}

#[test]
fn threads_do_not_change_the_data() {
    assert_eq!(on_threads(1, || kits("")), on_threads(3, || kits("")));
}

#[test]
fn kits_have_two_items_and_a_poisson_more() {
    let patterns = kits("baskets = 1\nkits = 20000\nkit_length = 5").patterns;
    let (mean, variance) = moments(patterns.rows().iter().map(<[_]>::len));
    assert_eq!(patterns.size_counts()[..2], [0, 0]);
    assert_near(mean, 5.0, 0.05);
    assert_near(variance, 3.0, 0.15);
}

#[test]
fn a_kits_items_come_independently_with_chances_of_their_own() {
    // The one unrelated item is nearly always among the first few of a million.
    let data = kits("kits = 1\nkit_length = 40\nitems = 1000000\nzipf = 3\nbasket_size = 1");
    let labels = data.patterns.dictionary();
    let members: Vec<&str> = (0..labels.len() as u32).map(|item| labels.label(item)).collect();
    // Of a Poisson number of kits with mean 1, those that bring an item have its chance as mean.
    let chance = |label: &str| -(1.0 - f64::from(count(&data.baskets, &[label])) / 20_000.0).ln();
    let mut chances: Vec<f64> = members.iter().map(|label| chance(label)).collect();
    let (a, b) = (chances[0], chances[1]);
    let both = 1.0 - (-a).exp() - (-b).exp() + (a * b - a - b).exp();
    assert_chance(count(&data.baskets, &members[..2]), 20_000, both);
    chances.sort_by(f64::total_cmp);
    assert_near(chances[0], 0.35, 0.07);
    assert_near(chances[chances.len() - 1], 0.95, 0.08);
}

#[test]
fn without_kits_the_items_follow_zipf() {
    let baskets = kits("items = 50\nbasket_size = 1\nkits_per_basket = 0").baskets;
    let total: f64 = (1..=50).map(|rank| 1.0 / f64::from(rank)).sum();
    for rank in [1, 3, 50] {
        let chance = 1.0 / f64::from(rank) / total;
        assert_chance(count(&baskets, &[&format!("item{rank}")]), 20_000, chance);
    }
}

#[test]
fn a_bad_parameter_is_refused_by_name() {
    for bad in ["kits = 0", "kit_length = 1", "kit_chance = nan", "kits_per_basket = -1"] {
        let name = bad.split(' ').next().unwrap();
        assert!(try_kits(bad).unwrap_err().to_string().starts_with(&format!("{name} must be")));
    }
    assert_eq!(kits("items = 2\nbasket_size = 1\nkit_length = 2").patterns.incidences(), 400);
}
