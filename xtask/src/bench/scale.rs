//! From a large file to the results of `mine`.

use anyhow::Result;

use super::Bench;
use super::nb::rows;
use super::race::{Entrant, race};
use super::reading::described;

const JOB: &str = "`mine`, at scale";

pub(super) fn run(bench: &mut Bench) -> Result<()> {
    for (recipe, baskets) in [("wide", None), ("tall", Some(1_000_000)), ("tall", None)] {
        if !bench.wants(JOB, recipe) {
            continue;
        }
        let input = bench.inputs.generated(recipe, baskets)?;
        let description = bench.ours("describe --to json", &input.path).trial()?;
        let (items, incidences) =
            (described(&description, "items")?, described(&description, "incidences")? as f64);

        let ours = Entrant::ours(&bench.ours("mine", &input.path), rows)?;
        let mut row = race(JOB, &input.name, ours, Vec::new())?;
        row.note = format!(
            "{} items, {:.0}M incidences",
            cooccur_report::text::grouped(items),
            incidences / 1e6
        );
        if let Some(bytes) = row.on_two_threads().peak_bytes {
            row.note += &format!(", {:.1} bytes each", bytes / incidences);
        }
        bench.table.add(&row);
        std::fs::remove_file(input.path)?;
    }
    bench.table.sum_up(JOB);
    Ok(())
}
