//! Pairs that differ between groups.

use cooccur_pairs::{Factor, Facts, Groups, GroupsError, Transactions};
use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use super::{
    any_of, baskets, differing, factor, on_threads, with_customers, with_groups, with_strata,
};

/// Gin and tonic are each in a tenth of the baskets, and this `share` of them come as a pair.
fn drinks(share: f64, random: &mut ChaCha8Rng) -> Vec<&'static str> {
    let alone = 0.1 * (1.0 - share);
    match random.random_bool(0.1 * share) {
        true => vec!["gin", "tonic"],
        false => any_of([("gin", alone), ("tonic", alone)], random),
    }
}

/// Baskets whose groups, from 0, take turns, and have these `shares` of pairs.
fn with_shares(len: usize, shares: &[f64]) -> Transactions {
    let data = baskets(len, 1, |row, random| drinks(shares[row % shares.len()], random));
    with_groups(data, |row| row % shares.len())
}

/// Each result as its items, its strongest group and its weakest.
fn found(baskets: &Transactions) -> Vec<String> {
    let found = differing(baskets);
    let line = |it: cooccur_pairs::Difference| {
        format!("{} {} {}", it.labels().join(" "), it.strongest().0, it.weakest().0)
    };
    found.iter().map(line).collect()
}

#[test]
fn a_pair_of_one_group_only_is_found_with_its_figures() {
    let data = with_shares(8000, &[0.0, 0.7]);
    let all = differing(&data);
    let (pair, items) = (all.get(0), all.get(0).items);
    let holding = |group| data.holding(items).iter().filter(|row| row % 2 == group).count() as u32;
    assert_eq!((all.len(), pair.labels(), pair.strongest().0), (1, ["gin", "tonic"], "1"));
    assert_eq!([pair.rest().count, pair.strongest().1.count], [0, 1].map(holding));
    assert!(pair.strongest().1.ratio() > 5.0 && (0.7..1.3).contains(&pair.rest().ratio()), "{all}");
    assert_eq!(serde_json::to_value(&all).unwrap()[0]["rest_ratio"], pair.rest().ratio());
}

#[test]
fn so_are_a_change_of_degree_a_season_and_a_gap() {
    assert_eq!(found(&with_shares(12_000, &[0.8, 0.3])), ["gin tonic 0 1"]);
    let season = Vec::from_iter((0..12).map(|month| if month % 4 == 1 { 0.6 } else { 0.15 }));
    let season = differing(&with_shares(18_000, &season));
    let mut first = Vec::from_iter(season.get(0).groups().take(3).map(|it| it.0));
    first.sort_unstable();
    assert_eq!((season.len(), first), (1, vec!["1", "5", "9"]));
    let gap = differing(&with_shares(12_000, &[0.7, 0.7, 0.7, 0.7, 0.0, 0.7, 0.7, 0.7]));
    assert_eq!((gap.len(), gap.get(0).weakest().0), (1, "4"));
}

#[test]
fn selling_more_is_no_finding() {
    type Change = fn(&mut Vec<&'static str>, &mut ChaCha8Rng);
    let changes: [(&str, Change); 4] = [
        ("gin sells on its own too", |basket, random| {
            basket.extend(any_of([("gin", 0.3)], random));
        }),
        ("both do", |it, random| it.extend(any_of([("gin", 0.2), ("tonic", 0.3)], random))),
        ("gin is often out", |it, random| it.retain(|&it| it != "gin" || random.random_bool(0.3))),
        ("the pair is out of season", |basket, random| {
            basket.truncate(if random.random_bool(0.2) { 2 } else { 0 });
        }),
    ];
    for (what, change) in changes {
        let data = baskets(40_000, 2, |row, random| {
            let mut basket = drinks(0.5, random);
            (0..row % 2).for_each(|_| change(&mut basket, random));
            basket
        });
        assert_eq!(found(&with_groups(data, |row| row % 2)), [""; 0], "{what}");
    }
}

#[test]
fn the_habit_of_a_few_households_is_no_finding() {
    // Of 200 households, the 6 that always buy both happen to be in one group.
    let has_habit = |row: usize| row.is_multiple_of(2) && row % 200 < 12;
    let data = baskets(10_000, 3, |row, random| match has_habit(row) {
        true => vec!["gin", "tonic"],
        false => any_of([("gin", 0.03), ("tonic", 0.03)], random),
    });
    let data = with_groups(data, |row| row % 2);
    assert_eq!(found(&data), ["gin tonic 0 1"]);
    assert!(found(&with_customers(data, |row| row % 200)).is_empty());

    let many = differing(&with_customers(with_shares(8000, &[0.0, 0.7]), |row| row % 1000));
    assert!(many.len() == 1 && many.get(0).customers.unwrap() > 150, "{many}");
}

#[test]
fn nor_is_one_regular_who_buys_an_item_alone() {
    // The two drinks go together alike in both groups, but a quarter of one group's trips are for gin.
    let is_regular = |row: usize| row.is_multiple_of(8);
    let data = baskets(
        40_000,
        6,
        |row, random| if is_regular(row) { vec!["gin"] } else { drinks(0.4, random) },
    );
    let data = with_groups(data, |row| row % 2);
    assert_eq!(found(&data), ["gin tonic 1 0"]);
    assert!(
        found(&with_customers(data, |row| if is_regular(row) { 0 } else { row % 4000 })).is_empty()
    );
}

#[test]
fn strata_explain_what_they_can() {
    // In the second group only, both drinks sell in one week of four, and there by chance.
    let week = |row: usize| row / 2 % 4;
    let data = baskets(20_000, 4, |row, random| {
        let rate = if row % 2 == 0 { 0.1 } else { 0.4 * f64::from(week(row) == 0) };
        any_of([("gin", rate), ("tonic", rate)], random)
    });
    let data = with_groups(data, |row| row % 2);
    assert_eq!(found(&data), ["gin tonic 1 0"]);
    assert!(found(&with_strata(data, week)).is_empty());
}

#[test]
fn baskets_without_a_group_or_alone_in_one_are_left_out() {
    let data = with_shares(8000, &[0.0, 0.7]);
    let label = |row: usize| match row {
        0 => Some("kiosk"),
        1..100 => None,
        _ => Some(["north", "south"][row % 2]),
    };
    let groups = Some(Factor::from_labels("store", (0..8000).map(label)));
    let data = data.with_facts(Facts { groups, ..Facts::default() });
    let groups = Groups::of(&data).unwrap();
    assert_eq!((Vec::from_iter(groups.lone()), groups.ungrouped()), (vec!["kiosk"], 99));
    assert_eq!(found(&data), ["gin tonic south north"]);
    let all = differing(&data);
    let later = data.holding(all.get(0).items).iter().filter(|&row| row >= 100).count() as u32;
    assert_eq!(all.get(0).groups().map(|it| it.1.count).sum::<u32>(), later);
}

#[test]
fn groups_that_cannot_be_compared_are_refused() {
    let data = baskets(2002, 5, |_, _| Vec::new());
    assert_eq!(Groups::of(&data).unwrap_err(), GroupsError::Unknown);
    let refusal = |group: fn(usize) -> usize| {
        Groups::of(&with_groups(data.clone(), group)).unwrap_err().to_string()
    };
    assert!(refusal(|_| 7).contains("has only the group \"7\""));
    assert!(refusal(|row| row.min(1)).contains("beside 1 group of one basket"));
    assert!(refusal(|row| row).contains("has one basket"));
    assert!(refusal(|row| row / 2).contains("has 1,001 groups"));
    assert!(found(&with_groups(data, |row| row % 1000)).is_empty());
}

#[test]
fn threads_change_nothing() {
    let data = with_customers(with_shares(9000, &[0.0, 0.7, 0.3]), |row| row % 700);
    let one = on_threads(1, || differing(&data));
    assert_eq!((one.len(), &one), (1, &on_threads(5, || differing(&data))));
}

#[test]
fn a_launch_within_a_quarter_is_no_difference_and_a_season_is_one() {
    // Four quarters of ten weeks. Two unrelated products come out in the last weeks of the second.
    let data = baskets(12_000, 1, |row, random| {
        let rate = match row {
            ..5400 => 0.0,
            5400..6000 => 0.4,
            _ => 0.1,
        };
        let launched = any_of([("kite", rate), ("yoyo", rate)], random);
        [launched, drinks(if row / 3000 == 2 { 0.5 } else { 0.0 }, random)].concat()
    });
    let pairs = |baskets: &Transactions| {
        let found = differing(baskets);
        let mut all = Vec::from_iter(found.iter().map(|it| it.labels().join(" ")));
        all.sort_unstable();
        all
    };
    let quarters = with_groups(data, |row| row / 3000);
    assert_eq!(pairs(&quarters), ["gin tonic", "kite yoyo"]);

    let group_strata = Some(factor(&quarters, |row| row / 300));
    let facts = Facts { group_strata, ..quarters.facts().clone() };
    assert_eq!(pairs(&quarters.with_facts(facts)), ["gin tonic"]);
}
