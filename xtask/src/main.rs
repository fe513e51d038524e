//! Tasks for working on the project, run as `cargo xtask TASK`.

mod samples;

use std::path::Path;

use clap::Parser;

/// Tasks for working on cooccur.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Regenerate the sample shop in bench-data/
    Samples,
}

fn main() -> anyhow::Result<()> {
    match Task::parse() {
        Task::Samples => samples::run(),
    }
}

/// The root of the workspace.
fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is inside the workspace")
}
