#![doc = include_str!("../README.md")]

pub mod conditional;
mod counts;
mod fdr;
mod measure;
pub mod tails;

pub use counts::{Counts, least_count};
pub use fdr::Discoveries;
pub use measure::Measure;
