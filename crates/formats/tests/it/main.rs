//! Tests of the readers and writers.

mod read;
mod redescriptions;
mod results;
mod scarf;
mod tables;
mod views;
