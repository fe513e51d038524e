//! The sample shop: popular products bought at random, and a few errands that belong together.

mod catalogue;
mod chain;
pub(crate) mod grocer;
mod island;
mod members;
mod trees;

use std::fmt::Write;
use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};
use cooccur_patterns::Control;
use cooccur_synth::{Sampling, Unrelated};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

use catalogue::{ERRANDS, PRODUCTS};

const SEED: u64 = 1;
const ORDERS: u32 = 2500;
/// The chance that an errand includes each of its products.
const REMEMBERED: f64 = 0.8;
/// What the till records for a product that it could not scan.
const PLACEHOLDER: &str = "UNKNOWN";

type Basket = Vec<&'static str>;

pub(crate) fn run() -> Result<()> {
    for (name, text) in files()? {
        let path = path_of(name);
        fs::write(&path, text).with_context(|| format!("cannot write {}", path.display()))?;
        println!("Wrote {}", path.display());
    }
    Ok(())
}

pub(crate) fn path_of(name: &str) -> PathBuf {
    crate::root().join("bench-data").join(name)
}

/// Each file's name and text.
fn files() -> Result<[(&'static str, String); 9]> {
    let random = &mut Xoshiro256PlusPlus::seed_from_u64(SEED);
    let baskets = baskets(random)?;
    let shop = baskets.iter().map(|basket| basket.join(",") + "\n").collect();
    let [wildlife, climate] = island::texts();
    let [sales, products] = grocer::texts(SEED, None)?;
    Ok([
        ("sales.csv", sales),
        ("products.csv", products),
        ("shop.csv", shop),
        ("orders.csv", order_lines(&baskets, random)?),
        ("chain.csv", chain::order_lines(SEED)?),
        ("members.csv", members::text()),
        ("island-wildlife.csv", wildlife),
        ("island-climate.csv", climate),
        ("trees.csv", trees::table(SEED)?),
    ])
}

fn baskets(random: &mut Xoshiro256PlusPlus) -> Result<Vec<Basket>> {
    let products: Vec<&str> = PRODUCTS.split(", ").collect();
    let (items, sampling) = (products.len() as u32, Sampling::Repeated);
    let chance = Unrelated::Baskets { items, zipf: 1.05, basket_size: 4.6, sampling };
    let chance = chance.generate(ORDERS, SEED, &Control::new())?;
    let names = (chance.dictionary().labels().iter())
        .map(|label| Ok(products[label.trim_start_matches("item").parse::<usize>()? - 1]))
        .collect::<Result<Vec<&str>>>()?;

    let basket = |row: &[u32]| {
        let mut basket: Basket = row.iter().map(|&item| names[item as usize]).collect();
        for (share, errand) in ERRANDS {
            if random.random_bool(share) {
                basket.extend(errand.iter().filter(|_| random.random_bool(REMEMBERED)));
            }
        }
        basket.sort_unstable();
        basket.dedup();
        basket.shuffle(random);
        basket
    };
    Ok(chance.rows().iter().map(basket).collect())
}

/// The same baskets as a till exports them, over one month.
fn order_lines(baskets: &[Basket], random: &mut Xoshiro256PlusPlus) -> Result<String> {
    let mut text = String::from("order_id,date,product,quantity\n");
    let mut ids = 10_001..;
    for (row, basket) in baskets.iter().enumerate() {
        let day = 1 + 31 * row / baskets.len();
        let mut order = |lines: &[(&str, i32)]| {
            let id = ids.next().expect("endless ids");
            lines.iter().try_for_each(|(product, quantity)| {
                writeln!(text, "{id},2025-03-{day:02},{product},{quantity}")
            })
        };
        let mut quantity = || *[1, 1, 1, 1, 1, 1, 2, 2, 3, 4].choose(random).expect("not empty");
        let mut lines: Vec<_> = basket.iter().map(|&product| (product, quantity())).collect();
        if random.random_bool(0.04) {
            lines.push((PLACEHOLDER, 1));
        }
        order(&lines)?;
        // A return is an order of its own.
        if random.random_bool(0.012) {
            order(&[(basket[0], -1)])?;
        }
    }
    Ok(text)
}

#[cfg(test)]
mod tests {
    use cooccur_eclat::Support;
    use cooccur_input::{self as read, ReadOptions, Source};
    use cooccur_nbminer::NbSearch;
    use cooccur_transactions::Transactions;

    use super::*;
    use crate::methods;

    fn shop() -> Transactions {
        crate::data::read(&path_of("shop.csv")).unwrap()
    }

    #[test]
    fn the_order_lines_read_as_the_same_baskets() {
        let source = Source::new(path_of("orders.csv"));
        let mut options = ReadOptions::default();
        options.exclude = vec![PLACEHOLDER.into()];
        let orders = read::baskets(&source, &options, &Control::new()).unwrap().transactions;
        let shop = shop();
        assert!(orders.dictionary() == shop.dictionary());
        assert!(orders.rows().iter().filter(|row| !row.is_empty()).eq(shop.rows().iter()));
    }

    #[test]
    fn mining_finds_the_errands_and_support_does_not() {
        let errands = Transactions::from_labels(ERRANDS.map(|(_, products)| products));
        let truth = cooccur_synth::Truth::new(&errands, methods::MAX_LEN);
        let shop = shop();
        let found = methods::mine(NbSearch::new(), &shop).unwrap();
        let score = truth.score(&found);
        assert!(score.recall > 0.9 && score.false_results == 0, "{score:?}");

        let frequent = methods::eclat(Support::Top(found.len()), methods::MAX_LEN, &shop).unwrap();
        assert!(truth.score(&frequent).precision() < 0.1);
    }

    #[test]
    fn the_committed_files_are_up_to_date() {
        for (name, text) in files().unwrap() {
            let committed = fs::read_to_string(path_of(name)).unwrap();
            assert!(committed.lines().eq(text.lines()), "run `cargo xtask samples` for {name}");
        }
    }
}
