//! Redescriptions at the defaults, against Clired, which is run once for each case.
//!
//! Our time includes the permutations. Two greedy searches find different lists, so where ours seeks
//! accuracy alone, as Clired does, it must be at least as accurate, not the same.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::Bench;
use super::nb::rows;
use super::program::Program;
use super::race::{Entrant, race};
use super::table::Timing;

const JOB: &str = "`redescribe mine`";
/// Each is a pair of files such as `north_LHS.csv`. Clired is too slow for the last two.
const CASES: [(&str, bool); 5] =
    [("species", true), ("complete", true), ("north", true), ("south", false), ("china", false)];
const CLIRED: &str = "from blocks.mine.exec_clired import main; main()";

pub(super) fn run(bench: &mut Bench) -> Result<()> {
    let mut cases = Vec::new();
    for (name, with_peer) in CASES {
        let [left, right] =
            ["LHS", "RHS"].map(|side| bench.inputs.given(&format!("{name}_{side}")));
        cases.extend(
            left?.zip(right?).map(|(left, right)| (name, [left.path, right.path], with_peer)),
        );
    }
    if cases.is_empty() {
        cases.push((
            "island",
            ["island-wildlife.csv", "island-climate.csv"].map(crate::samples::path_of),
            true,
        ));
    }
    cases.retain(|(name, ..)| bench.wants(JOB, name));
    let python = std::env::var_os("COOCCUR_CLIRED_PYTHON");
    if python.is_none() {
        eprintln!("COOCCUR_CLIRED_PYTHON does not name a Python with Clired, which is left out");
    }
    for (name, sides, with_peer) in cases {
        let ours = bench.ours("redescribe mine --export queries", &sides[0]).arg(&sides[1]);
        let mut row = race(JOB, name, Entrant::ours(&ours, rows)?, Vec::new())?;
        let [best, ten] = quality(&ours.trial()?.head)?;
        row.note = format!("best {best:.3}, ten best {ten:.3}");
        let [best, ten] = quality(&ours.clone().arg("--siren").trial()?.head)?;
        row.note += &format!("; `--siren` {best:.3} and {ten:.3}");
        if let Some(python) = python.as_ref().filter(|_| with_peer) {
            let [settings, found] =
                ["xml", "queries"].map(|it| bench.inputs.path(&format!("{name}.{it}")));
            fs::write(&settings, parameters(&sides, &found))?;
            let trial =
                Program::new("Clired", python).arg("-c").arg(CLIRED).arg(&settings).trial()?;
            let [their_best, their_ten] = quality(&fs::read_to_string(found)?)?;
            row.note += &format!("; Clired {their_best:.3} and {their_ten:.3}");
            ensure!(best >= their_best && ten >= their_ten, "{JOB}, {name}: {}", row.note);
            row.peer = Some(Timing::new("Clired", vec![trial.seconds], trial.peak_bytes));
        }
        bench.table.add(&row);
    }
    bench.table.sum_up(JOB);
    Ok(())
}

fn parameters([left, right]: &[PathBuf; 2], found: &Path) -> String {
    let log = found.with_extension("log");
    let files = [
        ("LHS_data", left.as_path()),
        ("RHS_data", right),
        ("queries_file", found),
        ("logfile", &log),
    ];
    let parameter = |(name, path): (&str, &Path)| {
        format!(
            "<parameter><name>{name}</name><value><![CDATA[{}]]></value></parameter>",
            path.display()
        )
    };
    format!("<root>{}</root>", files.map(parameter).concat())
}

/// The best accuracy in a `.queries` file and the mean of the first ten, from its exact counts.
fn quality(queries: &str) -> Result<[f64; 2]> {
    let accuracy = |line: &str| -> Result<f64> {
        let counts =
            line.split('\t').skip(5).take(3).map(str::parse).collect::<Result<Vec<f64>, _>>()?;
        Ok(counts.get(2).context("a line without counts")? / counts.iter().sum::<f64>())
    };
    let first = queries.lines().skip(1).take(10).map(accuracy).collect::<Result<Vec<f64>>>()?;
    Ok([
        *first.first().context("no redescription was found")?,
        first.iter().sum::<f64>() / first.len() as f64,
    ])
}
