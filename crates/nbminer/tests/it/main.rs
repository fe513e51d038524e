//! The search against a naive one, and against the original program.

mod edges;
mod naive;
mod original;
mod properties;
