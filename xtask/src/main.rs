//! Tasks for working on the project, run as `cargo xtask TASK`.

#[cfg(feature = "full")]
mod bench;
mod data;
mod methods;
mod print;
mod reproduce;
#[cfg(feature = "full")]
mod samples;
#[cfg(feature = "full")]
mod study;

use std::env;
use std::path::Path;
use std::process::{self, Command};

use clap::Parser;

/// That of the command line, so that the library is timed as it runs there.
#[cfg(feature = "full")]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Tasks for working on cooccur.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
#[cfg_attr(not(feature = "full"), command(after_help = "Further tasks: study, bench and samples"))]
enum Task {
    /// Recover planted patterns: NB-frequent itemsets against the most frequent ones
    Reproduce(reproduce::Options),
    /// Test the promises of the default baseline on many kinds of data
    #[cfg(feature = "full")]
    Study(study::Options),
    /// Time cooccur beside whichever peers are installed
    #[cfg(feature = "full")]
    Bench(bench::Options),
    /// Regenerate the sample shop in bench-data/
    #[cfg(feature = "full")]
    Samples,
}

fn main() -> anyhow::Result<()> {
    if cfg!(not(feature = "full")) && needs_full_build() {
        return run_full_build();
    }
    match Task::parse() {
        Task::Reproduce(options) => reproduce::run(&options),
        #[cfg(feature = "full")]
        Task::Study(options) => study::run(&options),
        #[cfg(feature = "full")]
        Task::Bench(options) => bench::run(&options),
        #[cfg(feature = "full")]
        Task::Samples => samples::run(),
    }
}

/// Whether the task reads files or uses more than the miners of baskets.
fn needs_full_build() -> bool {
    let is_further = |task: &str| ["study", "bench", "samples"].contains(&task);
    let words = Vec::from_iter(env::args_os().skip(1).map(|it| it.to_string_lossy().into_owned()));
    words.first().is_some_and(|task| is_further(task))
        || words.iter().any(|word| word.starts_with("--baskets"))
}

/// Builds the tasks with all their features, and ends as that run does.
fn run_full_build() -> anyhow::Result<()> {
    // Windows cannot replace a program that is running, but it can move it aside.
    if cfg!(windows) {
        let program = env::current_exe()?;
        std::fs::rename(&program, program.with_extension("old"))?;
    }
    let mut cargo = cargo();
    cargo.args(["run", "--release", "--manifest-path"]).arg(root().join("xtask/Cargo.toml"));
    process::exit(cargo.arg("--").args(env::args_os().skip(1)).status()?.code().unwrap_or(1))
}

/// The cargo that started this task.
fn cargo() -> Command {
    Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()))
}

/// The root of the workspace.
fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is inside the workspace")
}
