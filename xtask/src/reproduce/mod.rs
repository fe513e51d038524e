//! The comparison from the manual of arulesNBMiner, every baseline on harder data, and bundles.

mod baselines;
mod bundles;
mod curves;
mod manual;
mod published;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use cooccur_nbmodel::Scale;
use cooccur_report::text::{counted, grouped};
use cooccur_report::{Panel, precision_recall};

use crate::{data, print};
use manual::Comparison;

#[derive(clap::Args)]
pub(crate) struct Options {
    /// How many data sets to generate for the manual's comparison
    #[arg(long, value_name = "N", default_value_t = 5, conflicts_with = "baskets")]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=1000))]
    seeds: u64,
    /// Make that comparison on these baskets instead, one a line
    #[arg(long, value_name = "FILE", requires = "patterns")]
    baskets: Option<PathBuf>,
    /// The patterns that were planted in them, one a line
    #[arg(long, value_name = "FILE", requires = "baskets")]
    patterns: Option<PathBuf>,
    /// The folder for the plots [default: target/reproduce]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

pub(crate) fn run(options: &Options) -> Result<()> {
    let given = (options.baskets.as_deref().zip(options.patterns.as_deref()))
        .map(|(baskets, patterns)| data::read_planted(baskets, patterns))
        .transpose()?;
    let is_given = given.is_some();
    let first = given.map_or_else(|| data::generate("manual", 1), Ok)?;
    let out = options.out.clone().unwrap_or_else(|| crate::root().join("target/reproduce"));
    fs::create_dir_all(&out).with_context(|| format!("cannot create {}", out.display()))?;

    print::heading("1. The comparison from the manual of arulesNBMiner");
    println!(
        "\n{}: {}, made from {} planted patterns.\n\
         An itemset is true if it lies inside one of those patterns.",
        if is_given { "The given data" } else { "The manual's recipe, seed 1" },
        data::describe(&first.baskets),
        grouped(first.patterns.len()),
    );
    // The published figures rest on the original's scale, which is right only if `k` is near 1.
    let is_published = is_given && published::is_about(&first.baskets);
    let scale = if is_published { Scale::Arules } else { Scale::Paper };
    let mut comparisons = vec![Comparison::new(&first, scale)?];
    comparisons[0].print();
    let mut differing = Vec::new();
    if !is_given {
        for seed in 2..=options.seeds {
            comparisons.push(Comparison::new(&data::generate("manual", seed)?, scale)?);
        }
        manual::print_spread(&comparisons);
    } else if is_published {
        differing = published::print_beside(&comparisons[0]);
    } else {
        println!("\nThese are not the manual's baskets, so its published figures do not apply.");
    }
    let panel = manual::panel(&first, &comparisons[0])?;
    let manual_plot = save_plot(&out, "manual.svg", &[panel])?;

    print::heading("2. Every baseline, on harder data too");
    let baselines_plot = save_plot(&out, "baselines.svg", &baselines::compare()?)?;

    print::heading("3. The planted patterns themselves, as bundles");
    let of_bundles = bundles::recover()?;

    print::heading("4. Verdict");
    println!("\nPrecision against recall:\n  {}", manual_plot.display());
    println!("  {}\n", baselines_plot.display());
    ensure!(differing.is_empty(), "these differ from the manual: {}", differing.join("; "));
    println!("{}", verdict(&comparisons)?);
    println!("{}", of_bundles.sentence()?);
    Ok(())
}

/// Fails unless NB won every comparison.
fn verdict(comparisons: &[Comparison]) -> Result<String> {
    let (runs, wins) = (comparisons.len(), comparisons.iter().filter(|run| run.nb_wins()).count());
    let tally = format!("{wins} of {}", counted(runs, "data set"));
    ensure!(wins == runs, "NB beat the most frequent itemsets on only {tally}");
    let sum = |figure: fn(&Comparison) -> usize| comparisons.iter().map(figure).sum::<usize>();
    Ok(format!(
        "NB wins on {tally}: {} of its {} itemsets are false,\n\
         against {} of as many most frequent ones.",
        grouped(sum(|run| run.nb.false_results)),
        grouped(sum(|run| run.nb.results())),
        grouped(sum(|run| run.top.false_results)),
    ))
}

fn save_plot(folder: &Path, name: &str, panels: &[Panel]) -> Result<PathBuf> {
    let path = folder.join(name);
    fs::write(&path, precision_recall(panels))
        .with_context(|| format!("cannot write {}", path.display()))?;
    Ok(path)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nb_wins_on_the_manuals_recipe_and_loses_if_nothing_is_true() {
        let mut data = data::generate("manual", 1).unwrap();
        let comparison = Comparison::new(&data, Scale::Paper).unwrap();
        assert!(comparison.nb.precision() > 0.99 && comparison.top.precision() < 0.85);
        assert!(verdict(&[comparison]).is_ok());
        assert!(!published::is_about(&data.baskets));

        data.patterns = data.patterns.filtered(|_, pattern| pattern.len() == 1, |_| true);
        assert!(verdict(&[Comparison::new(&data, Scale::Paper).unwrap()]).is_err());
    }
}
