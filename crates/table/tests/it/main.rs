//! Tests of typed tables.

mod partition;
mod typing;
