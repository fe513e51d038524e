//! Odd data, limits, threads, and what the evaluation can tell.

use cooccur_related::{
    CheckedRelatedSearch, Control, EmptyLists, Given, Ranker, RelatedSearch, Stopped, Transactions,
};
use cooccur_synth::{Recipe, shuffle};
use cooccur_transactions::{Factor, Facts};

fn search(top: usize) -> CheckedRelatedSearch {
    RelatedSearch::new().top(top).check().unwrap()
}

fn planted() -> Transactions {
    Recipe { baskets: 4000, ..Recipe::default() }.generate(3, &Control::new()).unwrap().baskets
}

#[test]
fn one_customers_habit_is_no_evidence() {
    let baskets = (0..60).map(|row| if row < 20 { ["gin", "jam"] } else { ["tea", "milk"] });
    let sales = Transactions::from_labels(baskets);
    let first = |sales| search(1).mine(sales, &Control::new()).unwrap().to_string();
    assert!(first(&sales).contains("gin: jam\n"));

    let customers = Factor::from_labels("who", (0..60).map(|row| Some(row.max(19).to_string())));
    let sales = sales.clone().with_facts(Facts { customers: Some(customers), ..Facts::default() });
    assert!(first(&sales).contains("gin: (milk)\n"));
}

#[test]
fn giant_baskets_have_no_vote_and_their_items_still_get_lists() {
    let giant = Vec::from_iter((0..100_000).map(|item| item.to_string()));
    let [pair, other] = [["7", "8"], ["1", "2"]].map(|it| Vec::from(it.map(String::from)));
    let sales = [&giant, &pair, &giant, &pair, &giant, &pair, &other, &other];
    let sales = Transactions::from_labels(sales);
    let found = search(2).mine(&sales, &Control::new()).unwrap();
    assert_eq!(found.all().len(), 200_000);
    let lists = ["9", "7"].map(|item| found.beside(item).next().unwrap());
    assert_eq!(
        lists.map(|(label, it)| (label, it.count, it.fallback)),
        [("7", 0, true), ("8", 3, false)]
    );
    assert_eq!(search(2).suggest(&sales, &sales, &Control::new()).unwrap().all().len(), 10);
}

#[test]
fn too_little_data_gives_nothing() {
    let control = &Control::new();
    for baskets in [&[][..], &[["tea"]], &[["tea"]; 50]] {
        let sales = Transactions::from_labels(baskets);
        assert!(search(5).mine(&sales, control).unwrap().all().is_empty());
        assert_eq!(search(5).evaluate(&sales, 1, control), Ok(None));
    }
}

#[test]
fn it_obeys_its_settings_and_its_control() {
    assert_eq!(RelatedSearch::new().top(0).check(), Err(EmptyLists));
    let (sales, few) = (planted(), Control::new().max_results(Some(1000)));
    let (longest, too_many) = (search(usize::MAX), Some(Stopped::TooMany { limit: 1000 }));
    assert_eq!(longest.mine(&sales, &few).err(), too_many);
    assert_eq!(longest.suggest(&sales, &sales, &few).err(), too_many);
    assert_eq!(longest.evaluate(&sales, 1, &few).err(), too_many);

    let cancelled = Control::new();
    cancelled.cancel();
    assert_eq!(search(5).mine(&sales, &cancelled), Err(Stopped::Cancelled));
}

#[test]
fn threads_change_nothing() {
    let (sales, control) = (planted(), &Control::new());
    let [one, three] = [1, 3].map(|threads| {
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| {
            let lists =
                (search(5).mine(&sales, control), search(5).suggest(&sales, &sales, control));
            (lists, search(5).evaluate(&sales, 1, control))
        })
    });
    assert!(one == three);
}

#[test]
fn the_evaluation_tells_patterns_from_noise() {
    let (sales, control) = (planted(), &Control::new());
    let noise = shuffle(&sales, 1, control).unwrap();
    let [real, noise] =
        [sales, noise].map(|it| search(5).evaluate(&it, 1, control).unwrap().unwrap());
    for given in Given::ALL {
        let plain = real.hit_rate(given, Ranker::BestSellers);
        assert!(real.hit_rate(given, Ranker::Related) > 2.0 * plain, "{real}");
        assert!(real.hit_rate(given, Ranker::Cosine) > 1.5 * plain, "{real}");
        // A list that had seen the held-out baskets would do well on noise too.
        let plain = noise.hit_rate(given, Ranker::BestSellers);
        assert!(noise.hit_rate(given, Ranker::Related) < plain + 0.02, "{noise}");
    }
}

#[test]
fn a_best_seller_does_not_draw_what_merely_fills_its_place() {
    // Bread is a fifth of what is beside coffee, but a quarter of all that is not coffee.
    let kinds = [(["coffee", "bread"], 20), (["coffee", "cake"], 80), (["tea", "bread"], 10)];
    let sales = Transactions::from_labels(kinds.iter().flat_map(|&(it, times)| vec![it; times]));
    let found = search(2).mine(&sales, &Control::new()).unwrap();
    let list = found.beside("coffee").map(|(label, it)| (label, it.fallback));
    assert_eq!(Vec::from_iter(list), [("cake", false), ("bread", true)]);
}
