//! Patterns against baskets that they did not come from.

use cooccur_patterns::{Control, Counts, Kind, Pattern, Patterns, Stopped};
use proptest::prelude::*;

use crate::sample::*;

fn itemsets(sets: impl IntoIterator<Item = Set>) -> Patterns {
    let mut itemsets = Patterns::new(schema(Kind::Itemsets));
    sets.into_iter().for_each(|set| itemsets.push(Pattern::itemset(&items(set), 0, 0)));
    itemsets
}

proptest! {
    #![proptest_config(config(128))]

    #[test]
    fn counts_are_those_of_the_new_baskets(rules in any_rules(), baskets in any_baskets()) {
        let later = transactions(&baskets);
        let recount = |rule: Pattern<'_>| counts(set(rule.lhs), set(rule.rhs), &baskets);
        let measured = rules.measured_on(&later);
        let expected = rules.iter().map(|it| Pattern { counts: recount(it), ..it });
        prop_assert!(measured.iter().eq(expected));
        let measured = itemsets(1..=ALL).measured_on(&later);
        prop_assert!(measured.iter().map(|it| it.counts).eq((1..=ALL).map(|it| counts(it, 0, &baskets))));

        let seen = baskets.iter().fold(0, |seen, basket| seen | basket);
        prop_assert_eq!(rules.labels_missing_from(&later), labels(set(&rules.items()) & !seen));
    }

    #[test]
    fn supporting_baskets_hold_both_sides(rules in any_rules(), baskets in any_baskets()) {
        let holding = |rule: Pattern<'_>| {
            let whole = set(rule.lhs) | set(rule.rhs);
            (0..).zip(&baskets).filter(move |&(_, &it)| is_inside(whole, it)).map(|(at, _)| at)
        };
        let within = |limit| rules.supporting_baskets(&transactions(&baskets), &Control::new().max_results(limit));
        let found = within(None).unwrap();
        prop_assert_eq!(&found, &rules.iter().map(holding).collect());
        if let Some(limit) = (found.values().len() as u64).checked_sub(1) {
            prop_assert_eq!(within(Some(limit)), Err(Stopped::TooMany { limit }));
        }
    }

    #[test]
    fn rules_are_all_confident_splits_of_the_itemsets(
        sets in prop::collection::btree_set(1..=ALL, 0..8),
        baskets in any_baskets(),
        min_confidence in prop::sample::select(vec![0.0, 0.5, 0.75, 1.0]),
        max_rhs in 0..4_usize,
    ) {
        let mut expected: Vec<(Set, Set, Counts)> = (sets.iter())
            .flat_map(|&whole| (1..whole).filter(move |&rhs| is_inside(rhs, whole)).map(move |rhs| (whole ^ rhs, rhs)))
            .map(|(lhs, rhs)| (lhs, rhs, counts(lhs, rhs, &baskets)))
            .filter(|(_, _, it)| it.both > 0)
            .filter(|(_, rhs, it)| rhs.count_ones() as usize <= max_rhs && it.confidence() >= min_confidence)
            .collect();
        let rules = itemsets(sets).rules_on(&transactions(&baskets), min_confidence, max_rhs, &Control::new()).unwrap();
        let mut found: Vec<_> = rules.iter().map(|it| (set(it.lhs), set(it.rhs), it.counts)).collect();
        found.sort_by_key(|&(lhs, rhs, _)| (lhs, rhs));
        expected.sort_by_key(|&(lhs, rhs, _)| (lhs, rhs));
        prop_assert_eq!(found, expected);
    }
}
