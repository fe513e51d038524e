//! The Python package, from baskets in memory to a data frame, against pyfim, rusket and mlxtend.

use anyhow::{Result, ensure};

use super::Bench;
use super::inputs::Input;
use super::program::{Program, Trial};
use super::race::{Entrant, race};

const SCRIPT: &str = "python.py";

/// A form of the baskets, and the peers that read it. The slow mlxtend is timed only once.
struct Job {
    form: &'static str,
    peers: &'static [&'static str],
    has_mlxtend: bool,
}

// rusket's eclat is left out, being several times slower than its fpgrowth on such baskets.
const LISTS: Job = Job {
    form: "lists",
    peers: &["fim.eclat", "fim.fpgrowth", "rusket.fpgrowth"],
    has_mlxtend: true,
};
const ONE_HOT: Job = Job { form: "one-hot", peers: &["rusket.fpgrowth"], ..LISTS };
const LONG: Job = Job { form: "long", has_mlxtend: false, ..ONE_HOT };

pub(super) fn run(bench: &mut Bench) -> Result<()> {
    let Some(ours) = Program::in_python("cooccur", SCRIPT) else { return Ok(()) };
    let small = bench.inputs.generated("manual", None)?;
    let medium = bench.inputs.generated("long", None)?;
    let large = bench.inputs.generated("tall", Some(500_000))?;
    let cases = [
        (LISTS, &small, 10),
        (LISTS, &medium, 100),
        (Job { has_mlxtend: false, ..LISTS }, &large, 50),
        (ONE_HOT, &small, 10),
        (LONG, &medium, 100),
    ];
    for (job, input, min_count) in cases {
        job.run(&ours, input, min_count, bench)?;
    }
    bench.table.sum_up("Python");
    Ok(())
}

impl Job {
    fn run(&self, ours: &Program, input: &Input, min_count: u32, bench: &mut Bench) -> Result<()> {
        let (job, data) =
            (format!("Python, {}", self.form), format!("{} ≥ {min_count}", input.name));
        if !bench.wants(&job, &data) {
            return Ok(());
        }
        let call = |mut script: Program, package: &str| {
            script.name = package.into();
            script.arg(package).arg(self.form).arg(&input.path).arg(min_count.to_string())
        };
        let ours = call(ours.clone(), "cooccur");
        let expected: u64 = ours.clone().arg("digest").trial()?.number(2)?;
        let checked = |package: &str| -> Result<Option<(Program, Trial)>> {
            let module = package.split_once('.').map_or(package, |(module, _)| module);
            let Some(script) = Program::in_python(module, SCRIPT) else { return Ok(None) };
            let peer = call(script, package);
            let trial = peer.clone().arg("digest").trial()?;
            ensure!(trial.number::<u64>(2)? == expected, "{job}, {data}: {package} disagrees");
            Ok(Some((peer, trial)))
        };

        let mut peers = Vec::new();
        for package in self.peers {
            peers.extend(checked(package)?.map(|(peer, _)| Entrant::script(&peer)).transpose()?);
        }
        let ours = ["1", "2"].map(|it| Entrant::script(&ours.clone().env("RAYON_NUM_THREADS", it)));
        let mut row = race(&job, &data, ours.into_iter().collect::<Result<_>>()?, peers)?;
        if self.has_mlxtend
            && let Some((_, trial)) = checked("mlxtend")?
        {
            let seconds: f64 = trial.number(0)?;
            let lead = seconds / row.on_two_threads().seconds;
            row.note = format!("mlxtend takes {seconds:.1} s, {lead:.0} times as long");
        }
        bench.table.add(&row);
        Ok(())
    }
}
