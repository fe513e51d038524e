//! Small random baskets, and their rules counted by brute force.

use std::sync::Arc;

use cooccur_patterns::{Counts, Kind, Pattern, Patterns, Schema};
use cooccur_transactions::{Item, Transactions};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// Not in text order, so that an item's number cannot pass for its rank.
pub(crate) const LABELS: [&str; 6] = ["tea", "Jam", "rum", "ale", "tea bag", "egg"];

/// A set of items, one bit for each of [`LABELS`].
pub(crate) type Set = u8;
pub(crate) const ALL: Set = (1 << LABELS.len()) - 1;

pub(crate) fn config(cases: u32) -> ProptestConfig {
    ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::with_cases(cases) }
}

pub(crate) fn items(set: Set) -> Vec<Item> {
    (0..LABELS.len() as Item).filter(|item| set >> item & 1 == 1).collect()
}

pub(crate) fn set(items: &[Item]) -> Set {
    items.iter().map(|item| 1 << item).sum()
}

pub(crate) fn labels(set: Set) -> Vec<&'static str> {
    let mut labels: Vec<&str> = items(set).into_iter().map(|item| LABELS[item as usize]).collect();
    labels.sort_unstable();
    labels
}

pub(crate) fn is_inside(part: Set, whole: Set) -> bool {
    part & !whole == 0
}

pub(crate) fn schema(kind: Kind) -> Schema {
    Schema::new(kind, Arc::new(LABELS.into_iter().collect()))
}

/// The baskets with their own numbering. The bit above [`ALL`] is an item that no rule knows.
pub(crate) fn transactions(baskets: &[Set]) -> Transactions {
    let labelled =
        |&basket: &Set| labels(basket).into_iter().chain((basket > ALL).then_some("new"));
    Transactions::from_labels(baskets.iter().map(labelled))
}

pub(crate) fn counts(lhs: Set, rhs: Set, baskets: &[Set]) -> Counts {
    let count = |set| baskets.iter().filter(|&&basket| is_inside(set, basket)).count() as u32;
    Counts { both: count(lhs | rhs), lhs: count(lhs), rhs: count(rhs), rows: count(0) }
}

pub(crate) fn any_baskets() -> impl Strategy<Value = Vec<Set>> {
    let basket = (0..=2 * ALL + 1, 0..=ALL).prop_map(|(some, more)| some | more & more >> 1);
    prop::collection::vec(basket, 1..14)
}

/// Distinct rules in any order. Some have an empty left side, and some never hold.
pub(crate) fn any_rules() -> impl Strategy<Value = Patterns> {
    let rhs = prop::sample::select(vec![1, 2, 4, 8, 16, 32, 3, 20]);
    let sides = (0..=ALL, 0..=ALL, rhs).prop_map(|(some, other, rhs)| (some & other & !rhs, rhs));
    let sides = prop::collection::btree_set(sides, 0..90).prop_map(Vec::from_iter).prop_shuffle();
    (sides, any_baskets()).prop_map(|(sides, baskets)| {
        let mut rules = Patterns::new(schema(Kind::Rules));
        for (lhs, rhs) in sides {
            let counts = counts(lhs, rhs, &baskets);
            rules.push(Pattern { lhs: &items(lhs), rhs: &items(rhs), counts, evidence: None });
        }
        rules
    })
}

/// Ascends from the greatest value to the least, with undefined ones last.
pub(crate) fn greatest_first(value: f64) -> impl PartialOrd {
    (value.is_nan(), if value.is_nan() { 0.0 } else { -value })
}

/// Ascends from the best rule to the worst.
pub(crate) fn preference(rule: &Pattern<'_>) -> impl PartialOrd + use<> {
    let numbers = [rule.counts.confidence(), rule.counts.lift(), rule.count().into()];
    (numbers.map(greatest_first), rule.lhs.len(), labels(set(rule.rhs)), labels(set(rule.lhs)))
}
