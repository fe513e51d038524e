//! A small chain of stores, with substitutes, and pairs that belong to one store or one season.

use std::fmt::Write;

use anyhow::Result;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::catalogue::PRODUCTS;

const ORDERS: usize = 2400;
const CUSTOMERS: usize = 120;
const STORES: [&str; 3] = ["centre", "harbour", "hill"];
/// Each customer buys either of the two, and seldom both on one trip.
const SUBSTITUTES: [[&str; 2]; 2] = [["butter", "margarine"], ["cola", "diet cola"]];
/// Each customer sticks to one of the two, which makes them no substitutes.
const TASTES: [&str; 2] = ["cat food", "dog food"];

/// The order lines of one year. No label needs quoting.
pub(super) fn order_lines(seed: u64) -> Result<String> {
    let random = &mut Xoshiro256PlusPlus::seed_from_u64(seed);
    let is_plain = |product: &&str| !SUBSTITUTES.as_flattened().contains(product);
    let plain = Vec::from_iter(PRODUCTS.split(", ").filter(is_plain).take(20));
    let mut text = String::from("order_id,customer_id,store,date,product\n");
    for order in 0..ORDERS {
        let (customer, store) =
            (random.random_range(0..CUSTOMERS), *STORES.choose(random).unwrap());
        let (month, day) = (1 + 12 * order / ORDERS, 1 + 12 * 28 * order / ORDERS % 28);
        let is_summer = (7..=9).contains(&month);
        let size = random.random_range(1..=5);
        let mut basket = Vec::from_iter(plain.sample(random, size).copied());
        basket.extend(random.random_bool(0.25).then_some(TASTES[customer % 2]));
        for both in &SUBSTITUTES {
            let taken = if random.random_bool(0.02) { 2 } else { random.random_bool(0.35).into() };
            basket.extend(both.sample(random, taken));
        }
        // Each with the share of the orders that have either item, and of those that have both.
        for (pair, share, together) in [
            (["salmon", "lemons"], 0.1, if store == "harbour" { 0.7 } else { 0.0 }),
            (["strawberries", "cream"], 0.1, if is_summer { 0.8 } else { 0.0 }),
            (["burgers", "charcoal"], if is_summer { 0.2 } else { 0.04 }, 0.6),
        ] {
            let as_pair = random.random_bool(share * together);
            let is_bought = |_: &&str| as_pair || random.random_bool(share * (1.0 - together));
            basket.extend(pair.into_iter().filter(is_bought));
        }
        for product in basket {
            let (order, customer) = (1001 + order, 1 + customer);
            writeln!(text, "{order},c{customer},{store},2025-{month:02}-{day:02},{product}")?;
        }
    }
    Ok(text)
}
