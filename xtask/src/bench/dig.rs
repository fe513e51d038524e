//! The rules of a table, crisp and fuzzy, against nuggets.

use std::fs::File;

use anyhow::{Result, ensure};
use cooccur_benches::tables::Workload;
use cooccur_output::{self as write, Format, TableSheet};
use cooccur_patterns::Control;
use cooccur_report::text::grouped;

use super::program::Program;
use super::race::{Entrant, race};
use super::{Bench, nb};

const STEP: &str = "`dig rules`, search step";
const WHOLE: &str = "`dig rules`, whole process";

/// Our search and our whole process both run in turns with the peer's search call.
pub(super) fn run(bench: &mut Bench) -> Result<()> {
    let nuggets = Program::in_r("nuggets", "dig.R");
    for workload in Workload::ALL {
        let name = format!("{workload:?}").to_lowercase();
        if !bench.wants(STEP, &name) {
            continue;
        }
        let (path, control) = (bench.inputs.path(&format!("{name}.csv")), Control::new());
        write::sheet(
            &TableSheet::new(&workload.table()),
            Format::Csv,
            File::create(&path)?,
            &control,
        )?;

        let (predicates, search) = (workload.predicates(), workload.search().check()?);
        let step = || Ok(search.mine(&predicates, &control)?.found.len() as u64);
        let (method, t_norm, max_len, confidence) = workload.settings();
        let words = format!(
            "dig rules --method {method} --t-norm {t_norm} --max-len {max_len} \
             --min-support 0.02 --min-confidence {confidence}"
        );
        let mut ours = Entrant::our_calls(&step)?;
        let calls = ours.len();
        ours.extend(Entrant::ours(&bench.ours(&words, &path), nb::rows)?);
        let (found, exact) = (ours[0].results, workload.rules());
        ensure!(found == Some(exact), "{name}: we have {found:?} rules, and there are {exact}");

        let settings = format!("{method} {t_norm} {max_len} {confidence}");
        let script = nuggets.clone().map(|r| r.arg(&path).words(&settings));
        let mut peer: Vec<Entrant> = script.iter().map(Entrant::script).collect::<Result<_>>()?;
        // It rounds Gödel degrees to 127ths, and repeats factors in products of three or more.
        let inexact = peer.first_mut().filter(|_| !matches!(workload, Workload::Crisp));
        let theirs = inexact.and_then(|peer| peer.results.take());
        let mut row = race(STEP, &name, ours, peer)?;
        row.note = theirs
            .map(|it| format!("nuggets is inexact: {} rules", grouped(it)))
            .unwrap_or_default();
        let ours = row.ours.split_off(calls);
        bench.table.add(&row);
        bench.table.sum_up(STEP);
        (row.job, row.ours, row.note) = (WHOLE.into(), ours, String::new());
        bench.table.add(&row);
        bench.table.sum_up(WHOLE);
    }
    Ok(())
}
