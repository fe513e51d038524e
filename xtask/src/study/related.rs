//! Whether the lists of `related` foresee a hidden item more often than cosine's.

use anyhow::{Context, Result};
use cooccur_input::{self as read, ReadOptions, Source};
use cooccur_patterns::Control;
use cooccur_related::{Given, Ranker, RelatedSearch};
use cooccur_transactions::Transactions;

use super::{Options, Promises, name_of};
use crate::data;
use crate::print::{self, percent};

const LEAST_MEAN_GAIN: f64 = 1.2;
const HOUSEHOLDS: &str = "Complete Journey";
/// The data on which the method's constants were chosen, and over which the mean is taken.
const MAIN: [&str; 4] = ["online_retail", "retail", "BMS-WebView-2", HOUSEHOLDS];
const OTHERS: [&str; 4] = ["groceries", "epub", "BMS-WebView-1", "cj_type"];

pub(super) fn against_cosine(options: &Options, promises: &mut Promises) -> Result<()> {
    let mut sets = vec![("skewed".to_owned(), data::generate("skewed", 11)?.baskets)];
    for file in options.files("baskets")? {
        if MAIN.contains(&name_of(&file)) || OTHERS.contains(&name_of(&file)) {
            sets.push((name_of(&file).into(), data::read(&file)?));
        }
    }
    if let Some(file) = &options.households {
        let mut reading = ReadOptions::default();
        for name in [HOUSEHOLDS, "The same, without households"] {
            let loaded = read::baskets(&Source::new(file), &reading, &Control::new())?;
            sets.push((name.into(), loaded.transactions));
            reading.no_customer = true;
        }
    }

    let seeds = options.size(1, 5);
    println!("\nThe hit rate at five is no lower than cosine's, in the mean of {seeds} splits.");
    let (mut rows, mut gains) = (Vec::new(), Vec::new());
    for (name, baskets) in &sets {
        for (given, [ours, cosine, plain]) in Given::ALL.into_iter().zip(hit_rates(baskets, seeds)?)
        {
            let promise = format!("{name}: as many hits as cosine for each {}", given.name());
            let outcome = promises.test(ours >= cosine, promise);
            let rates = [ours, cosine, plain].map(percent);
            let gain = format!("{:.2}", ours / cosine);
            rows.push(
                [&[name.clone(), given.name().into()], &rates[..], &[gain, outcome]].concat(),
            );
            gains.extend(MAIN.contains(&&**name).then_some(ours / cosine));
        }
    }
    print::table(&["Data", "Given", "Related", "Cosine", "Best-sellers", "Gain", ""], rows);

    if gains.len() == MAIN.len() * Given::ALL.len() {
        let mean = gains.iter().product::<f64>().powf(1.0 / gains.len() as f64);
        let promise = format!("{LEAST_MEAN_GAIN} times the hits of cosine");
        let outcome = promises.test(mean >= LEAST_MEAN_GAIN, promise);
        println!(
            "\nThe geometric mean of the gains on {} is {mean:.3}: {outcome}.",
            MAIN.join(", ")
        );
    }
    Ok(())
}

/// For single items and for carts, the mean hit rates of our lists, cosine and the best-sellers.
fn hit_rates(baskets: &Transactions, seeds: u64) -> Result<[[f64; 3]; 2]> {
    let search = RelatedSearch::new().check()?;
    let split = |seed| search.evaluate(baskets, seed, &Control::new())?.context("too few baskets");
    let splits = (1..=seeds).map(split).collect::<Result<Vec<_>>>()?;
    Ok(Given::ALL.map(|given| {
        [Ranker::Related, Ranker::Cosine, Ranker::BestSellers].map(|method| {
            splits.iter().map(|it| it.hit_rate(given, method)).sum::<f64>() / seeds as f64
        })
    }))
}
