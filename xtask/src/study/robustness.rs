//! Whether real and odd baskets give sensible results.

use std::collections::BTreeSet;

use anyhow::Result;
use cooccur_nbminer::NbSearch;
use cooccur_report::text::grouped;
use cooccur_transactions::Transactions;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{Options, Promises, name_of};
use crate::data;
use crate::methods::{self, timed};
use crate::print::{self, milliseconds, percent};

/// The share of the results that may come or go with a change that carries no evidence.
const MOST_CHANGE: f64 = 0.02;
/// The itemsets that public data sets must give.
const LEAST_RESULTS: [(&str, usize); 1] = [("groceries", 60)];
/// The shares of all items in the random baskets that are added.
const ODD_SHARES: [f64; 6] = [0.005, 0.015, 0.03, 0.06, 0.2, 0.5];

type Itemsets = BTreeSet<Vec<String>>;

pub(super) fn odd_baskets(options: &Options, promises: &mut Promises) -> Result<()> {
    println!("\nBaskets that cannot show an association give no result.");
    let repeated = |rows: &[&[&str]]| Transactions::from_labels(rows.repeat(500));
    let mut rows = Vec::new();
    for (name, baskets) in [
        ("Identical baskets", repeated(&[&["a", "b", "c", "d"]])),
        ("Baskets of size 1", repeated(&[&["a"], &["a"], &["b"], &["c"]])),
        ("Two independent items", repeated(&[&["a"], &["b"], &["a", "b"], &[]])),
    ] {
        let found = itemsets(&baskets)?.len();
        let outcome = promises.test(found == 0, format!("{name}: no result"));
        rows.push(vec![name.into(), grouped(found), outcome]);
    }
    print::table(&["Data", "Itemsets", ""], rows);

    println!("\nAn addition that carries no evidence changes under 2% of the results.");
    let mut sets = vec![("skewed".to_owned(), data::generate("skewed", 1)?.baskets)];
    for file in options.files("baskets")?.iter().filter(|file| name_of(file) == "retail") {
        sets.push((name_of(file).into(), data::read(file)?));
    }
    let mut rows = Vec::new();
    for (name, baskets) in &sets {
        let labels = baskets.dictionary().labels();
        let plain = || {
            let labelled = |row: &[u32]| row.iter().map(|&item| &labels[item as usize]).collect();
            baskets.rows().iter().map(labelled)
        };
        let with_basket = plain().chain([labels.iter().collect::<Vec<&str>>()]);
        let with_item = plain().map(|row: Vec<&str>| row.into_iter().chain(["carrier bag"]));
        let before = itemsets(baskets)?;
        let with_random = ODD_SHARES.map(|share| {
            let mut random = ChaCha8Rng::seed_from_u64(share.to_bits());
            let odd: Vec<&str> = labels.iter().filter(|_| random.random_bool(share)).collect();
            (
                format!("a random basket of {}", grouped(odd.len())),
                Transactions::from_labels(plain().chain([odd])),
            )
        });
        for (addition, changed) in with_random.into_iter().chain([
            ("a basket of every item".into(), Transactions::from_labels(with_basket)),
            ("an item in every basket".into(), Transactions::from_labels(with_item)),
        ]) {
            let after = itemsets(&changed)?;
            let change = before.symmetric_difference(&after).count() as f64 / before.len() as f64;
            let case = format!("{name} and {addition}");
            let outcome = promises.test(change < MOST_CHANGE, format!("{case}: under 2% change"));
            rows.push(vec![
                case,
                grouped(before.len()),
                grouped(after.len()),
                percent(change),
                outcome,
            ]);
        }
    }
    print::table(&["Data", "Before", "After", "Changed", ""], rows);
    Ok(())
}

pub(super) fn real_baskets(options: &Options, promises: &mut Promises) -> Result<()> {
    let mut rows = Vec::new();
    for file in options.files("baskets")? {
        let (name, baskets) = (name_of(&file), data::read(&file)?);
        let least = LEAST_RESULTS.iter().find(|known| known.0 == name).map_or(0, |known| known.1);
        let (is_kept, found, time) = match timed(|| methods::mine(NbSearch::new(), &baskets)) {
            Ok((found, time)) => (found.len() >= least, grouped(found.len()), milliseconds(time)),
            Err(error) => (false, error.to_string(), String::new()),
        };
        let outcome =
            promises.test(is_kept, format!("{name}: ends with at least {least} itemsets"));
        let (size, items) = (grouped(baskets.len()), grouped(baskets.dictionary().len()));
        rows.push(vec![name.into(), size, items, found, time, outcome]);
    }
    if rows.is_empty() {
        println!("\nNone were given; --data adds them.");
    } else {
        println!("\nEvery search finishes, and groceries gives at least 60 itemsets.");
        print::table(&["Data", "Baskets", "Items", "Itemsets", "Time", ""], rows);
    }
    Ok(())
}

fn itemsets(baskets: &Transactions) -> Result<Itemsets> {
    let found = methods::mine(NbSearch::new(), baskets)?;
    let labels = |items| found.labels(items).into_iter().map(String::from).collect();
    Ok(found.iter().map(|itemset| labels(itemset.lhs)).collect())
}
