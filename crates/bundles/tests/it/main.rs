//! Tests of the public interface.

mod chance;
mod measuring;
mod recovery;

use std::collections::BTreeSet;

use cooccur_bundles::{BundleSearch, Bundles, Control, Transactions};
use cooccur_synth::{Generated, Recipe};

fn mine(baskets: &Transactions) -> Bundles {
    BundleSearch::new().check().unwrap().mine(baskets, &Control::new()).unwrap().bundles
}

fn generate(recipe: &str) -> Generated {
    serde_json::from_str::<Recipe>(recipe).unwrap().generate(1, &Control::new()).unwrap()
}

fn labelled(baskets: &Transactions) -> Vec<Vec<String>> {
    let label = |&item: &u32| baskets.dictionary().label(item).to_owned();
    baskets.rows().iter().map(|row| row.iter().map(label).collect()).collect()
}

/// Unrelated baskets, for a test to add to.
fn noise(baskets: u32) -> Vec<Vec<String>> {
    let recipe = format!(r#"{{"baskets": {baskets}, "items": 400, "noise": 1, "basket_size": 6}}"#);
    labelled(&generate(&recipe).baskets)
}

/// The bundles of `baskets`, each as its sorted labels with a space between.
fn sets_in(baskets: &Transactions) -> BTreeSet<String> {
    let text = |labels: Vec<&str>| Vec::from_iter(BTreeSet::from_iter(labels)).join(" ");
    mine(baskets).iter().map(|bundle| text(bundle.labels())).collect()
}

fn sets<const N: usize>(texts: [&str; N]) -> BTreeSet<String> {
    texts.into_iter().map(String::from).collect()
}

/// Adds the items of `set` to the basket at `row`, each unless a fixed roll of a die gives 0.
fn add_most(set: &str, row: usize, baskets: &mut [Vec<String>]) {
    let rolls = |at: usize| (row * 31 + at + 1) * 7919 % 1_000_003;
    let kept = set.split(' ').enumerate().filter(|(at, _)| rolls(*at).pow(2) % 1009 % 6 != 0);
    baskets[row].extend(kept.map(|(_, label)| label.to_owned()));
}
