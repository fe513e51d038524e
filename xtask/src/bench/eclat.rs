//! Frequent itemsets and rules, against Borgelt's eclat and fpgrowth, and LCM.

use std::path::PathBuf;

use anyhow::{Context, Result};
use cooccur_eclat::{Eclat, Support};
use cooccur_patterns::Control;

use super::Bench;
use super::inputs::Input;
use super::program::{Program, Trial};
use super::race::{Entrant, race};

/// Public data sets, and the minimum counts at which they are timed.
const KNOWN: [(&str, u32); 9] = [
    ("retail", 5),
    ("BMS-WebView-2", 6),
    ("T10I4D100K", 3),
    ("cj_type", 30),
    ("online_retail", 45),
    ("T40I10D100K_regen", 1000),
    ("supermarket", 100),
    ("chess", 1100),
    ("connect", 40_000),
];
/// Other data is timed at a minimum count that gives about this many frequent itemsets.
const ITEMSETS: u128 = 2_000_000;

struct Job {
    name: &'static str,
    ours: &'static str,
    borgelt: &'static str,
    lcm: Option<&'static str>,
}

const WRITE: Job = Job { name: "write all", ours: "--to fimi", borgelt: "", lcm: Some("Ff_") };
const TO_FILE: Job = Job { name: "write to a file", ..WRITE };
const JOBS: [Job; 6] = [
    Job { name: "count", ours: "--count", borgelt: "", lcm: Some("F") },
    WRITE,
    TO_FILE,
    Job { name: "closed", ours: "--count --closed", borgelt: "-tc", lcm: Some("C") },
    Job { name: "maximal", ours: "--count --maximal", borgelt: "-tm", lcm: Some("M") },
    Job {
        name: "rules",
        ours: "--count --rules --min-confidence 0.8",
        borgelt: "-tr -o -c80 -m2",
        lcm: None,
    },
];

pub(super) fn run(bench: &mut Bench) -> Result<()> {
    let mut known = Vec::new();
    for (name, min_count) in KNOWN {
        known.extend(bench.inputs.given(name)?.map(|input| (input, min_count)));
    }
    let mut others =
        vec![bench.inputs.generated("long", None)?, bench.inputs.generated("skewed", None)?];
    for name in bench.inputs.fimi_names() {
        if KNOWN.iter().all(|known| known.0 != name) {
            others.extend(bench.inputs.given(&name)?);
        }
    }
    let others = others.into_iter().map(with_min_count).filter_map(Result::transpose);
    let others = others.collect::<Result<Vec<_>>>()?;

    for cases in [known, others] {
        for job in &JOBS {
            for (input, min_count) in &cases {
                let data = format!("{} @{min_count}", input.name);
                if bench.wants(job.name, &data) {
                    let words = format!("eclat --min-count {min_count} {}", job.ours);
                    let results = |trial: &Trial| {
                        if job.writes() { Ok(trial.lines) } else { trial.number(0) }
                    };
                    let ours = bench.ours(&words, &input.path).writing_to(job.file(input));
                    let ours = Entrant::ours(&ours, results)?;
                    bench.table.add(&race(job.name, &data, ours, job.peers(input, *min_count)?)?);
                }
            }
            bench.table.sum_up(job.name);
        }
    }
    Ok(())
}

/// Borgelt's eclat writing all itemsets of a known data set, as a yardstick for another job.
pub(super) fn yardstick(input: &Input) -> Result<Option<Entrant<'static>>> {
    let Some(&(_, min_count)) = KNOWN.iter().find(|known| known.0 == input.name) else {
        return Ok(None);
    };
    let mut peer = WRITE.borgelt("eclat", input, min_count)?;
    if let Some(peer) = &mut peer {
        (peer.name, peer.results) = (format!("eclat writing @{min_count}"), None);
    }
    Ok(peer)
}

/// `None` if an item is in every basket: Borgelt's programs omit the itemsets of such items alone,
/// so their job is another.
fn with_min_count(input: Input) -> Result<Option<(Input, u32)>> {
    let baskets = crate::data::read(&input.path)?;
    let mut min_count = baskets.item_counts()[0];
    if min_count as usize == baskets.len() {
        eprintln!("{} has an item in every basket, and is left out", input.name);
        return Ok(None);
    }
    while min_count > 2 {
        let lower = (min_count - min_count.div_ceil(20)).max(2);
        if Eclat::new(Support::Count(lower)).check()?.count(&baskets, &Control::new())? > ITEMSETS {
            break;
        }
        min_count = lower;
    }
    Ok(Some((input, min_count)))
}

impl Job {
    fn writes(&self) -> bool {
        self.ours == WRITE.ours
    }

    /// Where the output goes, unless it is thrown away.
    fn file(&self, input: &Input) -> Option<PathBuf> {
        (self.name == TO_FILE.name).then(|| input.path.with_extension("out"))
    }

    fn peers(&self, input: &Input, min_count: u32) -> Result<Vec<Entrant<'static>>> {
        let [eclat, fpgrowth] = ["eclat", "fpgrowth"].map(|it| self.borgelt(it, input, min_count));
        Ok([eclat?, fpgrowth?, self.lcm(input, min_count)?].into_iter().flatten().collect())
    }

    fn borgelt(
        &self,
        name: &str,
        input: &Input,
        min_count: u32,
    ) -> Result<Option<Entrant<'static>>> {
        let Some(program) = Program::installed(name) else { return Ok(None) };
        let program = program.words(self.borgelt).arg(format!("-s-{min_count}")).arg(&input.path);
        let results = |trial: &Trial| {
            let reported =
                trial.errors.rsplit_once("... [").and_then(|(_, it)| it.split(' ').next());
            Ok(reported.context("no number of results")?.parse()?)
        };
        let program = program.words(if self.writes() { "-" } else { "" });
        Entrant::process(program.writing_to(self.file(input)), results).map(Some)
    }

    fn lcm(&self, input: &Input, min_count: u32) -> Result<Option<Entrant<'static>>> {
        let Some((program, mode)) = Program::installed("lcm").zip(self.lcm) else {
            return Ok(None);
        };
        let program = program.arg(mode).arg(&input.path).arg(min_count.to_string());
        // It includes the empty set. A count is followed by the counts for each length from 0.
        let results = |trial: &Trial| match self.writes() {
            true => Ok(trial.lines - 1),
            false => Ok(trial.number::<u64>(0)? - trial.number::<u64>(1)?),
        };
        let program = program.words(if self.writes() { "-" } else { "" });
        Entrant::process(program.writing_to(self.file(input)), results).map(Some)
    }
}
