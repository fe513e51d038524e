//! Combinatorial rules. The original program cannot be had, so the peer is our own enumeration
//! with its pruning off, on one thread. That is run in full, once.

use std::time::Instant;

use anyhow::{Result, ensure};
use cooccur_benches::survey;
use cooccur_patterns::Control;

use super::Bench;
use super::race::{Entrant, race};
use super::table::Timing;

const JOB: &str = "scarf `1 2`";

pub(super) fn run(bench: &mut Bench) -> Result<()> {
    let cases = [
        ("6,100 × 170, planted rule", true, 0.0),
        ("6,100 × 170, planted rule, 5% missing", true, 0.05),
        ("6,100 × 170, noise, 30% missing", false, 0.3),
    ];
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build()?;
    for (data, planted, missing) in cases {
        if !bench.wants(JOB, data) {
            continue;
        }
        let table = survey::table(planted, missing);
        let mine = |prune: bool| -> Result<_> {
            let mut settings = survey::settings();
            settings.prune = prune;
            Ok(settings.check()?.mine(&table, &Control::new())?)
        };
        let work = || Ok(mine(true)?.len() as u64);
        let mut row = race(JOB, data, Entrant::our_calls(&work)?, Vec::new())?;

        let start = Instant::now();
        let unpruned = one_thread.install(|| mine(false))?;
        let seconds = start.elapsed().as_secs_f64();
        ensure!(unpruned == mine(true)?, "{JOB}, {data}: pruning changes the rules");
        row.peer = Some(Timing::new("no pruning, 1 thread", vec![seconds], None));
        row.note = format!("library call; lead on 1 thread {:.0}", seconds / row.ours[0].seconds);
        bench.table.add(&row);
    }
    bench.table.sum_up("scarf");
    Ok(())
}
