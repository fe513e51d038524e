//! Pairs that keep apart, and pairs that differ between groups.

use std::collections::BTreeSet;

use anyhow::{Context, Result};
use cooccur_input::{self as read, ReadOptions, Source};
use cooccur_pairs::{Avoiding, Differences, Groups, PairSearch};
use cooccur_patterns::Control;
use cooccur_report::text::grouped;
use cooccur_synth::{Recipe, Sampling, Shoppers, Unrelated, shuffle};
use cooccur_transactions::{Dictionary, Factor, Facts, Item, Rows, Transactions};
use rand::rngs::Xoshiro256PlusPlus as Random;
use rand::{RngExt, SeedableRng};

use super::silence::Runs;
use super::{Options, Promises};
use crate::{data, print};

/// The numbers of groups in random splits, which take turns.
const GROUPS: [usize; 4] = [2, 4, 12, 50];
/// The planted pairs of one run, and the share of them that must be found.
const PLANTED: usize = 20;
const LEAST_FOUND: f64 = 0.9;
const LEAST_SUBSTITUTES_OF_HOUSEHOLDS: usize = 70;

fn avoiding(baskets: &Transactions) -> Result<Avoiding> {
    Ok(PairSearch::new().check()?.avoiding(baskets, &Control::new())?)
}

fn differing(baskets: &Transactions) -> Result<Differences> {
    Ok(PairSearch::new().check()?.differing(&Groups::of(baskets)?, &Control::new())?)
}

fn loyal(customers: u32, items: u32, rows: u32, seed: u64) -> Result<Transactions> {
    Ok(Shoppers { customers, items, ..Shoppers::default() }.generate(
        rows,
        seed,
        &Control::new(),
    )?)
}

/// Baskets with many real associations.
fn of_recipe(name: &str, baskets: u32, seed: u64) -> Result<Transactions> {
    Ok(Recipe { baskets, ..data::recipe(name)? }.generate(seed, &Control::new())?.baskets)
}

/// The same baskets with their customers and groups, each after an `edit`. The items of planted
/// pair `n` follow all others, as `2 n` and `2 n + 1` from there.
fn edited(baskets: &Transactions, mut edit: impl FnMut(usize, &mut Vec<Item>)) -> Transactions {
    let mut dictionary: Dictionary = baskets.dictionary().labels().iter().collect();
    (0..2 * PLANTED)
        .for_each(|at| _ = dictionary.intern(&format!("planted {}/{}", at / 2, at % 2)));
    let basket = |(row, items): (usize, &[Item])| {
        let mut items = items.to_vec();
        edit(row, &mut items);
        items
    };
    let rows: Rows = baskets.rows().iter().enumerate().map(basket).collect();
    let Facts { customers, groups, .. } = baskets.facts().clone();
    Transactions::from_rows(&dictionary, rows).with_facts(Facts {
        customers,
        groups,
        ..Facts::default()
    })
}

/// Puts each basket, or else each customer, into one of so many groups, of unequal sizes.
fn split(mut baskets: Transactions, groups: usize, by_customer: bool, seed: u64) -> Transactions {
    let (random, facts) = (&mut Random::seed_from_u64(seed), baskets.take_facts());
    let mut draw = || (random.random::<f64>().powf(1.5) * groups as f64) as usize;
    let drawn = Vec::from_iter((0..baskets.len()).map(|_| draw()));
    let customers = facts.customers.as_ref().filter(|_| by_customer);
    let unit = |row: usize| customers.map_or(row, |it| it.codes()[row] as usize);
    let labels = (0..baskets.len()).map(|row| Some(drawn[unit(row)].to_string()));
    let groups = Some(Factor::from_labels("group", labels));
    baskets.with_facts(Facts { groups, ..facts })
}

fn shuffled_within_customers(baskets: &Transactions, seed: u64) -> Result<Transactions> {
    let mut facts = baskets.facts().clone();
    facts.strata.extend(facts.customers.clone());
    Ok(shuffle(&baskets.clone().with_facts(facts), seed, &Control::new())?)
}

/// Tests the promise that the planted pairs are found, and next to nothing else.
fn recovery<'a>(
    name: &str,
    found: impl ExactSizeIterator<Item = Vec<&'a str>>,
    promises: &mut Promises,
) -> Vec<String> {
    let is_planted = |pair: &Vec<&str>| {
        pair[0].starts_with("planted") && pair[0].split('/').next() == pair[1].split('/').next()
    };
    let (all, planted) = (found.len(), found.filter(is_planted).count());
    let is_kept = planted as f64 >= LEAST_FOUND * PLANTED as f64 && all <= planted + 1;
    let outcome = promises.test(is_kept, format!("{name}: the planted pairs are found"));
    vec![name.into(), grouped(planted), grouped(all - planted), outcome]
}

fn print_recovery(rows: Vec<Vec<String>>) {
    println!("\nOf {PLANTED} planted pairs, nine in ten are found, and at most one other.");
    print::table(&["Planted", "Found", "Others", ""], rows);
}

pub(super) fn substitutes(options: &Options, promises: &mut Promises) -> Result<()> {
    let (seeds, rows, control) =
        (1..=options.size(2, 20), options.size(8000, 30_000), &Control::new());
    let mut runs = Runs::default();
    let mut add = |name: &str, data: &dyn Fn(u64) -> Result<Transactions>| {
        runs.count(name.into(), seeds.clone().map(|seed| Ok(avoiding(&data(seed)?)?.len())))
    };
    let sample = read_with(&crate::samples::path_of("chain.csv"), ReadOptions::default())?;
    add("The sample chain, shuffled within customers", &|seed| {
        shuffled_within_customers(&sample, seed)
    })?;
    add("40 loyal customers", &|seed| loyal(40, 60, rows, seed))?;
    add("1,000 loyal customers", &|seed| loyal(1000, 500, rows, seed))?;
    add("Stores with their own ranges", &|seed| {
        Ok(Shoppers { stores: 8, ..Shoppers::default() }.generate(rows, seed, control)?)
    })?;
    add("Kits that have nothing to do with each other", &|seed| of_recipe("kits", rows, seed))?;
    add("Zipf baskets", &|seed| {
        let sampling = Sampling::ALL[seed as usize % Sampling::ALL.len()];
        let kind = Unrelated::Baskets { items: 1000, zipf: 1.0, basket_size: 8.0, sampling };
        Ok(kind.generate(rows, seed, control)?)
    })?;
    add("Dense matrices", &|seed| {
        let (columns, density) = ([5, 10, 40][seed as usize % 3], [0.2, 0.6][seed as usize % 2]);
        Ok(Unrelated::Matrix { columns, density }.generate(rows, seed, control)?)
    })?;
    add("Tables", &|seed| {
        Ok(Unrelated::Table { columns: 8, levels: 5 }.generate(rows, seed, control)?)
    })?;
    runs.judge("Substitutes in noise", promises);

    let mut table = Vec::new();
    for (name, both) in [("Never together", 0.0), ("A fifth as often as by chance", 0.002)] {
        let (base, random) = (loyal(300, 500, 20_000, 1)?, &mut Random::seed_from_u64(1));
        let first = base.dictionary().len() as Item;
        let planted = edited(&base, |_, basket| {
            for item in (first..).step_by(2).take(PLANTED) {
                match random.random::<f64>() {
                    draw if draw < both => basket.extend([item, item + 1]),
                    draw if draw < 0.2 => basket.push(item + random.random_range(0..2)),
                    _ => {}
                }
            }
        });
        table.push(recovery(name, avoiding(&planted)?.labelled().map(|it| it.lhs), promises));
    }
    print_recovery(table);
    Ok(())
}

pub(super) fn silent_groups(options: &Options, promises: &mut Promises) -> Result<()> {
    let (seeds, rows) = (1..=options.size(2, 32), options.size(8000, 30_000));
    let groups = |seed: u64| GROUPS[seed as usize % GROUPS.len()];
    let related =
        |seed: u64| of_recipe(["manual", "kits", "skewed"][seed as usize % 3], rows, seed);
    let add = |runs: &mut Runs, name: &str, data: &dyn Fn(u64) -> Result<Transactions>| {
        runs.count(name.into(), seeds.clone().map(|seed| Ok(differing(&data(seed)?)?.len())))
    };

    let mut runs = Runs::default();
    add(&mut runs, "Planted patterns, by basket", &|seed| {
        Ok(split(related(seed)?, groups(seed), false, seed))
    })?;
    for (customers, items) in [(60, 100), (1000, 1000)] {
        for (unit, by_customer) in [("basket", false), ("customer", true)] {
            add(&mut runs, &format!("{customers} loyal customers, by {unit}"), &|seed| {
                Ok(split(loyal(customers, items, rows, seed)?, groups(seed), by_customer, seed))
            })?;
        }
    }
    add(&mut runs, "Customers who repeat planted patterns, by customer", &|seed| {
        Ok(split(with_habits(&related(seed)?, seed), groups(seed), true, seed))
    })?;
    runs.judge("Random splits", promises);

    // Each change is given a basket, a number from 0 to 1 that its group has for each item, and
    // another basket.
    type Change = fn(&mut Vec<Item>, &dyn Fn(Item) -> f64, &[Item], &mut Random);
    let changes: [(&str, Change); 4] = [
        ("Each item is out of stock at its own rate", |basket, level, _, random| {
            basket.retain(|&item| random.random_bool(0.2 + 0.8 * level(item)));
        }),
        ("Each item has further sales at its own rate", |basket, level, _, random| {
            let others = (0..40).map(|_| (random.random_range(0..300), random.random::<f64>()));
            basket.extend(others.filter(|&(item, draw)| draw < 0.3 * level(item)).map(|it| it.0));
        }),
        ("Baskets are smaller", |basket, level, _, random| {
            basket.retain(|_| random.random_bool(0.3 + 0.7 * level(0)));
        }),
        ("Two trips become one", |basket, level, other, random| {
            basket.extend(other.iter().filter(|_| level(0) > 0.5));
            basket.retain(|_| random.random_bool(0.9));
        }),
    ];
    let mut runs = Runs::default();
    for (name, change) in changes {
        add(&mut runs, name, &|seed| {
            let (all, random) = (related(seed)?, &mut Random::seed_from_u64(seed));
            let half = all.derived(&Vec::from_iter(0..all.len() / 2), all.dictionary(), Some);
            let (base, items) = (split(half, groups(seed), false, seed), all.dictionary().len());
            let levels = Vec::from_iter((0..groups(seed) * items).map(|_| random.random()));
            let codes = base.facts().groups.as_ref().expect("just split").codes();
            Ok(edited(&base, |row, basket| {
                let other = all.rows()[base.len() + row].iter();
                let other =
                    other.filter_map(|&it| base.dictionary().item(all.dictionary().label(it)));
                let level = |item: Item| levels[codes[row] as usize * items + item as usize];
                change(basket, &level, &Vec::from_iter(other), random);
            }))
        })?;
    }
    runs.judge("Groups that differ only in item rates or basket sizes", promises);
    Ok(())
}

/// Gives the baskets customers, who buy their first basket again on every third trip. A few of them
/// come very often.
fn with_habits(baskets: &Transactions, seed: u64) -> Transactions {
    let random = &mut Random::seed_from_u64(seed);
    let customers = (0..baskets.len()).map(|_| (random.random::<f64>().powi(3) * 2000.0) as usize);
    let customers = Vec::from_iter(customers);
    let copy = edited(baskets, |row, basket| {
        if random.random_bool(1.0 / 3.0) {
            baskets.rows()[customers[row]].clone_into(basket);
        }
    });
    let labels = customers.iter().map(|customer| Some(customer.to_string()));
    copy.with_facts(Facts {
        customers: Some(Factor::from_labels("customer", labels)),
        ..Facts::default()
    })
}

pub(super) fn planted_changes(_: &Options, promises: &mut Promises) -> Result<()> {
    // Each item is in a twentieth of the baskets. A group has this share of them as a pair.
    type Share = fn(usize) -> f64;
    let cases: [(&str, usize, bool, Share); 6] = [
        ("In one of 2 groups only", 2, false, |group| [0.3, 0.0][group]),
        ("In one of 12 groups only", 12, false, |group| if group == 5 { 0.7 } else { 0.0 }),
        ("In one of 2 kinds of customer only", 2, true, |group| [0.0, 0.3][group]),
        ("Twice as strong in one of 2", 2, false, |group| [0.3, 0.6][group]),
        ("Thrice as strong in 3 of 12", 12, false, |group| if group % 4 == 1 { 0.6 } else { 0.2 }),
        ("Gone in one of 4", 4, false, |group| if group == 2 { 0.0 } else { 0.4 }),
    ];
    let mut table = Vec::new();
    for ((name, groups, by_customer, share), seed) in cases.into_iter().zip(1..) {
        let base = split(loyal(1000, 1000, 24_000, seed)?, groups, by_customer, seed);
        let (first, random) = (base.dictionary().len() as Item, &mut Random::seed_from_u64(seed));
        let column = base.facts().groups.as_ref().expect("just split");
        let planted = edited(&base, |row, basket| {
            let share = share(column.get(row).and_then(|it| it.parse().ok()).expect("a number"));
            for item in (first..).step_by(2).take(PLANTED) {
                let as_pair = random.random_bool(0.05 * share);
                let is_bought = |_: &Item| as_pair || random.random_bool(0.05 * (1.0 - share));
                basket.extend([item, item + 1].into_iter().filter(is_bought));
            }
        });
        table.push(recovery(
            name,
            differing(&planted)?.iter().map(|it| it.labels().into()),
            promises,
        ));
    }
    print_recovery(table);
    Ok(())
}

fn read_with(file: &std::path::Path, options: ReadOptions) -> Result<Transactions> {
    Ok(read::baskets(&Source::new(file), &options, &Control::new())?.transactions)
}

pub(super) fn of_households(options: &Options, promises: &mut Promises) -> Result<()> {
    let Some(file) = &options.households else {
        println!("\nNone were given; --households adds them.");
        return Ok(());
    };
    let mut reading = ReadOptions::default();
    reading.dates = true;
    reading.products = Some(Source::new(file.with_file_name("products.parquet")));
    let products = read_with(file, reading.clone())?;
    (reading.level, reading.by) =
        (Some("product_type".into()), Some("transaction_timestamp:quarter".into()));
    let types = read_with(file, reading)?;

    let mut levels = products.facts().levels.iter();
    let category = levels.find(|it| it.name() == "product_category").context("no categories")?;
    let (found, seasonal) = (avoiding(&products)?, differing(&types)?.len());
    let categories =
        |items: &[Item]| BTreeSet::from_iter(items.iter().map(|&it| category.get(it as usize)));
    let alike = found.iter().filter(|pair| categories(pair.lhs).len() == 1).count();
    let is_kept = found.len() >= LEAST_SUBSTITUTES_OF_HOUSEHOLDS && 10 * alike >= 9 * found.len();
    let promise = "70 pairs keep apart within households, nine in ten in one category";
    let rows = [
        [
            promise.into(),
            format!("{alike} of {}", found.len()),
            promises.test(is_kept, promise.into()),
        ],
        [
            "Some product types differ by quarter".into(),
            grouped(seasonal),
            promises.test(seasonal > 0, "seasonal pairs".into()),
        ],
    ];
    print::table(&["Promise", "Pairs", ""], rows.map(Vec::from));

    let (seeds, mut runs) = (1..=options.size(1, 12), Runs::default());
    let in_shuffle = |seed| Ok(avoiding(&shuffled_within_customers(&products, seed)?)?.len());
    runs.count("Substitutes, shuffled within households".into(), seeds.clone().map(in_shuffle))?;
    for (level, baskets) in [("Products", &products), ("Types", &types)] {
        for (unit, by_customer) in [("basket", false), ("household", true)] {
            let in_split = |seed: u64| {
                let groups = GROUPS[seed as usize % GROUPS.len()];
                Ok(differing(&split(baskets.clone(), groups, by_customer, seed))?.len())
            };
            runs.count(format!("{level}, split by {unit}"), seeds.clone().map(in_split))?;
        }
    }
    runs.judge("Shuffles and random splits of the households", promises);
    Ok(())
}
