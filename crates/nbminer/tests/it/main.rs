//! The search against a naive one, and against the original program.

mod edges;
mod facts;
mod naive;
mod oracle;
mod original;
mod properties;
