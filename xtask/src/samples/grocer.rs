//! A year of a grocer's sales with households, stores and prices, and its product table.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::fs;

use anyhow::{Context, Result};
use rand::rngs::Xoshiro256PlusPlus as Random;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use serde::Deserialize;

const DAYS: [usize; 12] = [31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];
/// The share of a household's baskets that it buys in its usual store.
const LOYALTY: f64 = 0.85;

/// `bench-data/grocer.toml`, which explains the fields.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Recipe {
    households: usize,
    baskets: usize,
    year: u32,
    stores: Vec<String>,
    basket_size: f64,
    remembered: f64,
    products: BTreeMap<String, Vec<(String, f64, f64)>>,
    departments: BTreeMap<String, Vec<String>>,
    planted: Planted,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Planted {
    substitutes: Vec<[String; 2]>,
    errands: Vec<Errand>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Errand {
    share: f64,
    products: Vec<String>,
    store: Option<String>,
    months: Option<Vec<usize>>,
}

struct Product<'a> {
    id: usize,
    name: &'a str,
    category: &'a str,
    price: f64,
    weight: f64,
}

/// The sales and the product table, perhaps with another number of `baskets`.
pub(crate) fn texts(seed: u64, baskets: Option<usize>) -> Result<[String; 2]> {
    let mut recipe: Recipe = toml::from_str(&fs::read_to_string(super::path_of("grocer.toml"))?)?;
    if let Some(baskets) = baskets {
        (recipe.households, recipe.baskets) =
            (recipe.households * baskets / recipe.baskets, baskets);
    }
    let mut products = Vec::new();
    for (at, (category, members)) in (1..).zip(&recipe.products) {
        for (id, &(ref name, price, weight)) in (100 * at + 1001..).zip(members) {
            products.push(Product { id, name, category, price, weight });
        }
    }
    Ok([recipe.sales(&products, &mut Random::seed_from_u64(seed))?, recipe.table(&products)?])
}

impl Recipe {
    fn table(&self, products: &[Product<'_>]) -> Result<String> {
        let mut text = String::from("product_id,name,category,department\n");
        for Product { id, name, category, .. } in products {
            let department =
                self.departments.iter().find(|it| it.1.iter().any(|it| it == category));
            let (department, _) = department.context("a category has no department")?;
            let quote = if name.contains(',') { "\"" } else { "" };
            writeln!(text, "{id},{quote}{name}{quote},{category},{department}")?;
        }
        Ok(text)
    }

    fn sales(&self, products: &[Product<'_>], random: &mut Random) -> Result<String> {
        let mut text =
            String::from("basket_id,household_id,store,date,product_id,quantity,price\n");
        let year =
            (1..).zip(DAYS).flat_map(|(month, days)| (1..=days).map(move |day| (month, day)));
        let year = Vec::from_iter(year);
        // A household likes each product from a third to five thirds as much as others do.
        let mut liking = |it: &Product<'_>| it.weight * f64::from(random.random_range(1..=5_u8));
        let tastes = Vec::from_iter(
            (0..self.households).map(|_| Vec::from_iter(products.iter().map(&mut liking))),
        );
        for basket in 0..self.baskets {
            let (month, day) = year[basket * year.len() / self.baskets];
            let household = random.random_range(0..self.households);
            let store = &self.stores
                [(household + usize::from(!random.random_bool(LOYALTY))) % self.stores.len()];
            let mut names = self.at_random(products, &tastes[household], random);
            self.add_errands(&mut names, store, month, random);
            names.sort_unstable();
            names.dedup();
            names.shuffle(random);
            for name in names {
                let product =
                    products.iter().find(|it| it.name == name).context("no such product")?;
                let quantity = [1, 1, 1, 1, 1, 2, 2, 3].choose(random).expect("not empty");
                let (basket, household) = (basket + 1, household + 1);
                write!(
                    text,
                    "{basket},H{household:03},{store},{}-{month:02}-{day:02},",
                    self.year
                )?;
                writeln!(text, "{},{quantity},{:.2}", product.id, product.price)?;
            }
        }
        Ok(text)
    }

    /// Products by a household's `taste`, of which no two are substitutes.
    fn at_random<'a>(
        &self,
        products: &[Product<'a>],
        taste: &[f64],
        random: &mut Random,
    ) -> Vec<&'a str> {
        let (mut names, total) = (Vec::new(), taste.iter().sum::<f64>());
        while names.is_empty() || !random.random_bool(1.0 / self.basket_size) {
            let mut left = random.random_range(0.0..total);
            let drawn = taste.iter().position(|weight| {
                left -= weight;
                left < 0.0
            });
            let name = products[drawn.unwrap_or(0)].name;
            let mut pairs =
                self.planted.substitutes.iter().filter(|it| it.iter().any(|it| it == name));
            if !pairs.any(|pair| pair.iter().any(|it| names.contains(&it.as_str()))) {
                names.push(name);
            }
        }
        names
    }

    fn add_errands<'a>(
        &'a self,
        names: &mut Vec<&'a str>,
        store: &str,
        month: usize,
        random: &mut Random,
    ) {
        for Errand { share, products, store: only_in, months } in &self.planted.errands {
            let is_together = only_in.as_ref().is_none_or(|it| it == store)
                && months.as_ref().is_none_or(|it| it.contains(&month));
            let is_run = random.random_bool(*share);
            for product in products {
                let is_wanted = if is_together { is_run } else { random.random_bool(*share) };
                names.extend(
                    (is_wanted && random.random_bool(self.remembered)).then_some(product.as_str()),
                );
            }
        }
    }
}
