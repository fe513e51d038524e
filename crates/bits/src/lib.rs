//! Dense row sets and SIMD kernels, chosen at run time.
//!
//! Every kernel is written once, over portable vectors, and compiled for each instruction set.
//! All of them give the same answers; see [`level`] for how one is picked.

mod level;
mod sort;

pub use level::level;
pub use sort::sort_runs;
