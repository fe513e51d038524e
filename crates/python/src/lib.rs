//! `cooccur._core`, the native part of the Python package.
//!
//! It only converts between Python's objects and those of the crate `cooccur`. The package in
//! `python/` gives it signatures and documentation, and `_core.pyi` there declares what is here.

mod baskets;
mod bundles;
mod call;
mod dig;
mod error;
mod frame;
mod grid;
mod job;
mod jobs;
mod lists;
mod options;
mod output;
mod patterns;
mod redescribe;
mod related;
mod scarf;
mod spelling;
mod stored;

use std::ffi::OsString;
use std::io::Write;

use pyo3::prelude::*;

/// Runs the `cooccur` command, which takes the process over, and returns its exit code.
#[pyfunction]
fn run_command(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    py.detach(|| {
        let code = cooccur_cli::run(arguments);
        // Python's exit knows nothing of Rust's buffer. A failure was reported when it was written.
        let _ = std::io::stdout().flush();
        code
    })
}

#[pymodule]
mod _core {
    #[pymodule_export]
    use super::{
        baskets::{Baskets, load_model, load_recipe},
        bundles::Bundles,
        dig::{dig_conditions, dig_correlations, dig_rules, mine_target, partition, report_target},
        frame::Column,
        grid::{Grid, Joined},
        job::{Job, set_threads, threads},
        jobs::{compare, count, describe, eclat, fit, mine, report, shuffle},
        options::options_of,
        output::write_text,
        patterns::Patterns,
        redescribe::Redescriptions,
        related::related,
        run_command,
        scarf::{scarf, scarf_file},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
