//! Bundles against OPUS Miner, on time and on score; and ten times the baskets.

use std::fs;

use anyhow::Result;
use cooccur_report::text::grouped;
use cooccur_synth::Recovery;

use super::Bench;
use super::inputs::Input;
use super::nb::rows;
use super::program::Program;
use super::race::{Entrant, race};
use super::table::{Row, Timing};
use crate::{data, methods};

const JOB: &str = "`bundles`";
const AT_SCALE: &str = "`bundles`, at scale";

/// Planted patterns, by the labels that their items have in the file.
type Planted = Vec<Vec<String>>;

pub(super) fn run(bench: &mut Bench) -> Result<()> {
    let opus = Program::in_r("opusminer", "opus.R");
    for (input, planted) in cases(bench)? {
        if !bench.wants(JOB, &input.name) {
            continue;
        }
        let mut row = timed(bench, JOB, &input)?;
        let found = methods::bundles(&data::read(&input.path)?)?;
        let mut notes =
            Vec::from_iter(scores(planted.as_ref(), found.iter().map(|it| it.labels())));
        if let Some(opus) = &opus {
            // It takes so long that one run has to do. R's start is not counted against it.
            let out = bench.inputs.path("opus.txt");
            let trial = opus.clone().arg(&input.path).arg(&out).trial()?;
            row.peer = Some(Timing::new("OPUS Miner", vec![trial.number(0)?], trial.peak_bytes));
            let itemsets = fs::read_to_string(out)?;
            notes.push(format!("its {} itemsets", grouped(itemsets.lines().count())));
            notes.extend(scores(
                planted.as_ref(),
                itemsets.lines().map(|line| line.split(", ").collect()),
            ));
        }
        row.note = notes.join("; ");
        bench.table.add(&row);
    }
    bench.table.sum_up(JOB);

    for recipe in ["long", "kits"] {
        if bench.wants(AT_SCALE, "") {
            let [few, many] =
                [100_000, 1_000_000].map(|it| bench.inputs.generated(recipe, Some(it)));
            let (few, mut many) = (timed(bench, AT_SCALE, &few?)?, timed(bench, AT_SCALE, &many?)?);
            let (small, large) = (few.on_two_threads(), many.on_two_threads());
            let memory = large.peak_bytes.zip(small.peak_bytes).map(|(large, small)| large / small);
            let memory = memory.map(|it| format!(", {it:.1} times the memory")).unwrap_or_default();
            many.note = format!("{:.1} times the time{memory}", large.seconds / small.seconds);
            [few, many].iter().for_each(|row| bench.table.add(row));
        }
    }
    bench.table.sum_up(AT_SCALE);
    Ok(())
}

fn timed(bench: &Bench, job: &str, input: &Input) -> Result<Row> {
    race(job, &input.name, Entrant::ours(&bench.ours("bundles", &input.path), rows)?, Vec::new())
}

/// The user's planted sets, or else generated ones; kits; and the user's Online Retail.
fn cases(bench: &Bench) -> Result<Vec<(Input, Option<Planted>)>> {
    let owned = |labels: Vec<&str>| Vec::from_iter(labels.into_iter().map(String::from));
    let mut cases = Vec::new();
    for (name, recipe) in
        [("agrawal", "manual"), ("long", "long"), ("skewed", "skewed"), ("kits", "kits")]
    {
        let given = bench.inputs.given(name)?.zip(bench.inputs.given(&format!("{name}-patterns"))?);
        cases.push(match given {
            Some((input, patterns)) => {
                (input, Some(data::labelled(&data::read(&patterns.path)?).map(owned).collect()))
            }
            None => {
                let patterns = data::generate(recipe, 1)?.patterns;
                let numbers = |labels: Vec<&str>| {
                    labels.into_iter().map(|it| it.replace("item", "")).collect()
                };
                (
                    bench.inputs.generated(recipe, None)?,
                    Some(data::labelled(&patterns).map(numbers).collect()),
                )
            }
        });
    }
    cases.extend(bench.inputs.given("online_retail")?.map(|input| (input, None)));
    Ok(cases)
}

fn scores<'a>(
    planted: Option<&Planted>,
    found: impl Iterator<Item = Vec<&'a str>>,
) -> Option<String> {
    let Recovery { exact, soft, .. } = Recovery::of(planted?, found);
    Some(format!("F1 exact {:.2}, soft {:.2}", exact.f1(), soft.f1()))
}
