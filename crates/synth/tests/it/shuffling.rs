use std::collections::{BTreeSet, HashMap};

use cooccur_patterns::{Control, Stopped};
use cooccur_synth::{Margins, Recipe, Shoppers, Sizes, shuffle};
use cooccur_transactions::{Factor, Facts, Rows, Transactions};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::{assert_chance, assert_near, count, on_threads};

fn twin(baskets: &Transactions, seed: u64) -> Transactions {
    shuffle(baskets, seed, &Control::new()).unwrap()
}

fn numbers(rows: impl IntoIterator<Item: IntoIterator<Item = u32>>) -> Transactions {
    Transactions::from_labels(rows.into_iter().map(|row| row.into_iter().map(|n| n.to_string())))
}

/// The plain method: 30 attempts per incidence, each between two uniformly drawn ones.
fn swap_uniformly(baskets: &Transactions, seed: u64) -> Rows {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut rows: Vec<Vec<u32>> = baskets.rows().iter().map(<[u32]>::to_vec).collect();
    let places: Vec<(usize, usize)> =
        (0..rows.len()).flat_map(|row| (0..rows[row].len()).map(move |at| (row, at))).collect();
    for _ in 0..30 * places.len() {
        let [(a, i), (b, j)] = [(); 2].map(|()| places[random.random_range(0..places.len())]);
        if !rows[a].contains(&rows[b][j]) && !rows[b].contains(&rows[a][i]) {
            (rows[a][i], rows[b][j]) = (rows[b][j], rows[a][i]);
        }
    }
    rows.into_iter().collect()
}

#[test]
fn counts_and_sizes_stay_on_any_number_of_threads() {
    let recipe =
        Recipe { sizes: Sizes::Lognormal, size_sigma: 1.5, noise: 0.5, ..Recipe::default() };
    let baskets = recipe.generate(1, &Control::new()).unwrap().baskets;
    assert!(baskets.size_counts().len() > 500);
    let shuffled = on_threads(1, || twin(&baskets, 1));
    assert_eq!(shuffled.dictionary(), baskets.dictionary());
    assert_eq!(shuffled.item_counts(), baskets.item_counts());
    assert_eq!(shuffled.rows().bounds(), baskets.rows().bounds());
    assert_eq!(on_threads(8, || twin(&baskets, 1)), shuffled);
    assert_ne!(twin(&baskets, 2), shuffled);
}

#[test]
fn every_possible_twin_is_equally_likely() {
    let baskets = numbers([vec![0, 1, 2], vec![0, 1], vec![], vec![0], vec![3]]);
    let sets_of_size = |size| (0..16_u32).filter(move |set| set.count_ones() == size);
    let mut possible = 0;
    for a in sets_of_size(3) {
        for b in sets_of_size(2) {
            for (c, d) in (0..16).map(|both| (1 << (both / 4), 1 << (both % 4))) {
                let count = |item: u32| [a, b, c, d].iter().map(|set| set >> item & 1).sum::<u32>();
                possible += usize::from([0, 1, 2, 3].map(count) == [3, 2, 1, 1]);
            }
        }
    }
    let trials = 150 * possible;
    let mut seen: HashMap<Vec<u32>, u32> = HashMap::new();
    on_threads(1, || {
        for seed in 0..trials as u64 {
            *seen.entry(twin(&baskets, seed).rows().values().to_vec()).or_default() += 1;
        }
    });
    assert_eq!(seen.len(), possible);
    seen.values().for_each(|&times| assert_chance(times, trials, 1.0 / possible as f64));
}

#[test]
fn neither_pairs_nor_the_order_of_the_baskets_survive() {
    // Several blocks' worth of baskets, sorted by the only pair that they hold.
    let shuffled = twin(&numbers((0..100_000).map(|row| [row / 1000, 100 + row / 1000])), 1);
    let intact = |first: u32| count(&shuffled, &[&first.to_string(), &(100 + first).to_string()]);
    assert_chance((0..100).map(intact).sum::<u32>(), 100_000, 1.0 / 199.0);

    let first = shuffled.dictionary().item("0").unwrap();
    assert_chance(shuffled.holding(&[first]).rank(49_999) as u32, 1000, 0.5);
}

#[test]
fn huge_baskets_mix_as_well_as_by_the_plain_method() {
    // Ten equal baskets hold all the popular items, and half of the rare ones.
    let small =
        (0..6000).map(|row| vec![row % 150, if row % 20 == 0 { 150 + row / 20 } else { 0 }]);
    let baskets = numbers((0..10).map(|_| (0..300).collect()).chain(small));
    let kept = |rows: &Rows| {
        let huge = rows.iter().take(10).flatten();
        huge.filter(|item| baskets.rows()[0].contains(item)).count() as f64
    };
    let mean = |rows: &dyn Fn(u64) -> Rows| (0..5).map(|seed| kept(&rows(seed)) / 5.0).sum();
    let plain = mean(&|seed| swap_uniformly(&baskets, seed));
    assert!(plain < 2900.0);
    assert_near(mean(&|seed| twin(&baskets, seed).rows().clone()), plain, 10.0);
}

#[test]
fn data_with_no_other_twin_comes_back_as_it_is() {
    for rows in
        [vec![], vec![vec![]], vec![vec![1]], vec![vec![1, 2, 3]; 4], vec![vec![1], vec![1, 2]]]
    {
        let baskets = numbers(rows);
        assert_eq!(twin(&baskets, 1), baskets);
    }
}

#[test]
fn shuffling_can_be_cancelled() {
    let control = Control::new();
    control.cancel();
    assert_eq!(shuffle(&numbers([[1], [2]]), 1, &control), Err(Stopped::Cancelled));
}

/// The sorted values of `key` over all incidences.
fn margin<K: Ord>(baskets: &Transactions, key: impl Fn(usize, u32) -> K) -> Vec<K> {
    let incidences = baskets.rows().iter().enumerate();
    let mut keys: Vec<K> = incidences
        .flat_map(|(at, row)| Vec::from_iter(row.iter().map(|&it| key(at, it))))
        .collect();
    keys.sort_unstable();
    keys
}

#[test]
fn strata_columns_and_loyalty_stay() {
    for customers in [0, 60] {
        let shoppers = Shoppers { customers, stores: 3, columns: 2, ..Shoppers::default() };
        let baskets = shoppers.generate(3000, 1, &Control::new()).unwrap();
        let (shuffled, margins) = (on_threads(1, || twin(&baskets, 1)), Margins::of(&baskets));
        assert_eq!(on_threads(8, || twin(&baskets, 1)), shuffled);
        assert_eq!(shuffled.facts(), baskets.facts());

        let by_store = |baskets| margin(baskets, |row, item| (margins.stratum(row), item));
        let by_pool = |baskets| margin(baskets, |row, item| (row, margins.pool(item)));
        assert_eq!(by_store(&shuffled), by_store(&baskets));
        assert_eq!(by_pool(&shuffled), by_pool(&baskets));
        let kept = margin(&shuffled, |row, item| baskets.place_of(row, item).is_some());
        assert!(kept.iter().filter(|&&is_kept| is_kept).count() < kept.len() / 3);

        let Some(who) = margins.returning_customers() else { continue };
        let habits = |baskets| {
            let purchases = margin(baskets, |row, item| (item, margins.stratum(row), who[row]));
            let habits = purchases.chunk_by(|a, b| a == b).map(|run| (run[0].0, run.len()));
            let mut habits: Vec<_> = habits.collect();
            habits.sort_unstable();
            habits
        };
        assert_eq!(habits(&shuffled), habits(&baskets));
        let by_customer = |baskets| margin(baskets, |row, item| (who[row], item));
        assert_ne!(by_customer(&shuffled), by_customer(&baskets));
    }
}

#[test]
fn categories_follow_their_items_and_a_flag_moves() {
    let kind = |item: &str| item.parse::<u32>().ok().map(|number| (number % 3).to_string());
    let baskets = Transactions::from_labels((0..600).map(|row| {
        let items = [row % 10, 10 + row % 7].map(|item| item.to_string());
        let kinds = items.each_ref().map(|item| format!("kind={}", kind(item).unwrap()));
        items.into_iter().chain(kinds).chain((row < 100).then(|| "new=yes".into()))
    }));
    let labels = || baskets.dictionary().labels().iter();
    let columns =
        Some(Factor::from_labels("column", labels().map(|it| Some(it.split_once('=')?.0))));
    let levels = vec![Factor::from_labels("kind", labels().map(kind))];
    let shuffled =
        twin(&baskets.clone().with_facts(Facts { columns, levels, ..Facts::default() }), 1);

    for row in shuffled.rows().iter() {
        let labels = || row.iter().map(|&item| shuffled.dictionary().label(item));
        let shown: BTreeSet<String> =
            labels().filter_map(|it| Some(it.strip_prefix("kind=")?.into())).collect();
        assert_eq!(shown, labels().filter_map(kind).collect());
    }
    let new = shuffled.dictionary().item("new=yes").unwrap();
    assert_eq!(shuffled.facts().columns.as_ref().unwrap().get(new as usize), Some("new"));
    assert_chance(shuffled.holding(&[new]).rank(299) as u32, 100, 0.5);
}
