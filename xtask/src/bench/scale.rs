//! From a large file to the results of `mine` and `bundles`.

use anyhow::Result;

use super::Bench;
use super::nb::rows;
use super::race::{Entrant, race};
use super::reading::described;

pub(super) fn run(bench: &mut Bench) -> Result<()> {
    let tall = [("tall", Some(1_000_000)), ("tall", None)];
    time(bench, "mine", &[("wide", None), tall[0], tall[1]])?;
    time(bench, "bundles", &tall)
}

/// Times a `command` on some recipes, each with its own number of baskets or another.
fn time(bench: &mut Bench, command: &str, cases: &[(&str, Option<u32>)]) -> Result<()> {
    let job = &format!("`{command}`, at scale");
    for &(recipe, baskets) in cases {
        if !bench.wants(job, recipe) {
            continue;
        }
        let input = bench.inputs.generated(recipe, baskets)?;
        let description = bench.ours("describe --to json", &input.path).trial()?;
        let (items, incidences) =
            (described(&description, "items")?, described(&description, "incidences")? as f64);

        let ours = Entrant::ours(&bench.ours(command, &input.path), rows)?;
        let mut row = race(job, &input.name, ours, Vec::new())?;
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
    bench.table.sum_up(job);
    Ok(())
}
