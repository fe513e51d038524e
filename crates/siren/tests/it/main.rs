//! Tests of Siren's files.

mod redescriptions;
mod views;
