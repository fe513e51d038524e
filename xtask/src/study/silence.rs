//! What is found where there is nothing to find.

use anyhow::Result;
use cooccur_nbminer::NbSearch;
use cooccur_patterns::Control;
use cooccur_report::text::grouped;
use cooccur_synth::{Sampling, Shoppers, Unrelated, shuffle};
use cooccur_transactions::{Facts, Transactions};

use super::{Options, Promises, name_of};
use crate::{data, methods, print, samples};

/// At pi 0.99 about one run in a hundred may find something; three leave room for luck.
const NOISY_RUNS_PER_100: usize = 3;
/// A run that errs reports a few itemsets. More than this is a flaw of the model, and not luck.
const MOST_RESULTS: usize = 10;
const SHUFFLED: [&str; 5] = ["groceries", "epub", "BMS-WebView-1", "retail", "online_retail"];

/// The number of results in each of some runs, by kind of data.
#[derive(Default)]
pub(super) struct Runs(Vec<(String, Vec<usize>)>);

impl Runs {
    fn add(
        &mut self,
        kind: String,
        data: impl Iterator<Item = Result<Transactions>>,
    ) -> Result<()> {
        let results = data.map(|baskets| Ok(methods::mine(NbSearch::new(), &baskets?)?.len()));
        self.count(kind, results)
    }

    /// Adds the numbers of results of any search.
    pub(super) fn count(
        &mut self,
        kind: String,
        results: impl Iterator<Item = Result<usize>>,
    ) -> Result<()> {
        self.0.push((kind, results.collect::<Result<_>>()?));
        Ok(())
    }

    fn add_shuffles(&mut self, name: &str, baskets: &Transactions, seeds: u64) -> Result<()> {
        self.add(name.into(), (1..=seeds).map(|seed| Ok(shuffle(baskets, seed, &Control::new())?)))
    }

    pub(super) fn judge(self, title: &str, promises: &mut Promises) {
        let noisy = |results: &[usize]| results.iter().filter(|&&results| results > 0).count();
        let most = |results: &[usize]| results.iter().copied().max().unwrap_or(0);
        let row = |kind: &str, results: &[usize], outcome: String| {
            let figures = [results.len(), noisy(results), most(results)].map(grouped);
            [&[kind.to_owned()], &figures[..], &[outcome]].concat()
        };
        let all: Vec<usize> = self.0.iter().flat_map(|(_, results)| results).copied().collect();
        let allowed = (NOISY_RUNS_PER_100 * all.len()).div_ceil(100);
        let promise = format!(
            "{title}: at most {allowed} of {} runs find anything, and none over {MOST_RESULTS} itemsets",
            all.len(),
        );
        println!("\n{promise}.");
        let outcome = promises.test(noisy(&all) <= allowed && most(&all) <= MOST_RESULTS, promise);
        let kinds = self.0.iter().map(|(kind, results)| row(kind, results, String::new()));
        let rows = kinds.chain([row("All", &all, outcome)]);
        print::table(&["Data", "Runs", "With any result", "Most results", ""], rows);
    }
}

pub(super) fn on_shuffles(options: &Options, promises: &mut Promises) -> Result<()> {
    let seeds = options.size(3, 20);
    let mut generated = Runs::default();
    generated.add_shuffles("shop", &data::read(&samples::path_of("shop.csv"))?, seeds)?;
    for name in options.size(&["manual", "skewed"][..], &["manual", "skewed", "long"]) {
        generated.add_shuffles(name, &data::generate(name, 1)?.baskets, seeds)?;
    }
    generated.judge("Shuffles of generated baskets", promises);

    let mut real = Runs::default();
    for file in options.files("baskets")?.iter().filter(|file| SHUFFLED.contains(&name_of(file))) {
        real.add_shuffles(name_of(file), &data::read(file)?, seeds)?;
    }
    if !real.0.is_empty() {
        real.judge("Shuffles of real baskets", promises);
    }
    Ok(())
}

pub(super) fn on_unrelated_data(options: &Options, promises: &mut Promises) -> Result<()> {
    // Every run has its own seed, so that no two share their luck.
    let mut seeds = 1..;
    let mut add = |runs: &mut Runs, name: String, kinds: &[Unrelated], sizes: &[u32]| {
        let cases = kinds.iter().flat_map(|kind| sizes.iter().map(move |&rows| (kind, rows)));
        let generate = |((kind, rows), seed): ((&Unrelated, u32), u64)| {
            Ok(kind.generate(rows, seed, &Control::new())?)
        };
        runs.add(name, cases.zip(&mut seeds).map(generate))
    };

    let mut baskets = Runs::default();
    let sizes = options.size(&[1000, 20_000][..], &[1000, 10_000, 100_000, 1_000_000]);
    for sampling in Sampling::ALL {
        let kinds = [(300, 0.7, 5.0), (5000, 1.0, 10.0), (50_000, 1.2, 10.0)].map(
            |(items, zipf, basket_size)| Unrelated::Baskets { items, zipf, basket_size, sampling },
        );
        add(&mut baskets, format!("Sampling: {sampling:?}"), &kinds, sizes)?;
    }
    baskets.judge("Heavy-tailed Zipf baskets", promises);

    let sizes = options.size(&[1000, 10_000][..], &[1000, 5000, 20_000, 100_000, 500_000]);
    let mut tables = Runs::default();
    for columns in [3, 4, 6, 10, 20, 30] {
        let kinds = [2, 5, 12, 40].map(|levels| Unrelated::Table { columns, levels });
        add(&mut tables, format!("{columns} columns"), &kinds, sizes)?;
    }
    tables.judge("Categorical tables", promises);

    let mut undeclared = Runs::default();
    for columns in [3, 4, 6, 10, 20, 30] {
        let cases = [2, 5, 12, 40]
            .into_iter()
            .flat_map(|levels| sizes.iter().map(move |&rows| (levels, rows)));
        let table = |((levels, rows), seed)| {
            let table =
                Unrelated::Table { columns, levels }.generate(rows, seed, &Control::new())?;
            Ok(table.with_facts(Facts::default()))
        };
        undeclared
            .add(format!("{columns} columns"), cases.zip(1000 * u64::from(columns)..).map(table))?;
    }
    undeclared.judge("Tables that are read as plain baskets", promises);

    let mut matrices = Runs::default();
    for columns in [3, 5, 10, 20, 50, 100] {
        let kinds = [0.1, 0.3, 0.5, 0.8].map(|density| Unrelated::Matrix { columns, density });
        add(&mut matrices, format!("{columns} columns"), &kinds, sizes)?;
    }
    matrices.judge("Dense 0/1 matrices", promises);
    Ok(())
}

pub(super) fn on_shoppers(options: &Options, promises: &mut Promises) -> Result<()> {
    let plain = Shoppers::default();
    let loyal = |customers, items, favourites, loyalty| {
        let name = format!("{customers} customers with {favourites} of {items} items");
        (name, Shoppers { customers, items, favourites, loyalty, ..plain })
    };
    let stores = |stores, customers| {
        (format!("{stores} stores, {customers} customers"), Shoppers { stores, customers, ..plain })
    };
    let columns = |columns, items, customers| {
        let name = format!("{columns} columns beside {items} items, {customers} customers");
        (name, Shoppers { columns, items, customers, ..plain })
    };
    let families = [
        (
            "Loyal customers",
            [
                loyal(40, 30, 4, 0.5),
                loyal(200, 500, 10, 0.8),
                loyal(1500, 5000, 25, 0.6),
                loyal(5000, 150, 3, 0.9),
            ],
        ),
        (
            "Stores with their own ranges",
            [stores(2, 0), stores(12, 0), stores(150, 0), stores(8, 400)],
        ),
        (
            "Random context columns",
            [columns(1, 50, 0), columns(3, 1000, 0), columns(10, 300, 0), columns(3, 1000, 400)],
        ),
    ];
    let sizes = options.size(&[3000, 15_000][..], &[1000, 5000, 20_000, 50_000, 150_000]);
    let sizes = sizes.repeat(options.size(1, 5));
    let mut seeds = 1..;
    for (title, kinds) in families {
        let mut runs = Runs::default();
        for (name, kind) in kinds {
            let generate = |(&rows, seed)| Ok(kind.generate(rows, seed, &Control::new())?);
            runs.add(name, sizes.iter().zip(&mut seeds).map(generate))?;
        }
        runs.judge(title, promises);
    }

    println!("\nWithout their facts, the same baskets do mislead.");
    let mut rows = Vec::new();
    for (name, kind) in [loyal(200, 500, 10, 0.8), stores(12, 0)] {
        let anonymous = kind.generate(50_000, 1, &Control::new())?.with_facts(Facts::default());
        let found = methods::mine(NbSearch::new(), &anonymous)?.len();
        let outcome =
            promises.test(found > MOST_RESULTS, format!("{name}: misleads without its facts"));
        rows.push(vec![name, grouped(found), outcome]);
    }
    print::table(&["Data", "Itemsets", ""], rows);
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn too_many_noisy_runs_or_one_loud_run_break_the_promise() {
        for (noise, is_kept) in [(&[1, 2, 10][..], true), (&[1, 1, 1, 1], false), (&[11], false)] {
            let mut results = noise.to_vec();
            results.resize(100, 0);
            let mut promises = Promises::default();
            Runs(vec![("data".into(), results)]).judge("Runs", &mut promises);
            assert_eq!(promises.broken.is_empty(), is_kept, "{noise:?}");
        }
    }
}
