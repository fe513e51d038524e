//! Working with many saved rules.

use anyhow::Result;

use super::Bench;
use super::nb::rows;
use super::race::{Entrant, race};

pub(super) fn run(bench: &mut Bench) -> Result<()> {
    let past = bench.inputs.generated("long", None)?;
    let new = bench.inputs.generated("long", Some(20_000))?;
    let saved = bench.inputs.path("rules.csv");
    let cases = [
        ("recommend", "300,000 rules, 20,000 baskets", 300_000, "recommend", Some(&new.path)),
        ("drop redundant", "1,000,000 rules", 1_000_000, "rules --drop-redundant", None),
    ];
    for (job, data, rules, words, baskets) in cases {
        if bench.wants(job, data) {
            let mine = format!("eclat --rules --min-confidence 0.1 --top {rules}");
            bench.ours(&mine, &past.path).arg("-o").arg(&saved).trial()?;
            let program =
                baskets.into_iter().fold(bench.ours(words, &saved), |it, path| it.arg(path));
            bench.table.add(&race(job, data, Entrant::ours(&program, rows)?, Vec::new())?);
        }
    }
    bench.table.sum_up("scoring");
    Ok(())
}
