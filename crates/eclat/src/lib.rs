#![doc = include_str!("../README.md")]

mod consequents;
mod node;
mod plan;
mod project;
mod report;
mod root;
mod search;
mod settings;
mod top;

pub use settings::{CheckedEclat, Eclat, ParamError, Support, Target};
