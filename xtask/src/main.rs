//! Tasks for working on the project, run as `cargo xtask TASK`.

mod bench;
mod data;
mod methods;
mod print;
mod reproduce;
mod samples;
mod study;

use std::path::Path;

use clap::Parser;

/// That of the command line, so that the library is timed as it runs there.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Tasks for working on cooccur.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Recover planted patterns: NB-frequent itemsets against the most frequent ones
    Reproduce(reproduce::Options),
    /// Test the promises of the default baseline on many kinds of data
    Study(study::Options),
    /// Time cooccur beside whichever peers are installed
    Bench(bench::Options),
    /// Regenerate the sample shop in bench-data/
    Samples,
}

fn main() -> anyhow::Result<()> {
    match Task::parse() {
        Task::Reproduce(options) => reproduce::run(&options),
        Task::Study(options) => study::run(&options),
        Task::Bench(options) => bench::run(&options),
        Task::Samples => samples::run(),
    }
}

/// The root of the workspace.
fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is inside the workspace")
}
