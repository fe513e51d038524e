//! The subset index, recommending and the exact lookup.

use cooccur_patterns::{
    Column, Counts, Kind, Lookup, Measure, Pattern, Patterns, Recommendation, Recommender, Sort,
    SubsetIndex,
};
use proptest::prelude::*;

use crate::sample::*;

fn recommended(rules: &Patterns, by: Column, baskets: &[Set], top: usize) -> Vec<Recommendation> {
    let sign = if Sort::by(by).descending { 1.0 } else { -1.0 };
    let key = |&at: &usize| (-sign * by.number(&rules.get(at)), preference(&rules.get(at)));
    let mut ranked: Vec<usize> = (0..rules.len()).collect();
    ranked.retain(|&at| rules.get(at).count() > 0 && !by.number(&rules.get(at)).is_nan());
    ranked.sort_by(|a, b| key(a).partial_cmp(&key(b)).unwrap());
    let mut found = Vec::new();
    for (basket, &held) in baskets.iter().enumerate() {
        let (mut taken, mut rank) = (held, 0);
        for &rule in ranked.iter().filter(|&&at| is_inside(set(rules.get(at).lhs), held)) {
            let mut offered = items(set(rules.get(rule).rhs) & !taken);
            offered.sort_by_key(|&item| LABELS[item as usize]);
            taken |= set(&offered);
            for item in offered {
                rank += 1;
                found.push(Recommendation { basket, rank, item, rule });
            }
        }
    }
    found.retain(|it| it.rank as usize <= top);
    found
}

proptest! {
    #![proptest_config(config(256))]

    #[test]
    fn the_index_finds_exactly_the_sets_inside(
        sets in prop::collection::vec(0..=ALL, 0..40),
        asked in prop::collection::vec(0..=ALL, 1..5),
    ) {
        let index = SubsetIndex::new(sets.iter().map(|&set| items(set)));
        let mut search = index.search();
        for whole in asked {
            let mut inside: Vec<usize> = search.inside(items(whole).repeat(2)).collect();
            prop_assert!(inside.is_sorted_by_key(|&at| sets[at].count_ones()));
            inside.sort_unstable();
            let expected = (0..sets.len()).filter(|&at| is_inside(sets[at], whole));
            prop_assert_eq!(inside, expected.collect::<Vec<_>>());
            let equal = (0..sets.len()).filter(|&at| sets[at] == whole);
            prop_assert!(search.equal_to(items(whole)).eq(equal));
        }
    }

    #[test]
    fn each_item_comes_with_its_best_rule(
        rules in any_rules(),
        baskets in any_baskets(),
        by in prop::sample::select(Measure::ALL.map(Column::from).to_vec()),
        top in 0..6_usize,
    ) {
        let found = Recommender::new(&rules, by).unwrap().recommend(&transactions(&baskets), top);
        prop_assert_eq!(found, recommended(&rules, by, &baskets, top));
    }

    #[test]
    fn the_lookup_answers_only_an_exact_left_side(rules in any_rules(), baskets in any_baskets()) {
        let key = |&at: &usize| {
            let rule = rules.get(at);
            (-rule.counts.confidence(), -f64::from(rule.count()), labels(set(rule.rhs)))
        };
        let best = |lhs: Set| {
            let rivals = (0..rules.len()).filter(|&at| set(rules.get(at).lhs) == lhs);
            let rivals = rivals.filter(|&at| rules.get(at).counts.lhs > 0);
            rivals.min_by(|a, b| key(a).partial_cmp(&key(b)).unwrap())
        };
        let lookup = Lookup::new(&rules).unwrap();
        for lhs in 0..=ALL {
            prop_assert_eq!(lookup.find(labels(lhs)), best(lhs));
        }
        prop_assert_eq!(lookup.find(["tea", "tea"]), None);

        let answers = lookup.recommend(&transactions(&baskets));
        for (basket, &held) in baskets.iter().enumerate() {
            let own = answers.iter().filter(|it| it.basket == basket);
            let own: Vec<&str> = own.map(|it| LABELS[it.item as usize]).collect();
            prop_assert_eq!(own, labels(best(held).map_or(0, |at| set(rules.get(at).rhs))));
        }
    }
}

/// Common and rare items on the right are indexed differently.
#[test]
fn rare_offers_keep_their_place_among_common_ones() {
    let mut rules = Patterns::new(schema(Kind::Rules));
    for at in 0..2000_u32 {
        let rhs = if at % 41 < 40 { 1 } else { 2 << (at % 5) };
        let counts = Counts { both: 1 + at * 37 % 2003, lhs: 2003, rhs: 3000, rows: 9000 };
        let lhs = items((at * 11 % 61) as Set & !rhs);
        rules.push(Pattern { lhs: &lhs, rhs: &items(rhs), counts, evidence: None });
    }
    let baskets: Vec<Set> = (0..=ALL).cycle().take(100).collect();
    let found =
        Recommender::new(&rules, Column::LIFT).unwrap().recommend(&transactions(&baskets), 3);
    assert_eq!(found, recommended(&rules, Column::LIFT, &baskets, 3));
}

#[test]
fn itemsets_recommend_nothing() {
    let itemsets = Patterns::new(schema(Kind::Itemsets));
    assert!(Recommender::new(&itemsets, Column::SUPPORT).is_err());
    assert!(Lookup::new(&itemsets).is_err());
}
