use cooccur_patterns::Control;
use cooccur_synth::{Sampling, Unrelated};
use cooccur_transactions::Transactions;

use crate::{assert_chance, count};

const ROWS: usize = 20_000;

fn generate(kind: Unrelated) -> Transactions {
    kind.generate(ROWS as u32, 1, &Control::new()).unwrap()
}

#[test]
fn each_sampling_scheme_gives_an_item_its_chance() {
    let total: f64 = (1..=40).map(|rank| 1.0 / f64::from(rank)).sum();
    for sampling in Sampling::ALL {
        let baskets =
            generate(Unrelated::Baskets { items: 40, zipf: 1.0, basket_size: 1.0, sampling });
        for rank in [1, 2, 7, 40] {
            let share = 1.0 / f64::from(rank) / total;
            let chance = if sampling == Sampling::Odds { share / (1.0 + share) } else { share };
            assert_chance(count(&baskets, &[&format!("item{rank}")]), ROWS, chance);
        }
    }
}

#[test]
fn a_basket_that_needs_nearly_every_item_still_draws_by_weight() {
    let sampling = Sampling::Distinct;
    let baskets = generate(Unrelated::Baskets { items: 3, zipf: 3.0, basket_size: 2.0, sampling });
    let total = 1.0 + 1.0 / 8.0 + 1.0 / 27.0;
    let (first, second) = (1.0 / total, 1.0 / 8.0 / total);
    let chance = first * second / (1.0 - first) + second * first / (1.0 - second);
    let sizes = baskets.size_counts();
    assert_chance(count(&baskets, &["item1", "item2"]) - sizes[3], sizes[2] as usize, chance);
}

#[test]
fn columns_are_independent() {
    let table = generate(Unrelated::Table { columns: 5, levels: 4 });
    assert_eq!(table.size_counts()[5] as usize, ROWS);
    for data in [table, generate(Unrelated::Matrix { columns: 12, density: 0.6 })] {
        let share = |item: u32| f64::from(data.item_counts()[item as usize]) / ROWS as f64;
        let column = |item: u32| data.dictionary().label(item).split('=').next();
        for a in 0..data.dictionary().len() as u32 {
            for b in 0..a {
                let chance = if column(a) == column(b) { 0.0 } else { share(a) * share(b) };
                assert_chance(data.count(&[a, b]), ROWS, chance);
            }
        }
    }
}

#[test]
fn bad_parameters_are_refused() {
    for kind in [
        Unrelated::Table { columns: 0, levels: 2 },
        Unrelated::Table { columns: 3, levels: 1 },
        Unrelated::Matrix { columns: 3, density: f64::NAN },
        Unrelated::Baskets { items: 5, zipf: 1.0, basket_size: 6.0, sampling: Sampling::Odds },
    ] {
        assert!(kind.generate(10, 1, &Control::new()).is_err(), "{kind:?}");
    }
}
