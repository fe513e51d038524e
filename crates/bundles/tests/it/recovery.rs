use cooccur_bundles::{BundleSearch, Control, Stopped, Transactions};
use cooccur_synth::Recovery;

use crate::{add_most, generate, labelled, mine, noise, sets, sets_in};

fn recovery(recipe: &str) -> Recovery {
    let data = generate(recipe);
    Recovery::of(labelled(&data.patterns), mine(&data.baskets).iter().map(|it| it.labels()))
}

#[test]
fn kits_come_back_whole() {
    let recovery = recovery(r#"{"model": "kits", "baskets": 10000, "kits": 80}"#);
    assert!(recovery.exact.f1() >= 0.9, "{recovery}");
}

#[test]
fn agrawals_patterns_come_back_whole() {
    let recovery = recovery("{}");
    assert!(recovery.exact.f1() >= 0.75 && recovery.exact.precision >= 0.95, "{recovery}");
}

#[test]
fn a_bundle_may_have_very_many_items() {
    let (mut baskets, large) =
        (noise(3000), Vec::from_iter((0..60).map(|it| format!("p{it:03}"))).join(" "));
    (0..3000).step_by(40).for_each(|row| add_most(&large, row, &mut baskets));
    assert!(sets_in(&Transactions::from_labels(baskets)).contains(&large));
}

#[test]
fn bundles_with_a_shared_core_stay_apart_and_the_more_frequent_leads() {
    let mut baskets = noise(6000);
    (0..6000).step_by(60).for_each(|row| add_most("a b c d e", row, &mut baskets));
    (7..6000).step_by(20).for_each(|row| add_most("a b c x y", row, &mut baskets));
    let baskets = Transactions::from_labels(baskets);
    assert_eq!(sets_in(&baskets), sets(["a b c d e", "a b c x y"]));
    assert!(mine(&baskets).get(0).labels().contains(&"x"));
}

#[test]
fn members_that_come_less_often_stay_in_their_bundle_and_come_last() {
    let mut baskets = noise(6000);
    for (purchase, row) in (0..6000).step_by(20).enumerate() {
        let members = [("a", 1), ("b", 1), ("c", 2), ("d", 3)];
        baskets[row].extend(members.iter().filter(|it| purchase % it.1 == 0).map(|it| it.0.into()));
    }
    let bundles = mine(&Transactions::from_labels(baskets));
    assert_eq!(Vec::from_iter(bundles.iter().map(|it| it.labels())), [["a", "b", "c", "d"]]);
    assert_eq!(bundles.get(0).member_counts, [300, 300, 150, 100]);
}

#[test]
fn a_few_huge_baskets_make_no_bundle() {
    let mut baskets = noise(6000);
    (0..6000).step_by(50).for_each(|row| add_most("a b c", row, &mut baskets));
    let plain = Transactions::from_labels(&baskets);
    let favourites =
        Vec::from_iter((150..290).map(|item| plain.dictionary().label(item))).join(" ");
    (3..6000).step_by(200).for_each(|row| add_most(&favourites, row, &mut baskets));
    assert_eq!(sets_in(&Transactions::from_labels(baskets)), sets(["a b c"]));
}

#[test]
fn threads_change_nothing() {
    let baskets =
        generate(r#"{"baskets": 8000, "patterns": 400, "pattern_length": 4, "zipf": 0.8}"#).baskets;
    let on = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| mine(&baskets))
    };
    let on_one = on(1);
    assert!(on_one.len() > 100);
    assert!(on(2) == on_one && on(7) == on_one);
}

#[test]
fn a_search_obeys_its_control_and_its_settings_are_checked() {
    let (baskets, search) =
        (generate(r#"{"baskets": 3000}"#).baskets, BundleSearch::new().check().unwrap());
    let limited = Control::new().max_results(Some(3));
    assert_eq!(search.mine(&baskets, &limited), Err(Stopped::TooMany { limit: 3 }));
    limited.cancel();
    assert_eq!(search.mine(&baskets, &limited), Err(Stopped::Cancelled));
    let refusal = BundleSearch::new().min_customers(0).check().unwrap_err();
    assert_eq!(refusal.to_string(), "min_customers must be at least 1");
}

#[test]
fn degenerate_baskets_have_no_bundles() {
    let cases: [&[&[&str]]; 4] = [&[], &[&[]], &[&["a"], &["b"]], &[&["a", "b"] as &[_]; 50]];
    for rows in cases {
        assert!(mine(&Transactions::from_labels(rows.iter().copied())).is_empty());
    }
}

#[test]
fn a_kit_of_a_hundred_common_items_is_reported() {
    let mut baskets = noise(20_000);
    let plain = Transactions::from_labels(&baskets);
    let kit = Vec::from_iter((250..350).map(|item| plain.dictionary().label(item))).join(" ");
    (0..20_000).step_by(300).for_each(|row| add_most(&kit, row, &mut baskets));
    let bundles = mine(&Transactions::from_labels(baskets));
    assert!(bundles.len() == 1 && bundles.get(0).items.len() >= 95, "{bundles}");
}

#[test]
fn a_large_kit_with_few_purchases_comes_in_one_piece() {
    let (mut baskets, kit) =
        (noise(6000), Vec::from_iter((0..40).map(|it| format!("p{it:02}"))).join(" "));
    (0..6000).step_by(50).for_each(|row| add_most("a b c", row, &mut baskets));
    (1..6000).step_by(700).for_each(|row| add_most(&kit, row, &mut baskets));
    assert_eq!(sets_in(&Transactions::from_labels(baskets)), sets(["a b c", &kit]));
}

#[test]
fn a_strong_pair_of_large_baskets_alone_is_a_bundle() {
    let recipe = r#"{"baskets": 20000, "items": 30, "noise": 1, "basket_size": 3}"#;
    let mut baskets = labelled(&generate(recipe).baskets);
    let coffee = baskets[0][0].clone();
    for (row, basket) in baskets.iter_mut().enumerate() {
        let percent = match (basket.contains(&coffee), basket.len()) {
            (true, ..3) => 0,
            (true, len) => 6 * len,
            (false, len) => 3 * len,
        };
        basket.extend((row * 37 % 100 < percent).then(|| "toast".to_owned()));
    }
    assert_eq!(mine(&Transactions::from_labels(baskets)).get(0).labels(), [&coffee, "toast"]);
}
