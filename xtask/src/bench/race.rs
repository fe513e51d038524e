//! Timing ourselves and our peers in turns, so that a machine's moods hit all alike.

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use super::program::{Program, Trial};
use super::table::{Row, Timing};

const FEWEST_ROUNDS: usize = 3;
const MOST_ROUNDS: usize = 15;
const PATIENCE: Duration = Duration::from_secs(2);
/// A peer whose trial took this many times the fastest peer's is not timed again.
const HOPELESS: f64 = 1.5;
/// A run of fewer seconds is timed right after a run of its own, whoever's it is. It would else pay
/// for the caches and the memory that the last entrant took.
const SHORT: f64 = 0.2;

/// One way to do a job. It has been tried once, which also warmed the caches.
pub(super) struct Entrant<'a> {
    pub(super) name: String,
    /// The number of results, or `None` for a peer whose job is only a yardstick.
    pub(super) results: Option<u64>,
    pub(super) peak_bytes: Option<f64>,
    trial_seconds: f64,
    run: Box<dyn FnMut() -> Result<f64> + 'a>,
}

impl<'a> Entrant<'a> {
    /// A whole process. `results` reads their number from its trial.
    pub(super) fn process(
        program: Program,
        results: impl Fn(&Trial) -> Result<u64>,
    ) -> Result<Self> {
        let trial = program.trial()?;
        Ok(Self {
            name: program.name.clone(),
            results: Some(results(&trial)?),
            peak_bytes: trial.peak_bytes,
            trial_seconds: trial.seconds,
            run: Box::new(move || program.time()),
        })
    }

    /// One call in a script that speaks as a [`Server`](super::program::Server). Its memory is
    /// that of a process that makes one call.
    pub(super) fn script(program: &Program) -> Result<Self> {
        let (trial, mut server) = (program.trial()?, program.serve()?);
        Ok(Self {
            name: program.name.clone(),
            results: Some(trial.number(1)?),
            peak_bytes: trial.peak_bytes,
            trial_seconds: server.call()?,
            run: Box::new(move || server.call()),
        })
    }

    /// One call of our library on so many threads. `work` returns the number of results.
    pub(super) fn call(
        threads: usize,
        work: &'a (impl Fn() -> Result<u64> + Sync),
    ) -> Result<Self> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build()?;
        let start = Instant::now();
        Ok(Self {
            name: "cooccur".into(),
            results: Some(pool.install(work)?),
            peak_bytes: None,
            trial_seconds: start.elapsed().as_secs_f64(),
            run: Box::new(move || {
                let start = Instant::now();
                pool.install(work)?;
                Ok(start.elapsed().as_secs_f64())
            }),
        })
    }

    /// Our command on one thread, on two, and on two without AVX-512.
    pub(super) fn ours(
        program: &Program,
        results: impl Fn(&Trial) -> Result<u64>,
    ) -> Result<Vec<Self>> {
        let [one, two] = ["1", "2"].map(|threads| program.clone().arg("--threads").arg(threads));
        let avx2 = two.clone().env("COOCCUR_SIMD", "avx2");
        [one, two, avx2].into_iter().map(|program| Self::process(program, &results)).collect()
    }

    /// Our library on one thread and on two.
    pub(super) fn our_calls(work: &'a (impl Fn() -> Result<u64> + Sync)) -> Result<Vec<Self>> {
        [1, 2].into_iter().map(|threads| Self::call(threads, work)).collect()
    }
}

/// Checks that all have the same number of results, and times them in rounds.
pub(super) fn race<'a>(
    job: &str,
    data: &str,
    mut ours: Vec<Entrant<'a>>,
    mut peers: Vec<Entrant<'a>>,
) -> Result<Row> {
    let results = ours[0].results;
    for Entrant { name, results: theirs, .. } in ours.iter().chain(&peers) {
        let agrees = theirs.is_none() || *theirs == results;
        ensure!(agrees, "{job}, {data}: {name} has {theirs:?} results, and we have {results:?}");
    }
    let fastest = peers.iter().map(|peer| peer.trial_seconds).fold(f64::INFINITY, f64::min);
    peers.retain(|peer| peer.trial_seconds <= HOPELESS * fastest);

    let own = ours.len();
    ours.append(&mut peers);
    let mut timings = time_in_turns(ours, PATIENCE)?.into_iter();
    let ours = timings.by_ref().take(own).collect();
    let peer = timings.min_by(|a, b| a.seconds.total_cmp(&b.seconds));
    Ok(Row { job: job.into(), data: data.into(), results, ours, peer, note: String::new() })
}

/// Times all in turns, for at least three rounds, and for more while `patience` lasts. Each round
/// starts with another entrant.
pub(super) fn time_in_turns(
    mut entrants: Vec<Entrant<'_>>,
    patience: Duration,
) -> Result<Vec<Timing>> {
    let (start, mut times) = (Instant::now(), vec![Vec::new(); entrants.len()]);
    while times[0].len() < if start.elapsed() < patience { MOST_ROUNDS } else { FEWEST_ROUNDS } {
        let first = times[0].len();
        for at in (first..first + times.len()).map(|at| at % entrants.len()).collect::<Vec<_>>() {
            let Entrant { run, trial_seconds, .. } = &mut entrants[at];
            if *trial_seconds < SHORT {
                run()?;
            }
            times[at].push(run()?);
        }
    }
    let timing = |(it, rounds): (Entrant<'_>, _)| Timing::new(&it.name, rounds, it.peak_bytes);
    Ok(entrants.into_iter().zip(times).map(timing).collect())
}
