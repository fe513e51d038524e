//! NB mining: the paper's baseline against the original program, and the default one.

use anyhow::Result;
use cooccur_nbminer::{Baseline, NbSearch};
use cooccur_nbmodel::{NbFit, Scale, Trim};
use cooccur_patterns::Control;

use super::inputs::Input;
use super::program::{Program, Trial};
use super::race::{Entrant, race};
use super::{Bench, eclat};

/// The scale, the trim and the maximum length.
type Settings = (Scale, f64, usize);

const KNOWN: [(&str, Settings); 5] = [
    ("agrawal", (Scale::Arules, 0.0, 5)),
    ("epub", (Scale::Arules, 0.04, 5)),
    ("T10I4D100K", (Scale::Paper, 0.0, 5)),
    ("BMS-WebView-2", (Scale::Paper, 0.0, 4)),
    ("retail", (Scale::Paper, 0.01, 3)),
];
const STEP: &str = "NB, mining step";
const WHOLE: &str = "NB, whole process";
const DEFAULT: &str = "`mine`, defaults";

pub(super) fn run(bench: &mut Bench) -> Result<()> {
    let mut cases = Vec::new();
    for (name, settings) in KNOWN {
        cases.extend(bench.inputs.given(name)?.map(|input| (input, settings)));
    }
    if cases.is_empty() {
        cases.push((bench.inputs.generated("manual", None)?, (Scale::Arules, 0.0, 5)));
        cases.push((bench.inputs.generated("long", None)?, (Scale::Paper, 0.0, 5)));
    }
    cases.push((bench.inputs.generated("manual", Some(1_000_000))?, (Scale::Paper, 0.0, 5)));
    cases.retain(|(input, _)| bench.wants(STEP, &input.name));
    against_the_original(bench, &cases)?;

    let mut inputs = vec![bench.inputs.generated("skewed", None)?];
    for name in ["groceries", "retail", "online_retail"] {
        inputs.extend(bench.inputs.given(name)?);
    }
    inputs.retain(|input| bench.wants(DEFAULT, &input.name));
    for input in inputs {
        let ours = Entrant::ours(&bench.ours("mine", &input.path), rows)?;
        let peer = Vec::from_iter(eclat::yardstick(&input)?);
        bench.table.add(&race(DEFAULT, &input.name, ours, peer)?);
        bench.table.sum_up(DEFAULT);
    }
    by_households(bench)
}

/// What customers and strata cost, on the order lines of The Complete Journey.
fn by_households(bench: &mut Bench) -> Result<()> {
    let Some(input) = bench.inputs.given("transactions")? else { return Ok(()) };
    for (job, words) in [
        ("`mine`, households ignored", "mine --no-customer"),
        ("`mine`, households counted", "mine"),
        ("`mine`, within households", "mine --within household_id"),
    ] {
        if bench.wants(job, "Complete Journey") {
            let ours = Entrant::ours(&bench.ours(words, &input.path), rows)?;
            bench.table.add(&race(job, "Complete Journey", ours, Vec::new())?);
        }
    }
    Ok(())
}

/// Our mining step and our whole process both run in turns with the original's mining call.
fn against_the_original(bench: &mut Bench, cases: &[(Input, Settings)]) -> Result<()> {
    let original = Program::in_r("arulesNBMiner", "nb.R");
    let mut whole_rows = Vec::new();
    for &(ref input, (scale, trim, max_len)) in cases {
        let baskets = crate::data::read(&input.path)?;
        let fit = NbFit::new().trim(Trim::Share(trim)).check()?.fit(baskets.item_counts())?;
        let model = fit.model.pooled(scale);
        let search = NbSearch::new().baseline(Baseline::Pooled(model)).max_len(max_len).check()?;
        let step = || Ok(search.mine(&baskets, &Control::new())?.patterns.len() as u64);

        let baseline = if scale == Scale::Paper { "pooled" } else { "arules" };
        let words = format!("mine --baseline {baseline} --trim {trim} --max-len {max_len}");
        let mut ours = Entrant::our_calls(&step)?;
        let calls = ours.len();
        ours.extend(Entrant::ours(&bench.ours(&words, &input.path), rows)?);

        let numbers = format!("{} {} {} {max_len}", model.k(), model.a(), model.n());
        let script = original.clone().map(|r| r.arg(&input.path).words(&numbers));
        let peer = script.iter().map(Entrant::script).collect::<Result<_>>()?;
        let mut row = race(STEP, &input.name, ours, peer)?;
        row.note = format!("{baseline}, trim {trim}, up to {max_len} items");
        let ours = row.ours.split_off(calls);
        bench.table.add(&row);
        (row.job, row.ours, row.note) = (WHOLE.into(), ours, String::new());
        whole_rows.push(row);
    }
    bench.table.sum_up(STEP);
    whole_rows.iter().for_each(|row| bench.table.add(row));
    bench.table.sum_up(WHOLE);
    Ok(())
}

/// The number of rows below a header.
pub(super) fn rows(trial: &Trial) -> Result<u64> {
    Ok(trial.lines - 1)
}
