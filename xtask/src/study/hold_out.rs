//! Whether the shuffle check and the hold-out can both pass and fail.

use anyhow::{Context, Result};
use cooccur_chance::Chance;
use cooccur_eclat::Support;
use cooccur_input::{self as read, ReadOptions, Source};
use cooccur_nbminer::NbSearch;
use cooccur_patterns::{Column, Control, Patterns};
use cooccur_report::text::grouped;
use cooccur_synth::{Unrelated, shuffle};
use cooccur_transactions::Transactions;

use super::{Options, Promises, name_of};
use crate::print::{self, percent};
use crate::{data, methods};

/// How far the frequent itemsets of a shuffled copy may be from those of data that is all chance.
const CHECK_TOLERANCE: f64 = 0.1;
const MOST_ON_A_SHUFFLE: f64 = 0.02;
const LEAST_ON_THE_OTHER_HALF: f64 = 0.85;
/// A true rule in fewer baskets is often too rare to be significant in as many baskets again.
const LEAST_COUNT: u32 = 10;
const LEAST_PAIRS_OF_HOUSEHOLDS: usize = 5000;
const LEAST_ABOVE_EXPECTED: f64 = 0.97;
const REAL: [&str; 3] = ["groceries", "retail", "cj_type"];

pub(super) fn on_generated_data(options: &Options, promises: &mut Promises) -> Result<()> {
    let control = &Control::new();
    println!(
        "\nA shuffled table of independent columns has as many frequent itemsets, within 10%."
    );
    let mut rows = Vec::new();
    for (columns, levels) in [(10, 8), (12, 5)] {
        let name = format!("{columns} independent columns");
        let baskets = Unrelated::Table { columns, levels }.generate(5000, 1, control)?;
        let frequent = |baskets| anyhow::Ok(methods::eclat(Support::Count(15), 3, baskets)?.len());
        let twin = shuffle(&baskets, 1, control)?;
        let (real, shuffled) = (frequent(&baskets)?, frequent(&twin)?);
        let is_kept = (shuffled as f64 / real as f64 - 1.0).abs() <= CHECK_TOLERANCE;
        let outcome = promises.test(is_kept, format!("{name}: as many in a shuffled copy"));
        rows.push(vec![name, grouped(real), grouped(shuffled), outcome]);
    }
    print::table(&["Data", "Real", "Shuffled", ""], rows);

    println!(
        "\nOf the rules of every other basket, at most 2% hold on a shuffle of the rest. Of those in \
         ten or more baskets, 85% hold on the rest itself."
    );
    let mut sets = Vec::new();
    for name in options.size(&["skewed"][..], &["manual", "skewed", "long"]) {
        sets.push((name.to_string(), data::generate(name, 11)?.baskets));
    }
    for file in options.files("baskets")?.iter().filter(|file| REAL.contains(&name_of(file))) {
        sets.push((name_of(file).into(), data::read(file)?));
    }
    let mut rows = Vec::new();
    for (name, baskets) in sets {
        let [first, second] =
            [0, 1].map(|half| baskets.filtered(|row, _| row % 2 == half, |_| true));
        let rules = methods::mine(NbSearch::new().rules(), &first)?;
        let held = share(&tested(&rules, &second)?, Column::Holds, 0.0);
        let by_chance = share(&tested(&rules, &shuffle(&second, 1, control)?)?, Column::Holds, 0.0);
        let common = (0..rules.len()).filter(|&at| rules.get(at).count() >= LEAST_COUNT);
        let common = tested(&rules.select(&Vec::from_iter(common)), &second)?;
        let common_held = share(&common, Column::Holds, 0.0);
        let is_kept = common_held >= LEAST_ON_THE_OTHER_HALF && by_chance <= MOST_ON_A_SHUFFLE;
        let outcome = promises.test(is_kept, format!("{name}: rules hold, but not on a shuffle"));
        let shares = [held, common_held, by_chance].map(percent);
        rows.push([&[name, grouped(rules.len())], &shares[..], &[outcome]].concat());
    }
    print::table(&["Data", "Rules", "Other half", "In ten or more", "Shuffled", ""], rows);
    Ok(())
}

pub(super) fn on_other_households(options: &Options, promises: &mut Promises) -> Result<()> {
    let Some(file) = &options.households else {
        println!("\nNone were given; --households adds them.");
        return Ok(());
    };
    let control = &Control::new();
    let all = read::baskets(&Source::new(file), &ReadOptions::default(), control)?.transactions;
    let households = all.facts().customers.as_ref().context("the file names no households")?;
    let is_even =
        |row| households.get(row).is_some_and(|id| id.ends_with(['0', '2', '4', '6', '8']));
    let [even, odd] =
        [true, false].map(|half| all.filtered(|row, _| is_even(row) == half, |_| true));

    println!(
        "\nThe households with even ids give 5,000 pairs, and 97% are above chance in the others."
    );
    let pairs = methods::mine(NbSearch::new().max_len(2), &even)?;
    let (there, twin) = (tested(&pairs, &odd)?, shuffle(&odd, 1, control)?);
    let (above, held) = (share(&there, Column::Ratio, 1.0), share(&there, Column::Holds, 0.0));
    let by_chance = share(&tested(&pairs, &twin)?, Column::Holds, 0.0);
    let is_kept = pairs.len() >= LEAST_PAIRS_OF_HOUSEHOLDS
        && above >= LEAST_ABOVE_EXPECTED
        && by_chance <= MOST_ON_A_SHUFFLE;
    let outcome = promises.test(is_kept, "pairs are true of other households".into());
    let shares = [above, held, by_chance].map(percent);
    let row = [&[grouped(pairs.len())], &shares[..], &[outcome]].concat();
    print::table(&["Pairs", "Above expected", "Hold", "Hold on a shuffle", ""], [row]);
    Ok(())
}

fn tested(patterns: &Patterns, baskets: &Transactions) -> Result<Patterns> {
    Ok(Chance::of(baskets).hold_out(&patterns.measured_on(baskets), &Control::new())?)
}

/// The share of the patterns in which a column is above `bound`.
fn share(patterns: &Patterns, column: Column, bound: f64) -> f64 {
    patterns.iter().filter(|it| column.number(it) > bound).count() as f64 / patterns.len() as f64
}
